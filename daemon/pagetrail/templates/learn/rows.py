"""Finds the rows of a listing: elements that are built alike and stand side by side."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from pagetrail.page.grids import drawn_parts, grid_of, is_row, wraps_cells
from pagetrail.page.prices import current_price, is_amount
from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.names import SOME_CLASS, class_names, is_state, is_telling, overlap
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import kind_of, shape_of

RowLook = tuple[str, str]
_SAMPLED_PARTS = 60
_WRAPPER_LEVELS = 3
_KINDS_TRIED = 8
_SAMPLED_ROWS = 12
# Rows in another part of the page must share this much of their build, which must have so many parts.
_SHARED_APART, _FEWEST_PARTS = 0.7, 3
_FURNITURE = ("nav", "header", "footer", "aside", "dialog")
_CELL_ROLES = ("cell", "gridcell")
_NEVER_ROWS = frozenset({"html", "body", "head", "td", "th", "option", "br", "shadow-root"})


def look_of(element: Element) -> RowLook:
    """Its tag and first class. A generated class will do, since it is only compared within one page."""
    classes = element.get("class", "")
    name = class_names(classes)[:1]
    generated = name == (SOME_CLASS,) and not all(map(is_state, classes.split()))
    return str(element.tag), classes.split()[0] if generated else "".join(name).removesuffix(SOME_CLASS)


def _have_one_look(one: Element, other: Element) -> bool:
    """A card on sale may have another class in front of the usual one."""
    if look_of(one) == look_of(other):
        return True
    names, other_names = (frozenset(class_names(each.get("class", ""))) for each in (one, other))
    return (names <= other_names or other_names <= names) and any(map(is_telling, names & other_names))


def _is_in_foot(row: Element) -> bool:
    """A table's foot holds totals."""
    return (parent := row.getparent()) is not None and parent.tag == "tfoot"


class RowFinder:
    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline
        self._build = cache(self._read_build)

    def parts(self, element: Element) -> Iterator[Element]:
        """The element and all within it, shadow roots included."""
        page = self.outline.page
        pending = [element]
        while pending:
            for part in pending.pop().iter():
                yield part
                if page.inner_roots and part in page.hosted:
                    pending.append(page.hosted[part])

    def _read_build(self, element: Element) -> frozenset[RowLook]:
        return frozenset(map(look_of, islice(self.parts(element), 1, _SAMPLED_PARTS)))

    def alike(self, one: Element, other: Element) -> bool:
        if one.tag != other.tag or not self.outline.size(other):
            return False
        if _is_in_foot(one) != _is_in_foot(other):
            return False
        if (grid := grid_of(one)) and one not in grid.cells:
            return False
        if grid and grid.headings:
            other_grid = grid_of(other)
            return other_grid is not None and other in other_grid.cells and other_grid.headings == grid.headings
        if grid and grid is grid_of(other) and other not in grid.cells:
            return False
        build, other_build = self._build(one), self._build(other)
        shared, same_look = len(build & other_build), _have_one_look(one, other)
        if not build or not other_build:
            return same_look and len(build | other_build) < 2
        return shared / len(build | other_build) >= (0.4 if same_look else 0.7) or (
            same_look and bool(look_of(one)[1]) and shared > min(len(build), len(other_build)) / 2
        )

    def fellows(self, row: Element) -> list[Element]:
        """The row and its like, also those in like wrappers, such as the other lines of a grid."""
        if wraps_cells(row):
            return [row]
        found, top = [row], row
        looks: list[RowLook] = []
        for _ in range(_WRAPPER_LEVELS):
            if (parent := top.getparent()) is None or row.tag in _NEVER_ROWS or row.get("role") in _CELL_ROLES:
                break
            level = [parent]
            for look in reversed(looks):
                level = [child for holder in level for child in holder if look_of(child) == look]
            wider = [child for holder in level for child in holder if child is row or self.alike(row, child)]
            found, top = max(found, wider, key=len), parent
            looks.append(look_of(parent))
            # Lists without a name, such as a page's menus, are alike by chance.
            if len(found) > 2 and not look_of(parent)[1] and not look_of(row)[1]:
                break
        return found

    def rows_like(self, row: Element) -> list[Element]:
        """Its fellows, and their like in the page's other sections, in the page's order."""
        near = self.fellows(row)
        if is_row(row):
            return self._grid_rows(row, near)
        if row.tag in _NEVER_ROWS or wraps_cells(row) or len(self._build(row)) < _FEWEST_PARTS:
            return near
        models = {self._build(each) for each in near[:_SAMPLED_ROWS]}
        setting, essentials = self._setting(row), self._essentials(row)

        def belongs(other: Element) -> bool:
            if not _have_one_look(row, other) or not self.outline.size(other):
                return False
            is_alike = any(overlap(model, self._build(other)) >= _SHARED_APART for model in models)
            is_plainer = essentials is not None and self._essentials(other) == essentials
            return (is_alike or is_plainer) and self._setting(other) == setting

        around = {step for each in near for step in self.outline.lineage(each)}
        return self.outermost(
            [*near, *(each for each in row.getroottree().iter(str(row.tag)) if each not in around and belongs(each))]
        )

    def _grid_rows(self, row: Element, near: list[Element]) -> list[Element]:
        """Tables with the same headings are one listing. A row that is drawn in several parts comes once."""
        if not (grid := grid_of(row)) or not grid.headings or row not in grid.cells:
            return near
        rows = [each for each in row.getroottree().iter(str(row.tag)) if is_row(each) and self.alike(row, each)]
        is_split = len(drawn_parts(row)) > 1
        return [each for each in rows if not is_split or each.getparent() is row.getparent()]

    def _essentials(self, row: Element) -> tuple[RowLook, bool] | None:
        """What a linked card keeps when it has no picture: its kind of heading, and whether it has a price."""
        heading = next(row.iter("h2", "h3", "h4", "h5"), None)
        if heading is None or next(row.iter("a"), None) is None:
            return None
        return look_of(heading), any(map(is_amount, self.outline.texts[slice(*self.outline.span(row))]))

    def _setting(self, row: Element) -> tuple[bool, bool]:
        return self.outline.shown(row), any(step.tag in _FURNITURE for step in self.outline.lineage(row))

    def outermost(self, rows: Sequence[Element]) -> list[Element]:
        """Each once and in order, less those that lie in another."""
        members = set(rows)
        tops = (row for row in members if members.isdisjoint(islice(self.outline.lineage(row), 1, None)))
        return sorted(tops, key=lambda row: self.outline.page.numbers.get(row, 0))

    def is_usual(self, row: Element, element: Element, rows: Sequence[Element]) -> bool:
        """Whether most rows have what the element is to its row. Any price will do for a price."""
        sample = [other for other in rows if other is not row][:_SAMPLED_ROWS]
        is_price = is_amount(self.outline.whole(element).text)
        having = sum(
            bool(self.counterparts(row, element, other) or (is_price and current_price(self.outline.page, [other])))
            for other in sample
        )
        return 2 * having >= len(sample) > 0

    def listings(self) -> Iterator[list[Element]]:
        """Every set of three or more rows."""
        taken: set[Element] = set()
        for parent in self.outline.spans:
            if len(parent) < 2 or self.outline.size(parent) < 3:
                continue
            loose = (child for child in parent if child not in taken and self.outline.size(child))
            for child in islice(loose, _KINDS_TRIED):
                rows = self.fellows(child)
                if len(rows) > 2:
                    taken.update(rows)
                    yield rows

    def counterparts(self, row: Element, element: Element, other: Element) -> list[Element]:
        """The elements that are to the other row what the element is to its own."""
        if element is row:
            return [other]
        if (grid := grid_of(row)) and (cells := [e for e in self.outline.way(row, element) if e in grid.columns]):
            cell = cells[0]
            other_grid = grid_of(other)
            other_cell = other_grid.cell(other, grid.columns[cell]) if other_grid else None
            return [] if other_cell is None else self.counterparts(cell, element, other_cell)
        look, way = look_of(element), self._tags(row, element)
        return [part for part in self.parts(other) if look_of(part) == look and self._tags(other, part) == way]

    def _tags(self, row: Element, element: Element) -> list[object]:
        return [step.tag for step in self.outline.way(row, element)]

    def are_properties(self, rows: Sequence[Element]) -> bool:
        """Whether the rows are the labelled facts of one thing, as in a table of specifications."""
        outline, sample = self.outline, rows[:12]
        starts = [outline.span(row)[0] for row in sample]
        if len({outline.texts[start] for start in starts}) < len(sample) * 0.7:
            return False
        pairs = sum(outline.size(row) == 2 for row in sample) > len(sample) / 2
        marked = sum(labels.is_marked_label(outline, start) for start in starts) > len(sample) / 2
        if rows[0].tag == "tr":
            plain = all(
                labels.is_wording(outline.texts[start]) and outline.owners[start].tag != "a" for start in starts
            )
            mixed = len({kind_of(shape_of(outline.texts[outline.span(row)[1] - 1])) for row in sample}) > 1
            return len(rows[0]) == 2 and not labels.column_of(rows[0][-1]) and (marked or (pairs and plain and mixed))
        return marked
