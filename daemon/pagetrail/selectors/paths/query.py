"""A selector, compiled for the place where it stands."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from lxml import etree

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.css import css_path, id_path
from pagetrail.selectors.paths.dialect import readings
from pagetrail.selectors.paths.functions import FUNCTIONS, own_boxes, split_price_call
from pagetrail.selectors.paths.limit import EXTENSIONS, in_time, start_clock, with_time_checks
from pagetrail.selectors.paths.lookups import lookup_for
from pagetrail.selectors.paths.rebase import Anchor, inside, rebased
from pagetrail.selectors.paths.syntax import Call, Expression, LocationPath, LocationStep, parse, transform, write

MAX_SELECTOR_LENGTH = 10_000

# An element, one of lxml's strings that know their parent, or a computed string.
Node = Element | str
Language = Literal["xpath", "css", "tagid"]
_INNER_TREE = re.compile(r""""[^"]*"|'[^']*'|(>>>)""")
_LACKS_SOURCE = parse("not(@src)")


class Selector(NamedTuple):
    language: Language
    text: str


@lru_cache(maxsize=16384)
def parse_selector(selector: Selector) -> tuple[Expression, ...]:
    """An expression for the ordinary tree, and one more for each `>>>`."""
    text = selector.text
    if len(text) > MAX_SELECTOR_LENGTH:
        raise PagetrailError(f"it is longer than the limit of {MAX_SELECTOR_LENGTH:,} characters")
    parts = tuple(transform(parse(_as_xpath(selector.language, part)), _from_root) for part in _split_by_tree(text))
    for branch in (branch for part in parts if "price" in text for branch in _branches(part)):
        split_price_call(branch)
    return parts


def _split_by_tree(text: str) -> list[str]:
    """The parts between each `>>>` that stands outside quotes."""
    parts, start = [], 0
    for found in _INNER_TREE.finditer(text):
        if found[1]:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def _as_xpath(language: Language, text: str) -> str:
    if language == "xpath":
        return text
    return css_path(text) if language == "css" else id_path(text)


def _from_root(path: LocationPath, nested: bool) -> LocationPath:
    """Makes `html/body` absolute. Authors write it, though the context is `<html>` itself."""
    starts_above = not nested and path.start == "" and (path.steps[0].axis, path.steps[0].test) == ("child", "html")
    return LocationPath("/", path.steps) if starts_above else path


def plain_path(selector: Selector) -> LocationPath | None:
    """The selector as one location path, unless it is more: a union, a call, or a step into an inner tree."""
    match parse_selector(selector):
        case ((LocationPath(start=str()) as path,),):
            return path
    return None


def anchor_of(selector: Selector, outer: Anchor | None) -> Anchor:
    """The steps from the root to what the selector finds within `outer`. Empty if they cannot be told."""
    path = plain_path(selector)
    if path is None:
        return ()
    if path.start:
        return path.steps
    return (*outer, *path.steps) if outer else ()


def holder(node: Node) -> Element | None:
    """The element that is, or directly holds, the node."""
    if not isinstance(node, str):
        return node
    parent: Element | None = node.getparent() if isinstance(node, etree._ElementUnicodeResult) else None
    return parent.getparent() if parent is not None and node.is_tail else parent  # type: ignore[attr-defined]


def _compiled(expression: Expression, start: str = "") -> etree.XPath:
    return etree.XPath(start + write(with_time_checks(expression)), extensions=[EXTENSIONS, FUNCTIONS], regexp=False)


class _Branch:
    """One side of a union. If `on_page`, it runs once, and each scope gets the matches that lie inside it."""

    def __init__(self, expression: Expression, *, on_page: bool = False, with_scope: bool = True) -> None:
        self.on_page = on_page
        self.with_scope = with_scope
        self.pick_price, expression = split_price_call(expression)
        self.price_boxes = write(expression) if self.pick_price else ""
        self.readings = [
            (_compiled(reading), lookup, _compiled(lookup.rest, "$starts/") if lookup else None)
            for reading in readings(expression)
            for lookup in [lookup_for(reading)]
        ]

    def run(self, context: Element, page: PageTree) -> list[Node]:
        result: object = None
        for reading, lookup, shortcut in self.readings:
            starts = lookup.starts(page) if lookup and context is page.root else None
            result = reading(context) if starts is None or shortcut is None else shortcut(context, starts=starts)
            if result:
                break
        if self.pick_price:
            boxes = [node for node in result if isinstance(node, Element)] if isinstance(result, list) else []
            return self.pick_price(page, own_boxes(page, boxes, self.price_boxes) if context is page.root else boxes)
        if isinstance(result, list):
            # Namespace nodes come as tuples.
            return [node for node in result if not isinstance(node, tuple)] if tuple in map(type, result) else result
        if isinstance(result, bool):
            return [str(result).lower()]
        return [f"{result:.15g}".replace("nan", "") if isinstance(result, float) else str(result)]

    def run_in(self, scopes: list[Element], page: PageTree) -> list[list[Node]]:
        if not self.on_page:
            return [self.run(scope, page) for scope in scopes if in_time()]
        found: dict[Element | None, list[Node]] = defaultdict(list)
        wanted = set(scopes)
        for root in dict.fromkeys(scope.getroottree().getroot() for scope in scopes):
            for node in self.run(root, page):
                element = holder(node)
                element = element if self.with_scope or element is None else element.getparent()
                while element is not None:
                    if element in wanted:
                        found[element].append(node)
                    element = element.getparent()
        return [found[scope] for scope in scopes]


class Query:
    """A compiled selector. `anchor` is None at the top of a page, and else leads to the container or row."""

    def __init__(self, selector: Selector, anchor: Anchor | None, *, of_elements: bool) -> None:
        first, *inner = parse_selector(selector)
        # An id may be the row's own. A row is never its own container, nor a CSS match its own scope.
        with_scope = selector.language == "tagid" or (selector.language == "xpath" and not of_elements)
        self._branches = [_branch(branch, anchor, with_scope) for branch in _with_lazy_images(_branches(first))]
        self._inner = [(_Branch(_relative(part, ())), _Branch(part)) for part in inner]
        self.is_address = _ends_in_address((first, *inner)[-1])

    def run(self, page: PageTree, scopes: list[Element]) -> list[list[Node]]:
        """What the selector finds in each scope, in document order."""
        start_clock()
        try:
            found = self._branches[0].run_in(scopes, page)
            for branch in self._branches[1:]:
                found = [_united(page, *both) for both in zip(found, branch.run_in(scopes, page), strict=True)]
            for in_shadow, in_frame in self._inner:
                found = [_enter(page, hosts, in_shadow, in_frame) for hosts in found]
        except etree.XPathError as error:
            raise PagetrailError(f"XPath cannot evaluate it ({error})") from None
        return found


@lru_cache(maxsize=16384)
def compile_query(selector: Selector, anchor: Anchor | None, of_elements: bool = False) -> Query:
    try:
        return Query(selector, anchor, of_elements=of_elements)
    except etree.XPathError as error:
        raise PagetrailError(f"XPath cannot compile it ({error})") from None


def _branches(expression: Expression) -> list[Expression]:
    """The sides of a union, or the expression alone if it is anything else."""
    if any(isinstance(term, str) and term != "|" for term in expression):
        return [expression]
    return [tuple(terms) for is_bar, terms in groupby(expression, lambda term: term == "|") if not is_bar]


def _with_lazy_images(branches: list[Expression]) -> Iterator[Expression]:
    """`img/@src` asks for the picture, so it also finds an image that is still waiting for its `src`."""
    for branch in branches:
        yield branch
        match branch:
            case (LocationPath(start, (*above, LocationStep(test="img") as image, LocationStep("attribute", "src"))),):
                yield (LocationPath(start, (*above, replace(image, predicates=(*image.predicates, _LACKS_SOURCE)))),)


def _branch(expression: Expression, anchor: Anchor | None, with_scope: bool) -> _Branch:
    if anchor is None:
        return _Branch(expression)
    path = expression[0]
    if len(expression) == 1 and isinstance(path, LocationPath) and path.start == "/" and rebased(path, anchor) is None:
        return _Branch(expression, on_page=True, with_scope=with_scope)
    return _Branch(_relative(expression, anchor))


def _relative(expression: Expression, anchor: Anchor) -> Expression:
    def change(path: LocationPath, nested: bool) -> LocationPath:
        return path if nested or path.start != "/" else rebased(path, anchor) or inside(path)

    return transform(expression, change)


def _united(page: PageTree, first: list[Node], second: list[Node]) -> list[Node]:
    if not first or not second:
        return first or second
    nodes = {id(node): node for node in first + second}.values()
    return sorted(nodes, key=lambda node: page.numbers.get(holder(node), -1))  # type: ignore[arg-type]


def _enter(page: PageTree, hosts: list[Node], in_shadow: _Branch, in_frame: _Branch) -> list[Node]:
    """What the next part of a selector finds in the hosts' shadow roots and frames."""
    roots = [page.hosted[host] for host in hosts if not isinstance(host, str) and host in page.hosted]
    return [node for root in roots for node in (in_frame if root in page.numbers else in_shadow).run(root, page)]


def _ends_in_address(expression: Expression) -> bool:
    """Whether this is `string(.../@href)` or the like, whose result no longer knows its attribute."""
    path = expression[0]
    if expression[1:] or not isinstance(path, LocationPath):
        return False
    if path.steps:
        return path.steps[-1].axis == "attribute" and path.steps[-1].test in ("href", "src")
    call = path.start
    is_text = isinstance(call, Call) and call.name in ("string", "normalize-space", "") and call.arguments
    return bool(is_text and isinstance(call, Call) and _ends_in_address(call.arguments))
