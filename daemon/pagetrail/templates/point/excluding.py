"""Narrows a saved selector on a page where all that it finds is wrong, so that there is nothing to learn from."""

import re
from collections.abc import Iterator, Sequence

from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.css import css_path
from pagetrail.templates.edit.editor import Finder
from pagetrail.templates.evidence.attributes import fingerprint, from_attributes
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.running import element_of, run
from pagetrail.templates.learn.steps import named_steps, with_other_classes
from pagetrail.templates.read.model import Rule

_PRICE_CALL = re.compile(r"((?:old-)?price)\((.*)\)")


def without(outline: TextOutline, rule: Rule, rejected: set[Element], similar: Sequence[PageTree]) -> Finder | None:
    """The rule less the widest named part that holds the rejected, as long as other pages keep a value."""
    page, (language, written) = outline.page, rule.selector
    xpath = css_path(written) if language == "css" else written
    fruitful = [other for other in similar if run(other, other.root, xpath)]
    for parts in zip(*(_parts_around(outline, element) for element in rejected), strict=False):
        inside = " or ".join(sorted({f"ancestor::{part}" for part in parts}))
        narrow = _filtered(xpath, f"not({inside})")
        is_clean = rejected.isdisjoint(map(element_of, run(page, page.root, narrow)))
        if is_clean and (not fruitful or any(run(other, other.root, narrow) for other in fruitful)):
            is_current = from_attributes(rule.evidence, written, rule.regex)
            evidence = rule.evidence | {"for": fingerprint(narrow, rule.regex)} if is_current else {}
            return Finder(narrow, rule.regex, rule.every, evidence)
    return None


def _parts_around(outline: TextOutline, element: Element) -> Iterator[str]:
    """From the outside in. What holds the page's heading is its own part."""
    for step in reversed(list(outline.lineage(element))[1:]):
        if step.tag not in ("html", "body", "main") and next(step.iter("h1"), None) is None:
            yield from (with_other_classes(named.xpath) for named in named_steps(outline, step, "")[:1])


def _filtered(xpath: str, test: str) -> str:
    call = _PRICE_CALL.fullmatch(xpath)
    return f"{call[1]}(({call[2]})[{test}])" if call else f"({xpath})[{test}]"
