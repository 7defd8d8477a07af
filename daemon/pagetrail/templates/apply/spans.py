"""Notices a selector that counts a row's cells in a table where spanning cells shift them."""

import re

from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
lazy from pagetrail.page.grids import cell_of, grid_of, row_of

_COUNTS_CELLS = re.compile(r"\b(td|th)(\[\s*\d|:nth-|:first-)")


def slipped_column(selector: str, values_by_row: list[list[Value]]) -> str:
    """What to tell the author, if the selector took its values from more than one column."""
    if len(values_by_row) < 2 or not _COUNTS_CELLS.search(selector):
        return ""
    holders = [element for values in values_by_row if values and (element := holder(values[0].node)) is not None]
    table = next(holders[0].iterancestors("table"), None) if holders else None
    if table is None or not table.xpath("boolean(.//@rowspan | .//@colspan)"):
        return ""
    cells = [cell for element in holders if (cell := cell_of(element)) is not None]
    if not cells or (row := row_of(cells[0])) is None or (grid := grid_of(row)) is None:
        return ""
    columns = sorted({grid.columns[cell] for cell in cells if cell in grid.columns})
    if len(columns) < 2:
        return ""
    return f'comes from different columns, since cells span rows or columns; write xpath="column({columns[0]})"'
