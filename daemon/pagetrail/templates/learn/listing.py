"""The selector of a listing's rows."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml import etree

from pagetrail.page.grids import grid_of
from pagetrail.page.prices import is_price_box
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.names import class_names, is_telling
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.learn.candidates import INTO_SHADOW, CandidateSearch
from pagetrail.templates.learn.running import nodes_of
from pagetrail.templates.learn.steps import (
    ONE_CLASS,
    POSITION,
    CostedPath,
    dressed_steps,
    named_steps,
    with_other_classes,
)

_MOST_TRIALS = 80
_MOST_PATHS = 3
_SIFTING = 2.5
# The text before a listing is another on its next page, or in another category.
_HEADED = 5
_MISSED_ROW = 30
_STRANGE_ROW = 20
_ANY_TABLE_ROW = re.compile(r"//(?=tr(\[[^/]*)?$)")


def rows_path(outline: TextOutline, scope: Element, rows: list[Element]) -> str:
    """The most lasting path that finds these elements and no others that hold text, or a union of a few."""
    paths, wanted, left = list[str](), set(rows), rows
    while left and len(paths) < _MOST_PATHS:
        xpath = _best_path(outline, scope, left, wanted)
        found = _found(outline, scope, xpath)
        if paths and (found.isdisjoint(left) or INTO_SHADOW in xpath + paths[0] or _strangers(outline, found, wanted)):
            break
        # The next page's table may have a total in its foot.
        is_in_body = all(row.xpath("parent::tbody") for row in left) and "tbody" not in xpath
        paths.append(_ANY_TABLE_ROW.sub("//tbody/", xpath) if is_in_body else xpath)
        left = [row for row in left if row not in found]
    return " | ".join(paths)


def _best_path(outline: TextOutline, scope: Element, rows: list[Element], welcome: set[Element]) -> str:
    wanted, best = set(rows), CostedPath(float("inf"), "")
    paths = sorted(set(_paths(outline, scope, rows)))
    for cost, xpath in paths[:_MOST_TRIALS] + paths[-1:]:
        if cost >= best.cost:
            break
        found = _found(outline, scope, xpath)
        cost += _MISSED_ROW * _severity(len(wanted - found), len(rows))
        strangers = _strangers(outline, found, welcome)
        best = min(best, CostedPath(cost + _STRANGE_ROW * _severity(len(strangers), len(rows)), xpath))
        if strangers and len(rows) > 1 and cost + _SIFTING < best.cost and (test := _sieve(outline, rows, strangers)):
            best = CostedPath(cost + _SIFTING, f"{xpath}[{test}]")
    return best.xpath


def _found(outline: TextOutline, scope: Element, xpath: str) -> set[Element]:
    return {node for node in nodes_of(outline.page, scope, xpath) if not isinstance(node, str)}


def _strangers(outline: TextOutline, found: set[Element], rows: set[Element]) -> list[Element]:
    """A table's headings do no harm, since they have no `column()`."""
    others = (each for each in found - rows if outline.size(each))
    return [each for each in others if not (grid := grid_of(each)) or each in grid.cells or not grid.headings]


def _sieve(outline: TextOutline, rows: list[Element], strangers: list[Element]) -> str:
    """A test that all the rows pass and no stranger, such as a promotion between them, does."""
    if len(strangers) > len(rows):
        return ""
    for test in islice(_tests(outline, rows[0], strangers), _MOST_TRIALS):
        passes = etree.XPath(f"boolean(self::*[{test}])")
        if not any(map(passes, strangers)) and all(map(passes, rows)):
            return test
    return ""


def _tests(outline: TextOutline, row: Element, strangers: list[Element]) -> Iterator[str]:
    """What a row holds comes first, since the next promotion may be named otherwise. A price may be missing."""
    parts = sorted(islice(row.iterdescendants(), _MOST_TRIALS), key=is_price_box)
    steps = (step for part in parts if outline.size(part) for step in named_steps(outline, part, "")[:1])
    yield from dict.fromkeys(f".//{step.xpath}" for step in steps if step.cost < POSITION)
    names = (name[1:] for each in strangers for name in class_names(each.get("class", "")) if is_telling(name))
    yield from (f"not({ONE_CLASS.format(name)})" for name in sorted(set(names)) if not names_someone(outline, name))
    yield from dict.fromkeys(f".//{part.tag!s}" for part in parts)
    yield from dict.fromkeys(f".//{step.xpath}" for part in parts for step in dressed_steps(outline, part))


def _severity(faults: int, rows: int) -> float:
    """The first fault counts most."""
    return 1 + faults / rows if faults else 0


def _paths(outline: TextOutline, scope: Element, rows: list[Element]) -> Iterator[CostedPath]:
    def paths_to(element: Element) -> list[CostedPath]:
        if element is scope:
            return [CostedPath(0, "/html" if scope is outline.page.root else ".")]
        spot = Spot(element, "", "", *outline.span(element))
        paths = sorted(CandidateSearch(outline, spot, scope, "", 4.5).candidates())
        plain = [path for path in paths if "text()" not in path.xpath]
        if len(rows) > 1:
            plain = sorted(CostedPath(cost + _HEADED * ("::" in xpath), xpath) for cost, xpath in plain)
        return plain[:8] + plain[-1:]

    first = rows[0]
    if len(rows) == 1:
        yield from paths_to(first)
        return
    yield from (CostedPath(cost, with_other_classes(xpath)) for cost, xpath in paths_to(first))
    start = "//" if scope is outline.page.root else ".//"
    yield from (CostedPath(step.cost, start + step.xpath) for step in dressed_steps(outline, first))
    holder = outline.meeting(first, rows[-1])
    between = "".join(f"/{step.tag!s}" for step in outline.way(holder, first)[:-1])
    steps = [*named_steps(outline, first, "")[:3], CostedPath(2, str(first.tag))]
    steps = [CostedPath(cost, with_other_classes(xpath)) for cost, xpath in steps]
    steps += [CostedPath(1.9, step.xpath) for step in dressed_steps(outline, first)]
    steps += [CostedPath(2.5, f"{first.tag!s}[{child.tag!s}]") for child in islice(first, 2)]
    yield from (
        path.then(CostedPath(cost / 4, f"{between}/{step}")) for path in paths_to(holder) for cost, step in steps
    )
    # Rows that lie in several containers, at any depth.
    yield from (path.then(CostedPath(cost / 4 + 2, f"//{step}")) for path in paths_to(holder) for cost, step in steps)
