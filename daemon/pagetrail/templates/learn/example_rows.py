"""Finds the listing in which some example rows stand."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from pagetrail.page.grids import drawn_parts
from pagetrail.page.tree import Element
from pagetrail.templates.learn.candidates import MOST_TRAILING
from pagetrail.templates.learn.choose import spot_cost
from pagetrail.templates.learn.locate import Locator
from pagetrail.templates.learn.rows import RowFinder

_VALUES_TRIED = 3
_SPOTS_TRIED = 12
_CORES_TRIED = 4
_ROW_DEPTH = 10
# A card is preferred to a part of it, unless far more of the parts are found.
_SHARE_OF_MOST = 0.8


class ShownRows(NamedTuple):
    """All the `rows` of a listing, and in `shown` the row of each example that has one."""

    rows: list[Element]
    shown: list[Element | None]


def locate_rows(locator: Locator, examples: Sequence[Sequence[str]]) -> ShownRows:
    """Each example is a row's values. Rows that are built apart, such as a featured one, each bring their like."""
    finder = RowFinder(locator.outline)
    cores = [_cores(locator, values) for values in examples]
    rows: list[Element] = []
    shown: list[Element | None] = [None] * len(examples)
    for position, own in enumerate(cores):
        if shown[position] is None and own:
            rows = finder.outermost([*rows, *_best_listing(finder, own, cores)])
            shown = _holders(finder, rows, cores)
    return ShownRows(rows, shown) if rows else _runs_of_siblings(locator, examples)


def trailing_parts(row: Element, rows: Collection[Element]) -> list[Element]:
    """What stands between the row and the next, as a `dd` after its `dt`."""
    return list(takewhile(lambda each: each not in rows, islice(row.itersiblings(), MOST_TRAILING)))


def _runs_of_siblings(locator: Locator, examples: Sequence[Sequence[str]]) -> ShownRows:
    """Where no element holds a whole record, the row is the one that begins it."""
    for position in range(_VALUES_TRIED if all(len(values) > 1 for values in examples) else 0):
        found = locate_rows(locator, [values[position : position + 1] for values in examples])
        if all(
            row is not None and all(locator.find(value, row, trailing_parts(row, found.rows)).spots for value in values)
            for row, values in zip(found.shown, examples, strict=True)
        ):
            return found
    return ShownRows([], [None] * len(examples))


def _cores(locator: Locator, values: Sequence[str]) -> list[Element]:
    """The smallest elements that hold all of the values that the page has, the likeliest first."""
    outline = locator.outline
    found = {value: spots for value in values if (spots := locator.find(value).spots)}
    costs: dict[Element, float] = {}
    for spots in sorted(found.values(), key=len)[:_VALUES_TRIED]:
        for spot in spots[:_SPOTS_TRIED]:
            lineage = islice(outline.lineage(spot.element), _ROW_DEPTH * 2)
            holders = (each for each in lineage if all(locator.find(value, each).spots for value in found))
            if (core := next(holders, None)) is not None and core is not outline.page.root:
                costs[core] = min(costs.get(core, float("inf")), spot_cost(outline, spot))
    least = min(map(outline.size, costs), default=0)
    tight = [core for core in costs if outline.size(core) <= 2 * least + _ROW_DEPTH]
    return sorted(tight, key=lambda core: (costs[core], outline.size(core)))


def _best_listing(finder: RowFinder, own: list[Element], cores: list[list[Element]]) -> list[Element]:
    """Rows that mostly lack the value's counterpart will do only where several examples bear them out."""
    ranked = []
    for rows, is_usual in _listings(finder, own):
        held = len(set(_holders(finder, rows, cores)) - {None})
        ranked += [((held, is_usual), rows)] if is_usual or held > 1 else []
    best = max((rank for rank, _ in ranked), default=None)
    options = [rows for rank, rows in ranked if rank == best]
    options = [rows for rows in options if not any(_groups(finder, rows, other) for other in options)]
    longest = max(map(len, options), default=0)
    return next((rows for rows in options if len(rows) >= longest * _SHARE_OF_MOST), [])


def _groups(finder: RowFinder, outer: list[Element], inner: list[Element]) -> bool:
    """Whether the outer rows are sections, or lines of a grid, that each hold several of the inner ones."""
    members = set(outer)
    held = [step for row in inner for step in islice(finder.outline.lineage(row), 1, None) if step in members]
    return len(held) >= 2 * len(set(held)) > 0


def _listings(finder: RowFinder, cores: list[Element]) -> Iterator[tuple[list[Element], bool]]:
    """The listings around each core, the outermost first, and whether most of their rows have its counterpart."""
    for core in cores[:_CORES_TRIED]:
        for row in reversed(list(islice(finder.outline.lineage(core), _ROW_DEPTH))):
            if len(rows := finder.rows_like(row)) > 1:
                yield rows, finder.is_usual(row, core, rows)


def _holders(finder: RowFinder, rows: list[Element], cores: list[list[Element]]) -> list[Element | None]:
    """Examples that are written alike take one row each, while there are any."""
    members, holders = set(rows), list[Element | None]()
    for own in cores:
        steps = (step for core in own for step in finder.outline.lineage(core))
        around = [part for step in steps for part in drawn_parts(step) if part in members]
        holders.append(next((row for row in around if row not in holders), around[0] if around else None))
    return holders
