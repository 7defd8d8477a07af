"""Finds by table the elements at which most selectors start: the one with an id, or those that read as a label.

XPath would scan the page again for each field.
"""

from dataclasses import replace
from typing import NamedTuple

from lxml import etree

from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.dialect import is_positional
from pagetrail.selectors.paths.syntax import Expression, LocationPath, parse

_OWN_TEXT = {parse(text)[0] for text in (".", "normalize-space()", "normalize-space(.)")}
_ID = parse("@id")[0]
_find_ids = etree.XPath("/descendant::*/@id")
# lxml takes quadratic time to pass a long list to XPath.
_MOST_STARTS = 200
# Other tags hold one another, so reading all their texts would not take linear time.
_LABEL_TAGS = ("th", "dt", "b", "strong", "label", "h2", "h3", "h4")


class Lookup(NamedTuple):
    """A shortcut to the elements at which a path starts.

    `key` is an id or else, without its spaces, the text of a `tag`. `rest` tests a candidate, and goes on.
    """

    tag: str | None
    key: str
    rest: Expression

    def starts(self, page: PageTree) -> list[Element] | None:
        """The candidates on this page, or None if they are too many to be a shortcut."""
        if (table := page.tables.get(self.tag)) is None:
            table = page.tables[self.tag] = {}
            if self.tag is None:
                for value in _find_ids(page.root):
                    table.setdefault(value, []).append(value.getparent())
            else:
                for element in page.root.iter(self.tag):
                    text = "".join(element.itertext()) if len(element) else element.text or ""
                    table.setdefault("".join(text.split()), []).append(element)
        found = table.get(self.key, [])
        return found if len(found) <= _MOST_STARTS else None


def lookup_for(expression: Expression) -> Lookup | None:
    path = expression[0]
    if expression[1:] or not isinstance(path, LocationPath) or path.start != "/" or not path.steps:
        return None
    first = path.steps[0]
    if first.axis != "descendant" or not first.predicates or any(map(is_positional, first.predicates)):
        return None
    rest = (LocationPath("", (replace(first, axis="self"), *path.steps[1:])),)
    match first.predicates[0]:
        case (LocationPath() as left, "=", str(literal)) if literal[0] in "'\"":
            if left == _ID:
                return Lookup(None, literal[1:-1], rest)
            if left in _OWN_TEXT and first.test in _LABEL_TAGS:
                return Lookup(first.test, "".join(literal[1:-1].split()), rest)
    return None
