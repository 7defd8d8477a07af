"""Finds the rows that some chosen elements stand in, and the selectors of their fields."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pagetrail.page.grids import drawn_parts, is_row
from pagetrail.page.prices import is_amount
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.names import resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.own_part import part_with_heading
from pagetrail.templates.learn.rows import RowFinder, look_of
from pagetrail.templates.learn.running import spot_of

_ROW_DEPTH = 12
_FIRST_ROWS, _COMPARED_ROWS, _SEARCHED_ROWS = 8, 24, 500


def find_rows(outline: TextOutline, chosen: list[Element], *, insist: bool) -> list[Element]:
    """The innermost listing whose rows hold the most of the chosen elements, and have their counterparts."""
    finder, best, most = RowFinder(outline), [], 0
    for element in chosen:
        for row in islice(outline.lineage(element), _ROW_DEPTH):
            rows = finder.rows_like(row) if outline.size(row) > 1 or is_row(row) or insist else []
            if len(rows) < (2 if insist or look_of(row)[1] else 3) or (finder.are_properties(rows) and not insist):
                continue
            holds_page_heading = next(row.iter("h1"), None) is not None and element.tag == "h1" and len(rows) < 3
            if not finder.is_usual(row, element, rows) or (not insist and _is_pages_own(outline, row, rows)):
                continue
            held = sum(map(len, by_row(outline, rows, chosen).values()))
            if held > most and not holds_page_heading:
                best, most = rows, held
    # A product's own heading was picked, so the rows are only what it lists beside it.
    headings = [each for each in chosen if any(step.tag == "h1" for step in outline.lineage(each))]
    are_prices = all(is_amount(outline.whole(each).text) for each in chosen if each not in headings)
    is_outvoted = 2 * most <= len(chosen) and len(chosen) > 2
    is_subject = headings and not by_row(outline, best, headings) and (are_prices or is_outvoted)
    return [] if is_subject and not insist else _with_links(outline, best)


def _is_pages_own(outline: TextOutline, row: Element, rows: list[Element]) -> bool:
    """A product's price or an article's byline stands with the heading, and its lookalikes in a list elsewhere."""
    part = part_with_heading(outline, row)
    if part is None or (part is row and sum(next(each.iter("h1"), None) is not None for each in rows) > 1):
        return False
    beside = sum(part in outline.lineage(each) for each in rows[:_SEARCHED_ROWS])
    return beside == 1


def _with_links(outline: TextOutline, rows: list[Element]) -> list[Element]:
    """The cards around the rows, where only those hold the links by which the rows are known."""
    wider = rows
    while wider and not any(row.xpath("boolean(.//a[@href] | ancestor-or-self::a)") for row in wider[:_FIRST_ROWS]):
        parents = [parent for row in wider if (parent := row.getparent()) is not None]
        if len(set(parents)) < len(rows):
            return rows
        wider = parents
    return wider


def by_row(outline: TextOutline, rows: list[Element], nodes: Sequence[Node]) -> dict[Element, list[Node]]:
    members, found = set(rows), dict[Element, list[Node]]()
    for node in nodes:
        around = () if (element := holder(node)) is None else outline.lineage(element)
        if (row := next((part for step in around for part in drawn_parts(step) if part in members), None)) is not None:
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
    chosen = choose_in_rows(name, lessons, [(outline, rows)], varying)
    # Where nothing tells a rejected value from the right ones, it stays lit and the picker says so.
    return chosen if chosen or not rejected else row_selectors(outline, name, rows, shown, set(), varying)


def choose_in_rows(
    name: str, lessons: list[Lesson], listings: Sequence[tuple[TextOutline, list[Element]]], varying: set[str]
) -> list[Learned]:
    """The selectors that give the lessons' values, and the same field in the listings' other rows."""
    taught = {lesson.scope for lesson in lessons}
    others = [
        (outline.page, row)
        for outline, rows in listings
        for row in compared_rows(outline, [row for row in rows if row not in taught])
    ]
    own = {text for outline, rows in listings for text in _own_texts(outline, rows, name, taught)}
    return SelectorChoice(name, lessons, others, varying | own).selectors()


def compared_rows(outline: TextOutline, rows: list[Element]) -> list[Element]:
    """The first few, and one of each other build, such as a card with a badge or a sale."""
    builds: dict[object, Element] = {}
    for row in rows[:_SEARCHED_ROWS]:
        builds.setdefault((outline.size(row), frozenset(map(look_of, row.iter()))), row)
    return list(dict.fromkeys([*rows[:_FIRST_ROWS], *builds.values()]))[:_COMPARED_ROWS]


def _own_texts(outline: TextOutline, rows: list[Element], name: str, taught: set[Element]) -> Iterator[str]:
    """The texts of the taught rows that no other row has, which are values and not the site's wording."""
    counts = Counter(text for row in rows for text in set(outline.texts[slice(*outline.span(row))]))
    for index in (index for row in rows if row in taught for index in range(*outline.span(row))):
        text = outline.texts[index]
        if counts[text] == 1 and outline.owners[index].tag != "dt" and not resemblance(text, name):
            yield text


def lesson_of(outline: TextOutline, scope: Element, elements: Sequence[Node], rejected: set[Element]) -> Lesson:
    """Two values of one field are the start of a list, whose other members are welcome too."""
    values: dict[str, list[Spot]] = {}
    for value in read_values(outline.page, list(elements)):
        spot = spot_of(outline, value)
        values.setdefault(comparable(value.text), []).append(spot._replace(text=value.text))
    return Lesson(outline, scope, values, complete=len(values) < 2, rejected=rejected)
