"""Tries a selector exactly as a template would apply it."""

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.limit import RunawayError
from pagetrail.selectors.paths.query import Node, Selector, compile_query, holder
from pagetrail.selectors.values import Value, read_values
from pagetrail.templates.evidence.outline import Spot, TextOutline


def nodes_of(page: PageTree, scope: Element, xpath: str) -> list[Node]:
    try:
        return compile_query(Selector("xpath", xpath), None if scope is page.root else ()).run(page, [scope])[0]
    except PagetrailError, RunawayError:
        return []


def run(page: PageTree, scope: Element, xpath: str, regex: str = "") -> list[Value]:
    try:
        return read_values(page, nodes_of(page, scope, xpath), regex, every=takes_all(regex))
    except PagetrailError, RunawayError:
        return []


def takes_all(regex: str) -> bool:
    """Whether a learned expression splits a list, so that its rule needs `matches="all"`."""
    return regex.startswith(("[^", "(?:^"))


def element_of(value: Value) -> Element:
    element = holder(value.node)
    assert element is not None
    return element


def spot_of(outline: TextOutline, value: Value) -> Spot:
    node, element = value.node, element_of(value)
    start, end = outline.span(element)
    if not isinstance(node, str):
        return outline.spots[start] if end == start + 1 else Spot(element, "", value.text, start, end)
    if name := getattr(node, "attrname", None):
        return Spot(element, f"@{name}", value.text, start, end)
    before: Element = node.getparent()  # type: ignore[attr-defined]
    index = outline.span(before)[0 if before is element else 1]
    return outline.spots[min(index, len(outline.spots) - 1)]
