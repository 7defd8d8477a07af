"""Finds the rows that some chosen elements stand in, and the selectors of their fields."""

from collections.abc import Sequence
from itertools import islice

from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.rows import RowFinder, look_of
from pagetrail.templates.learn.running import spot_of

_ROW_DEPTH = 12
_COMPARED_ROWS = 12


def find_rows(outline: TextOutline, chosen: list[Element], *, insist: bool) -> list[Element]:
    """The innermost listing whose rows hold the most of the chosen elements, and have their counterparts."""
    finder, best, most = RowFinder(outline), [], 0
    for element in chosen:
        for row in islice(outline.lineage(element), _ROW_DEPTH):
            rows = finder.fellows(row) if outline.size(row) > 1 or insist else []
            if len(rows) < (2 if insist or look_of(row)[1] else 3) or (finder.are_properties(rows) and not insist):
                continue
            sample = rows[:_COMPARED_ROWS]
            holds_page_heading = next(row.iter("h1"), None) is not None and element.tag == "h1" and len(rows) < 3
            if 2 * sum(bool(finder.counterparts(row, element, other)) for other in sample) <= len(sample) + 1:
                continue
            held = sum(map(len, by_row(outline, rows, chosen).values()))
            if held > most and not holds_page_heading:
                best, most = rows, held
    # A product's own heading was picked, so the rows are only what it lists beside it.
    is_subject = 2 * most <= len(chosen) and any(element.tag == "h1" for element in chosen) and len(chosen) > 2
    return [] if is_subject and not insist else best


def by_row(outline: TextOutline, rows: list[Element], nodes: Sequence[Node]) -> dict[Element, list[Node]]:
    members, found = set(rows), dict[Element, list[Node]]()
    for node in nodes:
        around = () if (element := holder(node)) is None else outline.lineage(element)
        if (row := next((step for step in around if step in members), None)) is not None:
            found.setdefault(row, []).append(node)
    return found


def row_selectors(
    outline: TextOutline,
    name: str,
    rows: list[Element],
    shown: dict[Element, list[Node]],
    rejected: set[Element],
    varying: set[str],
) -> list[Learned]:
    lessons = [lesson_of(outline, row, elements, rejected) for row, elements in shown.items()]
    corrected = by_row(outline, rows, list(rejected)).keys() - shown.keys()
    lessons += [Lesson(outline, row, {}, complete=False, rejected=rejected) for row in corrected]
    others = [row for row in rows if row not in shown and row not in corrected][:_COMPARED_ROWS]
    # Another row's texts show which of this one's are its own rather than the site's wording.
    first, last = (set(outline.texts[slice(*outline.span(row))]) for row in (lessons[0].scope, [*others, rows[0]][0]))
    return SelectorChoice(name, lessons, [(outline.page, row) for row in others], varying | (first - last)).selectors()


def lesson_of(outline: TextOutline, scope: Element, elements: Sequence[Node], rejected: set[Element]) -> Lesson:
    """Two values of one field are the start of a list, whose other members are welcome too."""
    values: dict[str, list[Spot]] = {}
    for value in read_values(outline.page, list(elements)):
        spot = spot_of(outline, value)
        values.setdefault(comparable(value.text), []).append(spot._replace(text=value.text))
    return Lesson(outline, scope, values, complete=len(values) < 2, rejected=rejected)
