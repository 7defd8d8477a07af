"""Translates CSS selectors and ids to XPath."""

from cssselect import HTMLTranslator, SelectorError, parse
from cssselect.parser import Class
from cssselect.xpath import XPathExpr

from pagetrail.errors import PagetrailError


class _Translator(HTMLTranslator):
    def xpath_class(self, class_selector: Class) -> XPathExpr:
        # The exact test builds strings for each element, so a cheap one goes first.
        name = self.xpath_literal(class_selector.class_name)
        exact = f"contains(concat(' ', normalize-space(@class), ' '), concat(' ', {name}, ' '))"
        return self.xpath(class_selector.selector).add_condition(f"contains(@class, {name}) and {exact}")


_translator = _Translator()


def css_path(text: str) -> str:
    """The selector as XPath. Like `querySelectorAll`, it matches in the whole page unless it starts with `:scope`."""
    try:
        selectors = parse(text)
        if any(selector.pseudo_element for selector in selectors):
            raise PagetrailError("pseudo-elements are not in the page; for an attribute, use an xpath that ends in it")
        paths = [_translator.selector_to_xpath(selector, prefix="") for selector in selectors]
    except (SelectorError, RecursionError) as error:
        raise PagetrailError(str(error)) from None
    scoped = [selector.canonical().startswith(":scope") for selector in selectors]
    return " | ".join(
        f"self::{path}" if is_scoped else f"/descendant::{path}" for path, is_scoped in zip(paths, scoped, strict=True)
    )


def id_path(text: str) -> str:
    return f"/descendant::*/@id[. = {_translator.xpath_literal(text)}]/.."
