"""Finds the rows of a listing: elements that are built alike and stand side by side."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.names import SOME_CLASS, class_names, is_state
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import kind_of, shape_of

RowLook = tuple[str, str]
_SAMPLED_PARTS = 60
_WRAPPER_LEVELS = 3
_KINDS_TRIED = 8
_NEVER_ROWS = frozenset({"html", "body", "head", "td", "th", "option", "br", "shadow-root"})


def look_of(element: Element) -> RowLook:
    """Its tag and first class. A generated class will do, since it is only compared within one page."""
    classes = element.get("class", "")
    name = class_names(classes)[:1]
    generated = name == (SOME_CLASS,) and not all(map(is_state, classes.split()))
    return str(element.tag), classes.split()[0] if generated else "".join(name).removesuffix(SOME_CLASS)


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
        build, other_build = self._build(one), self._build(other)
        shared, same_look = len(build & other_build), look_of(one) == look_of(other)
        if not build or not other_build:
            return same_look and len(build | other_build) < 2
        return shared / len(build | other_build) >= (0.4 if same_look else 0.7) or (
            same_look and bool(look_of(one)[1]) and shared > min(len(build), len(other_build)) / 2
        )

    def fellows(self, row: Element) -> list[Element]:
        """The row and its like, also those in like wrappers, such as the other lines of a grid."""
        found, top = [row], row
        looks: list[RowLook] = []
        for _ in range(_WRAPPER_LEVELS):
            if (parent := top.getparent()) is None or row.tag in _NEVER_ROWS:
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
        look, way = look_of(element), self._tags(row, element)
        return [part for part in self.parts(other) if look_of(part) == look and self._tags(other, part) == way]

    def _tags(self, row: Element, element: Element) -> list[object]:
        """Cells are told apart by their column."""
        way = self.outline.way(row, element)
        return [row.index(step) if row.tag == "tr" and step is way[0] else step.tag for step in way]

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
