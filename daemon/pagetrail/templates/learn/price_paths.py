"""Selectors that give a price whether or not its product is on sale: `price()` of the box that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pagetrail.page import prices
from pagetrail.page.grids import is_row
from pagetrail.page.marks import is_struck
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.learn.candidates import INTO_SHADOW, CandidateSearch
from pagetrail.templates.learn.steps import CostedPath, with_other_classes

_LEVELS = 5
_MOST_TEXTS = 15
_PATHS_A_BOX = 10
# A sale changes the amount's own element most, and a box that is named for prices least.
_WHOLE_ROW, _NAMED_BOX, _PLAIN_BOX, _AMOUNT_ALONE = -1.0, 0.0, 1.0, 3.5


def price_paths(search: CandidateSearch) -> Iterator[tuple[CostedPath, str]]:
    """Each with the text that it gives here. There are none unless the spot is a price, or an old price."""
    outline, spot = search.outline, search.spot
    lineage = list(islice(outline.lineage(spot.element), _LEVELS))
    is_named = prices.names_a_price(search.field) or any(map(prices.is_price_box, lineage[:3]))
    if spot.is_attribute or not is_named or not any(map(str.isdigit, spot.text)):
        return
    is_other = prices.names_another_amount(search.field)
    may_be_old = is_other or is_struck(outline.page, spot.element)
    for box, cost in _boxes(search, lineage):
        functions = {} if is_other else {"price": prices.current_price}
        if may_be_old and prices.current_price(outline.page, [box]):
            functions["old-price"] = prices.old_price
        for name, pick in functions.items():
            for value in read_values(outline.page, pick(outline.page, [box])):
                found = holder(value.node)
                if found in lineage or (found is not None and spot.element in outline.lineage(found)):
                    paths = _paths_to(search, box)
                    yield from ((CostedPath(cost + more, _called(name, path)), value.text) for more, path in paths)


def _boxes(search: CandidateSearch, lineage: list[Element]) -> Iterator[tuple[Element, float]]:
    """A label or a column says which amount is meant, so no box reaches past it."""
    outline, scope = search.outline, search.scope
    if scope is not outline.page.root and not is_row(scope) and not search.label:
        yield scope, _WHOLE_ROW
    for level, box in enumerate(lineage):
        takes_label = search.label and level and outline.start(box) < search.spot.start
        if box is scope or is_row(box) or box.tag == "body" or takes_label or outline.size(box) > _MOST_TEXTS:
            return
        is_cell = box.getparent() is not None and is_row(box.getparent())  # type: ignore[arg-type]
        if search.label or is_cell or (level and prices.is_price_box(box)):
            yield box, _NAMED_BOX - level / 10
        elif level < 3:
            yield box, _PLAIN_BOX + level / 2 if level else _AMOUNT_ALONE


def _paths_to(search: CandidateSearch, box: Element) -> list[CostedPath]:
    if box is search.scope:
        return [CostedPath(0, ".")]
    paths = sorted(replace(search, spot=search.outline.whole(box)).candidates())
    return [path for path in paths if not re.search(r"text\(\)(\[[^/]*)?$", path.xpath)][:_PATHS_A_BOX]


def _called(function: str, xpath: str) -> str:
    hosts, step, inner = xpath.rpartition(INTO_SHADOW[:-1])
    return f"{hosts}{step}{function}({with_other_classes(inner)})"
