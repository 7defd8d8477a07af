"""Learns a template from pages and the values that they should give."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagetrail.addresses import split_address
from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.example_rows import locate_rows, trailing_parts
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.listing_addresses import listing_patterns
from pagetrail.templates.learn.locate import Locator
from pagetrail.templates.learn.partial_lists import Fields, as_rows, is_one_of_many, is_start_of_list
from pagetrail.templates.learn.row_fields import choose_in_rows
from pagetrail.templates.learn.row_ids import id_selectors
from pagetrail.templates.learn.running import nodes_of, run
from pagetrail.templates.learn.writing import Sketch
from pagetrail.templates.read.model import UNKNOWN_HOST

_MOST_NAMED = 3
_ADVICE = 'For a record of each item, give "rows"'
_POSITION = re.compile(r"\[(\d+|last\(\))]")


class Example(NamedTuple):
    """A field with no values is known to be absent from the page or row. One that is not named is not labelled there.

    `rows` are some of the rows of a listing.
    """

    name: str
    page: PageTree
    fields: Fields
    rows: Sequence[Fields] = ()


class _Labelled(NamedTuple):
    """A page or one of its rows, with its values. `name` is what a warning calls it."""

    name: str
    locator: Locator
    scope: Element
    fields: Fields
    trailing: Sequence[Element] = ()


def learn_from_examples(name: str, examples: Sequence[Example]) -> tuple[Sketch, list[str]]:
    """The template, and a line for each way in which it differs from the examples."""
    learning = _Learning(name, examples)
    return learning.sketch, learning.warnings


class _Learning:
    def __init__(self, name: str, examples: Sequence[Example]) -> None:
        self.warnings: list[str] = []
        addresses = [example.page.url for example in examples if split_address(example.page.url)[0]]
        host = split_address(addresses[0])[0] if addresses else UNKNOWN_HOST
        for other in dict.fromkeys(site for site, _ in map(split_address, addresses) if site != host):
            self.warnings.append(f"a template is for one host, so this one is for {host} and not for {other}")
        self.sketch = Sketch(host, name, name)
        locators = [Locator(TextOutline(example.page)) for example in examples]
        labelled = (fields for example in examples for fields in (example.fields, *example.rows))
        self._varying = {" ".join(text.split()) for fields in labelled for values in fields.values() for text in values}
        pages = list(zip(self._with_rows(examples, locators), locators, strict=True))
        listings = self._learn_rows(pages)
        self._learn_fields([_Labelled(each.name, locator, each.page.root, each.fields) for each, locator in pages])

        def is_personal(segment: str) -> bool:
            return any(names_someone(locator.outline, segment) for locator in locators)

        own = [url for url in addresses if split_address(url)[0] == host]
        if listings:
            self.sketch.patterns = listing_patterns(own, is_personal, *listings[0])
        else:
            self.sketch.patterns = infer_patterns(own, None if _has_id(self.sketch.fields) else name, is_personal)

    def _with_rows(self, examples: Sequence[Example], locators: list[Locator]) -> Sequence[Example]:
        """Values that are given as a page's fields, and stand in some rows of its listing, are meant as rows."""
        if any(example.rows for example in examples):
            return examples
        changed = []
        for example, locator in zip(examples, locators, strict=True):
            if not (rows := as_rows(locator, example.fields, is_only_page=len(examples) == 1)):
                return examples
            changed.append(example._replace(fields={}, rows=rows))
        self.warnings.append('the values stand in the rows of a list, so each row gives a record, as with "rows"')
        return changed

    def _learn_fields(self, pages: list[_Labelled]) -> None:
        for field in dict.fromkeys(field for page in pages for field in page.fields):
            shown = [page for page in pages if field in page.fields]
            lessons = [self._lesson(page, field) for page in shown]
            others = [(page.locator.outline.page, page.scope) for page in pages if field not in page.fields]
            choice = SelectorChoice(field, lessons, others, self._varying)
            selectors = choice.selectors()
            if (len(selectors) > 1 or any(choice.missing)) and is_start_of_list(lessons):
                self.warnings.append(f"the values of {field} are some of a list, so it takes the whole list. {_ADVICE}")
                for lesson in lessons:
                    lesson.complete = False
                selectors = choice.selectors()
            elif len(pages) == 1 and any(map(_is_by_position, selectors)) and is_one_of_many(lessons[0]):
                self.warnings.append(f"{field} is one of a list, and is known only by its position. {_ADVICE}")
            self._keep(self.sketch.fields, field, selectors, shown, lessons)

    def _learn_rows(self, pages: list[tuple[Example, Locator]]) -> list[tuple[TextOutline, list[Element]]]:
        """Gives each page's rows."""
        listings, rows = [], []
        for example, locator in (pair for pair in pages if pair[0].rows):
            found = locate_rows(locator, [[text for texts in row.values() for text in texts] for row in example.rows])
            listings += [(locator.outline, found.rows)] if found.rows else []
            for number, (fields, row) in enumerate(zip(example.rows, found.shown, strict=True), 1):
                name = f"{example.name}, row {number}"
                if row is None:
                    self.warnings += _why_no_row(name, locator, fields)
                else:
                    rows.append(_Labelled(name, locator, row, fields, trailing_parts(row, found.rows)))
        if not rows:
            return []
        for field in dict.fromkeys(field for row in rows for field in row.fields):
            shown = [row for row in rows if field in row.fields]
            lessons = [self._lesson(row, field) for row in shown]
            selectors = choose_in_rows(field, lessons, listings, self._varying)
            self._keep(self.sketch.row_fields, field, selectors, shown, lessons)
        self.sketch.rows = _path_for_all(listings)
        self.warnings += [
            f"{row.name}: the template does not find this row"
            for row in rows
            if row.scope not in nodes_of(page := row.locator.outline.page, page.root, self.sketch.rows)
        ]
        if self.sketch.row_fields and not _has_id(self.sketch.row_fields) and (ids := id_selectors(*listings[0])):
            self.sketch.row_fields["id"] = ids
        return listings

    def _lesson(self, shown: _Labelled, field: str) -> Lesson:
        found = [
            shown.locator.find(value, shown.scope, shown.trailing) for value in shown.fields[field] if value.strip()
        ]
        self.warnings += [
            f'{shown.name}: {field} "{each.value}" is not on the page' for each in found if not each.spots
        ]
        values = {each.value: each.spots for each in found if each.spots}
        return Lesson(shown.locator.outline, shown.scope, values, complete=all(each.spots for each in found))

    def _keep(
        self,
        fields: dict[str, list[Learned]],
        field: str,
        selectors: list[Learned],
        shown: list[_Labelled],
        lessons: list[Lesson],
    ) -> None:
        """Adds the field, and checks its selectors against each example."""
        if selectors:
            fields[field] = selectors
        elif not any(each.fields[field] for each in shown):
            self.warnings.append(f"{field} has no value in any example, so it is left out")
        for each, lesson in zip(shown, lessons, strict=True):
            self.warnings += [f"{each.name}: {fault}" for fault in _faults(field, selectors, lesson)]


def _faults(field: str, selectors: list[Learned], lesson: Lesson) -> Iterator[str]:
    found = (run(lesson.outline.page, lesson.scope, each.xpath, each.regex) for each in selectors)
    given = dict.fromkeys(comparable(value.text) for values in found for value in values)
    yield from (f'no selector gives {field} "{value}" alone' for value in lesson.values if value not in given)
    if lesson.complete and (extra := [value for value in given if value not in lesson.values]):
        named = ", ".join(f'"{value[:60]}"' for value in extra[:_MOST_NAMED])
        yield f"{field} also gives {named}" + (" and more" if extra[_MOST_NAMED:] else "")


def _why_no_row(name: str, locator: Locator, fields: Fields) -> list[str]:
    given = [(field, value) for field, values in fields.items() for value in values if value.strip()]
    absent = [
        f'{name}: {field} "{value}" is not on the page' for field, value in given if not locator.find(value).spots
    ]
    return absent or [f"{name}: its values are not together in one row of a list"]


def _path_for_all(listings: list[tuple[TextOutline, list[Element]]]) -> str:
    """The path from one page that finds most of the rows on all."""

    def found_by(xpath: str) -> int:
        return sum(len({*rows} & {*nodes_of(each.page, each.page.root, xpath)}) for each, rows in listings)

    return max((rows_path(outline, outline.page.root, rows) for outline, rows in listings[:_MOST_NAMED]), key=found_by)


def _is_by_position(selector: Learned) -> bool:
    return "::" not in selector.xpath and bool(_POSITION.search(selector.xpath))


def _has_id(fields: dict[str, list[Learned]]) -> bool:
    return any(field.casefold() == "id" for field in fields)
