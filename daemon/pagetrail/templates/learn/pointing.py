"""Learns a template from elements that were pointed at."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from pagetrail.addresses import split_address
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.rows import RowFinder, look_of
from pagetrail.templates.learn.running import run, spot_of
from pagetrail.templates.learn.writing import Sketch, checked_name

_ROW_DEPTH = 12
_COMPARED_ROWS = 12


def learn_from_picks(
    outline: TextOutline,
    concept: str,
    picks: Sequence[Pick],
    similar: Sequence[PageTree] = (),
    *,
    in_rows: bool | None = None,
) -> Sketch:
    """`similar` are other pages of this kind, as far as is known. Unless `in_rows` says, the page decides."""
    page = outline.page
    chosen = [page.elements[number] for pick in picks for number in pick.elements]
    rows = [] if in_rows is False else _find_rows(outline, chosen, insist=bool(in_rows))
    sketch = Sketch(split_address(page.url)[0], concept, concept)
    if rows:
        sketch.name, sketch.rows = f"{concept} list", rows_path(outline, page.root, rows)
    varying = {value.text for value in read_values(page, list(chosen))}
    for pick in picks:
        name, elements = checked_name(pick.name), [page.elements[number] for number in pick.elements]
        rejected = {page.elements[number] for number in pick.rejected}
        if by_row := _by_row(outline, rows, elements):
            sketch.row_fields[name] = _in_rows(outline, name, rows, by_row, rejected, varying)
        elif elements:
            lesson = _lesson(outline, page.root, elements, rejected)
            sketch.fields[name] = SelectorChoice(
                name, [lesson], [(other, other.root) for other in similar], varying
            ).selectors()
    probes = [sketch.rows] if rows else [each.xpath for field in sketch.fields.values() for each in field[:1]]
    fitting = [other.url for other in similar if 2 * sum(bool(run(other, other.root, x)) for x in probes) > len(probes)]
    has_id = rows or any(name.casefold() == "id" for name in sketch.fields)
    sketch.patterns = infer_patterns([page.url, *fitting], None if has_id else concept, partial(names_someone, outline))
    return sketch


def _find_rows(outline: TextOutline, chosen: list[Element], *, insist: bool) -> list[Element]:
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
            held = sum(map(len, _by_row(outline, rows, chosen).values()))
            if held > most and not holds_page_heading:
                best, most = rows, held
    # A product's own heading was picked, so the rows are only what it lists beside it.
    is_subject = 2 * most <= len(chosen) and any(element.tag == "h1" for element in chosen) and len(chosen) > 2
    return [] if is_subject and not insist else best


def _by_row(outline: TextOutline, rows: list[Element], elements: list[Element]) -> dict[Element, list[Element]]:
    members, found = set(rows), dict[Element, list[Element]]()
    for element in elements:
        if (row := next((step for step in outline.lineage(element) if step in members), None)) is not None:
            found.setdefault(row, []).append(element)
    return found


def _in_rows(
    outline: TextOutline,
    name: str,
    rows: list[Element],
    by_row: dict[Element, list[Element]],
    rejected: set[Element],
    varying: set[str],
) -> list[Learned]:
    lessons = [_lesson(outline, row, elements, rejected) for row, elements in by_row.items()]
    corrected = _by_row(outline, rows, list(rejected)).keys() - by_row.keys()
    lessons += [Lesson(outline, row, {}, complete=False, rejected=rejected) for row in corrected]
    others = [row for row in rows if row not in by_row and row not in corrected][:_COMPARED_ROWS]
    # Another row's texts show which of this one's are its own rather than the site's wording.
    first, last = (set(outline.texts[slice(*outline.span(row))]) for row in (lessons[0].scope, [*others, rows[0]][0]))
    return SelectorChoice(name, lessons, [(outline.page, row) for row in others], varying | (first - last)).selectors()


def _lesson(outline: TextOutline, scope: Element, elements: list[Element], rejected: set[Element]) -> Lesson:
    """Two values of one field are the start of a list, whose other members are welcome too."""
    values: dict[str, list[Spot]] = {}
    for value in read_values(outline.page, list(elements)):
        spot = spot_of(outline, value)
        values.setdefault(comparable(value.text), []).append(spot._replace(text=value.text))
    return Lesson(outline, scope, values, complete=len(values) < 2, rejected=rejected)
