"""A table or an ARIA grid as a reader sees it: each cell in the columns and rows that it covers."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, takewhile
from sys import maxsize

from lxml import etree

from pagetrail.page.text import collapse, is_unread
from pagetrail.page.tree import Element

_TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
_CELL_ROLES = frozenset({"cell", "gridcell", "rowheader", "columnheader"})
# A span may claim a thousand columns in each of thousands of rows.
_MOST_COLUMNS = 200
_HEADING_DEPTH = 12
_ARROWS = " ▲▼△▽↑↓↕⇅▴▾"
_find_rows = etree.XPath("descendant::*[self::tr or @role='row']")

# A row's cells by their columns, which count from 1.
Cells = dict[int, Element]


class Grid:
    """`cells` has the rows of data: not the headings, nor a row that is one cell across the table.

    `headings` names each column. Where the nearest heading is not enough, those above it come first.
    """

    def __init__(self, table: Element) -> None:
        self.columns: dict[Element, int] = {}
        self.parts: dict[str, list[Element]] = {}
        rows = dict(self._laid_out(table))
        width = max(map(len, rows.values()), default=0)
        rows = {row: cells for row, cells in rows.items() if cells and not _is_banner(cells, width)}
        tops = list(takewhile(lambda row: _is_heading(row, rows[row]), rows))
        self.cells = {row: cells for row, cells in rows.items() if not _is_heading(row, cells)}
        self.headings = _headings([rows[row] for row in tops])
        self._named = {heading.casefold(): column for column, heading in reversed(self.headings.items())}

    def cell(self, row: Element, column: int | str) -> Element | None:
        number = self._named.get(column.casefold(), 0) if isinstance(column, str) else column
        return self.cells.get(row, {}).get(number)

    def _laid_out(self, table: Element) -> Iterator[tuple[Element, Cells]]:
        # A grid with pinned columns draws one row in several containers.
        numbered: dict[str, Cells] = {}
        rows = (row for row in _find_rows(table) if _table_of(row) is table)
        for _, group in groupby(rows, Element.getparent):
            hanging: dict[int, tuple[Element, int]] = {}
            for position, row in enumerate(group):
                number = row.get("aria-rowindex")
                cells = numbered.setdefault(number, {}) if number else {}
                if number:
                    self.parts.setdefault(number, []).append(row)
                cells |= {column: cell for column, (cell, end) in hanging.items() if position < end}
                column = 1
                for cell in _own_cells(row):
                    while column in cells:
                        column += 1
                    self.columns[cell] = column = _number(cell, "aria-colindex") or column
                    across, down = _number(cell, "colspan", "aria-colspan"), _number(cell, "rowspan", "aria-rowspan")
                    end = maxsize if down == 0 else position + (down or 1)
                    for covered in range(column, min(column + (across or 1), _MOST_COLUMNS)):
                        cells[covered] = cell
                        hanging[covered] = (cell, end)
                yield row, cells


# Each keeps its page in memory, so only a few are kept.
_grid = lru_cache(maxsize=8)(Grid)


def is_row(element: Element) -> bool:
    return element.tag == "tr" or element.get("role") == "row"


def grid_of(row: Element) -> Grid | None:
    """The grid that the element is a row of."""
    return _grid(table) if is_row(row) and (table := _table_of(row)) is not None else None


def parts_of_row(row: Element) -> list[Element]:
    """The row and its cells that stand outside it, as one that spans from above does."""
    cells = grid.cells.get(row, {}) if (grid := grid_of(row)) else {}
    return [row, *(cell for cell in dict.fromkeys(cells.values()) if row not in cell.iterancestors())]


def drawn_parts(row: Element) -> list[Element]:
    """The element, and any others that have its number as a row."""
    grid = grid_of(row) if (number := row.get("aria-rowindex")) else None
    return grid.parts.get(number or "", [row]) if grid else [row]


def cell_of(element: Element) -> Element | None:
    return element if _is_cell(element) else next(filter(_is_cell, element.iterancestors()), None)


def row_of(element: Element) -> Element | None:
    return element if is_row(element) else next(filter(is_row, element.iterancestors()), None)


def wraps_cells(element: Element) -> bool:
    """Whether it lies between a row and its cells, as the part of a grid's row that scrolls does."""
    nearest = next((each for each in (element, *element.iterancestors()) if is_row(each) or _is_cell(each)), element)
    return nearest is not element and is_row(nearest) and next(_own_cells(element), None) is not None


def heading_of(element: Element) -> str:
    """The heading above the cell that the element is or lies in."""
    cell = cell_of(element)
    row = None if cell is None else row_of(cell)
    if cell is None or row is None or (table := _table_of(row)) is None:
        return ""
    # Tables that only lay a page out are many, and have no headings.
    if table.tag == "table" and next(table.iter("th", "thead"), None) is None:
        return ""
    grid = _grid(table)
    return grid.headings.get(grid.columns[cell], "") if len(grid.cells.get(row, ())) > 1 else ""


def _is_cell(element: Element) -> bool:
    return element.tag in ("td", "th") or element.get("role") in _CELL_ROLES


def _table_of(row: Element) -> Element | None:
    """A role counts first, since a grid's headings and its rows may be two tables."""
    table = None
    for each in row.iterancestors():
        if each.get("role") in _TABLE_ROLES:
            return each
        if _is_cell(each):
            break
        if table is None and each.tag == "table":
            table = each
    return row.getparent() if table is None else table


def _own_cells(row: Element) -> Iterator[Element]:
    pending = list(reversed(row))
    while pending:
        if _is_cell(element := pending.pop()):
            yield element
        elif not is_row(element):
            pending += reversed(element)


def _number(cell: Element, *names: str) -> int | None:
    texts = (cell.get(name, "").strip()[:6] for name in names)
    return next((int(text) for text in texts if text.isdecimal()), None)


def _is_banner(cells: Cells, width: int) -> bool:
    return len(set(cells.values())) == 1 and len(cells) > max(width / 2, 1)


def _is_heading(row: Element, cells: Cells) -> bool:
    """A corner above the rows' own headings is often an empty `td`."""
    if next(row.iterancestors("thead", "table"), row).tag == "thead":
        return True
    marks = [cell.tag == "th" or cell.get("role") == "columnheader" for cell in cells.values()]
    corner = cells.get(1)
    is_empty = corner is not None and not "".join(corner.itertext()).strip()
    return all(marks[1:]) and (marks[0] or (is_empty and len(marks) > 2))


def _words_in(cell: Element, depth: int = 0) -> str:
    """A heading less its icons."""
    if is_unread(cell) or cell.tag == "svg" or cell.get("aria-hidden") == "true":
        return ""
    inner = ((" " if child.tag == "br" else _words_in(child, depth + 1)) + (child.tail or "") for child in cell)
    return (cell.text or "") + ("".join(inner) if depth < _HEADING_DEPTH else "")


def _headings(tops: list[Cells]) -> dict[int, str]:
    stacks: dict[int, dict[Element, str]] = {}
    for cells in tops:
        for column, cell in cells.items():
            if text := collapse(_words_in(cell)).strip(_ARROWS):
                stacks.setdefault(column, {})[cell] = text
    nearest = {column: list(stack.values())[-1] for column, stack in stacks.items()}
    counts = Counter(nearest.values())
    return {
        column: text if counts[text] == 1 else " ".join(stacks[column].values()) for column, text in nearest.items()
    }
