"""The selector of a listing's rows."""

from collections.abc import Iterator
from itertools import islice

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.learn.candidates import CandidateSearch
from pagetrail.templates.learn.running import nodes_of
from pagetrail.templates.learn.steps import CostedPath, named_steps

_MOST_TRIALS = 80
_MISSED_ROW = 30
_STRANGE_ROW = 20


def rows_path(outline: TextOutline, scope: Element, rows: list[Element]) -> str:
    """The most lasting path that finds these elements and no others that hold text."""
    wanted, best = set(rows), CostedPath(float("inf"), "")
    paths = sorted(set(_paths(outline, scope, rows)))
    for cost, xpath in paths[:_MOST_TRIALS] + paths[-1:]:
        if cost >= best.cost:
            break
        found = {node for node in nodes_of(outline.page, scope, xpath) if not isinstance(node, str)}
        missed, strange = len(wanted - found), sum(1 for row in found - wanted if outline.size(row))
        faults = _MISSED_ROW * _severity(missed, len(rows)) + _STRANGE_ROW * _severity(strange, len(rows))
        best = min(best, CostedPath(cost + faults, xpath))
    return best.xpath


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
        return plain[:8] + plain[-1:]

    first = rows[0]
    yield from paths_to(first)
    if len(rows) == 1:
        return
    holder = outline.meeting(first, rows[-1])
    between = "".join(f"/{step.tag!s}" for step in outline.way(holder, first)[:-1])
    steps = [*named_steps(outline, first, "")[:3], CostedPath(2, str(first.tag))]
    steps += [CostedPath(2.5, f"{first.tag!s}[{child.tag!s}]") for child in islice(first, 2)]
    yield from (
        path.then(CostedPath(cost / 4, f"{between}/{step}")) for path in paths_to(holder) for cost, step in steps
    )
