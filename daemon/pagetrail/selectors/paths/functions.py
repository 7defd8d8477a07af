"""The functions that Pagetrail adds to XPath: `column()`, `price()` and `old-price()`."""

from collections.abc import Callable, Sequence
from typing import Any

from pagetrail.errors import PagetrailError
from pagetrail.page.text import collapse
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.syntax import Call, Expression, LocationPath, transform
lazy from pagetrail.page import asides, grids, prices

PricePicker = Callable[[PageTree, Sequence[Element]], list[Element | str]]
_PRICE_FUNCTIONS = ("price", "old-price")


def _column(context: Any, wanted: object) -> list[Element]:
    """The cell of the context's row that stands under a heading, or in a numbered column."""
    if not isinstance(wanted, str | float):
        raise PagetrailError("column() takes a heading in quotes, or a number")
    node = context.context_node
    if not isinstance(node, Element) or (row := grids.row_of(node)) is None:
        return []
    grid = grids.grid_of(row)
    column = collapse(wanted) if isinstance(wanted, str) else int(wanted) if wanted.is_integer() else 0
    return [] if grid is None or (cell := grid.cell(row, column)) is None else [cell]


FUNCTIONS = {(None, "column"): _column}


def split_price_call(expression: Expression) -> tuple[PricePicker | None, Expression]:
    """What picks a price, if the expression is such a call, and the expression to evaluate.

    A price may be a text node, which no lxml function can give, so these calls are taken off and made afterwards.
    """
    picker = None
    match expression:
        case (LocationPath(start=Call(name, arguments, ()), steps=()),) if name in _PRICE_FUNCTIONS:
            picker, expression = prices.current_price if name == "price" else prices.old_price, arguments
    return picker, transform(expression, _refuse_price_call)


def own_boxes(page: PageTree, boxes: list[Element], selector: str) -> list[Element]:
    """Of a page's price boxes, those that are not other items', unless the selector asks for such a part."""
    if asides.named_remoteness(selector) is asides.Remoteness.FOREIGN:
        return boxes
    own = [box for box in boxes if not asides.is_foreign(page, box)]
    return [box for box in own if not asides.is_aside(page, box)] or own


def _refuse_price_call(path: LocationPath, nested: bool) -> LocationPath:
    if isinstance(path.start, Call) and path.start.name in _PRICE_FUNCTIONS:
        raise PagetrailError(f"{path.start.name}() must be the whole selector")
    return path
