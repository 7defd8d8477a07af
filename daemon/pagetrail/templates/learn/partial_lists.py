"""Knows example values that are only some of a list's, for which no selector should be made one by one."""

from collections.abc import Sequence

from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.learn.anchoring import firm_label
from pagetrail.templates.learn.choose import Lesson
from pagetrail.templates.learn.example_rows import ShownRows, locate_rows
from pagetrail.templates.learn.locate import Locator
from pagetrail.templates.learn.rows import RowFinder, look_of

Fields = dict[str, list[str]]
_FEWEST_ROWS = 3
_ITEM_TAGS = ("li", "a", "tr", "article", "section", "dt", "h2", "h3", "h4")


def as_rows(locator: Locator, fields: Fields, *, is_only_page: bool) -> list[Fields]:
    """The fields as example rows, if all of them stand in some of the records that the page lists."""
    given = {field: found for field, values in fields.items() if (found := [each for each in values if each.strip()])}
    longest = max(given.values(), key=len, default=[])
    if not longest or (len(longest) == 1 and not is_only_page):
        return []
    examples = [[value] for value in longest] if longest[1:] else [[values[0] for values in given.values()]]
    listing = _partial_listing(locator, examples)
    if not listing or RowFinder(locator.outline).are_properties(listing.rows):
        return []
    is_bare_list = is_only_page and len(given) == 1 and len(longest) > 1 and _are_items(listing.rows)
    if not is_bare_list and not _are_records(locator, listing.rows, is_one_shown=len(longest) == 1):
        return []
    if len(longest) == 1 and _is_about_one_thing(locator, listing.rows, examples[0]):
        return []
    rows: dict[Element, Fields] = {}
    for field, values in given.items():
        for value in values:
            shown = (row for row in listing.shown if row is not None and field not in rows.get(row, ()))
            row = next((row for row in (*shown, *listing.rows) if locator.find(value, row).spots), None)
            if row is None:
                return []
            rows.setdefault(row, {}).setdefault(field, []).append(value)
    return list(rows.values())


def is_start_of_list(lessons: Sequence[Lesson]) -> bool:
    """Whether some page's values are list items, of which it has more. An address's lines are not."""
    for lesson in (lesson for lesson in lessons if len(lesson.values) > 1):
        # Values under different labels are facts that were chosen one by one.
        firsts = [spots[0] for spots in lesson.values.values()]
        if all(labels.label_of(lesson.outline, spot).text not in ("", *lesson.values) for spot in firsts[1:]):
            continue
        listing = _partial_listing(Locator(lesson.outline), [[value] for value in lesson.values])
        if listing and _are_items(listing.rows):
            return len({look_of(spot.element) for spot in firsts}) == 1
    return False


def is_one_of_many(lesson: Lesson) -> bool:
    """Whether the page's one value has no label, and is one of several like it."""
    spots = [spots[0] for spots in lesson.values.values()]
    if len(spots) != 1 or labels.label_of(lesson.outline, spots[0]).marked:
        return False
    listing = _partial_listing(Locator(lesson.outline), [list(lesson.values)])
    return (
        listing is not None and _are_items(listing.rows) and not RowFinder(lesson.outline).are_properties(listing.rows)
    )


def _are_items(rows: list[Element]) -> bool:
    return rows[0].tag in _ITEM_TAGS or bool(look_of(rows[0])[1])


def _partial_listing(locator: Locator, examples: list[list[str]]) -> ShownRows | None:
    found = locate_rows(locator, examples)
    is_apart = None not in found.shown and len(set(found.shown)) == len(examples)
    return found if is_apart and len(found.rows) >= max(len(examples) + 1, _FEWEST_ROWS) else None


def _is_about_one_thing(locator: Locator, rows: list[Element], values: list[str]) -> bool:
    """A product's own name or price may stand among its related products too."""
    outline, members = locator.outline, set(rows)
    shown = ([spot for spot in locator.find(value).spots if outline.shown(spot.element)] for value in values)
    return all(any(members.isdisjoint(outline.lineage(spot.element)) for spot in spots) for spots in shown)


def _are_records(locator: Locator, rows: list[Element], *, is_one_shown: bool) -> bool:
    """Tags, sizes or authors are a list of values. A record has several texts, and its own link or heading."""
    outline = locator.outline
    if 2 * sum(outline.size(row) > 1 for row in rows) <= len(rows):
        return False
    if any(firm_label(outline, spot, "", ()) for spot in outline.spots[outline.start(rows[0]) + 1 :][:1]):
        return False
    links = {link.get("href") for row in rows for link in row.iter("a")}
    return not is_one_shown or (len(links) >= len(rows) and not any(row.xpath(".//h1") for row in rows))
