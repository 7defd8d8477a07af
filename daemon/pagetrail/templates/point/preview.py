"""What the picker shows: the result of applying the very file that would be saved."""

from typing import get_args

from pagetrail.addresses import normal_address
from pagetrail.page.language import language_of
from pagetrail.page.tree import PageTree
from pagetrail.protocol.tools import CoveredPage, FieldPreview, Mark, Offer, Pick, Pointing, Preview
from pagetrail.records.model import Field, Record, ValueType
from pagetrail.records.names import name_key
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.apply.prices import as_drawn
from pagetrail.templates.learn.sources import source_of, sources_of
from pagetrail.templates.point.coverage import folders_of, nearest_first
from pagetrail.templates.point.pointed import PointedTemplate, StoredPages
from pagetrail.templates.point.trial import Trial

_SHOWN_RECORDS = 50
_SHOWN_CHARACTERS = 120
_SHOWN_PAGES = 15
_MOST_EXAMPLES = 12


class Previewer:
    """`shown` is the page as it is now, which may be later than the one that was pointed at."""

    def __init__(self, template: PointedTemplate, shown: PageTree) -> None:
        self._template, self._shown = template, shown
        self._library, self._site = template.files.with_file(template.file, template.content)
        self._plan = self._site.plans[name_key(template.name)]
        self._records = extract(shown, self._library, use=template.name).records
        self._trial = Trial(shown, self._site, self._plan)

    def preview(self, pointing: Pointing, stored: StoredPages) -> Preview:
        template, saved, partner = self._template, self._template.saved, self._template.partner
        named = list(zip(template.picks, template.fields, strict=True))
        rows = ([_cell(record, field) for field in template.fields] for record in self._records[:_SHOWN_RECORDS])
        covered = {url: self._plan in self._site.match(url).plans for url in stored}
        joins = partner if partner and name_key(partner.concept) == name_key(template.concept) else None
        return Preview(
            picks=template.picks,
            marks=[Mark(pick.name, level=0, elements=self._lit(field)) for pick, field in named],
            in_rows=template.has_rows,
            records=len(self._records),
            table=[row for row in rows if any(row)],
            patterns=self._site.patterns.get(self._plan, []),
            fields=[self._field(pick, field) for pick, field in named],
            types=["text", *get_args(ValueType)],
            concept=template.concept,
            template=saved.plan.name if saved else "",
            version=saved.version if saved else "",
            templates=[plan.name for plan in template.files.plans],
            is_changed=template.content != template.files.contents.get(template.file),
            joins=joins.template if joins else "",
            names=joins.names if joins else [],
            broken=template.files.broken,
            folders=folders_of(self._shown.url),
            misses_page=self._plan in self._site.patterns and self._plan not in self._site.match(self._shown.url).plans,
            stored=len(covered),
            covered=sum(covered.values()),
            pages=self._pages(pointing, stored, covered),
        )

    def _found(self, field: str) -> list[Field]:
        return [found for record in self._records if (found := _field_of(record, field))]

    def _lit(self, field: str) -> list[int]:
        """An id is no field of a record, so only its selector can say where it stands."""
        lit = [number for found in self._found(field) for number in found.elements]
        return lit or self._trial.numbers(self._trial.values(field))

    def _field(self, pick: Pick, field: str) -> FieldPreview:
        outline, first = self._template.outline, self._trial.first_values(field)
        element = outline.page.elements[pick.elements[0]] if pick.elements else None
        source = pick.source
        if element is None and first and self._shown is outline.page:
            element, source = holder(first[0].node), source_of(outline, first[0].node)
        sources = {} if element is None else sources_of(outline, element)
        offers = {name: _as_shown(outline.page, node) for name, node in sources.items()}
        if first and not pick.elements:
            offers[source] = next((found.values[0] for found in self._found(field)), first[0].text)
        slots = (slot for slot in self._site.slots() if name_key(slot.name) == name_key(field))
        typed = [
            pair for found in self._found(field) if found.typed for pair in zip(found.values, found.typed, strict=True)
        ]
        return FieldPreview(
            offers=[Offer(name, text[:_SHOWN_CHARACTERS]) for name, text in offers.items()],
            source=source,
            type=next((slot.attribute.type for slot in slots), None) or "text",
            examples=self._trial.numbers(first)[:_MOST_EXAMPLES],
            untyped=next((text[:_SHOWN_CHARACTERS] for text, value in typed if value is None), ""),
            keeps_rejected=self._shown is outline.page and not set(pick.rejected).isdisjoint(self._lit(field)),
        )

    def _pages(self, pointing: Pointing, stored: StoredPages, covered: dict[str, bool]) -> list[CoveredPage]:
        """The nearest that are covered, the nearest that are not, and all that were ticked or unticked."""
        if not pointing.lists_pages:
            return []
        near = nearest_first(self._shown.url, list(stored))
        listed = {*pointing.coverage.added, *pointing.coverage.left_out}
        for wanted in (True, False):
            listed.update([url for url in near if covered[url] == wanted][:_SHOWN_PAGES])
        return [
            CoveredPage(url, covered[url], self._count(url, stored) if covered[url] else 0)
            for url in near
            if url in listed
        ]

    def _count(self, url: str, stored: StoredPages) -> int:
        page = self._shown if normal_address(url) == normal_address(self._shown.url) else stored[url]()
        # A template that is asked for by name is applied even to a page of another kind.
        name = self._template.name
        applies = any(each.matched and each.template == name for each in extract(page, self._library).outcomes)
        return len(extract(page, self._library, use=name).records) if applies else 0


def _as_shown(page: PageTree, node: Node) -> str:
    values = read_values(page, [node])
    return (as_drawn(page, values, None, language_of(page, holder(node))) or values)[0].text


def _field_of(record: Record, field: str) -> Field | None:
    named = (found for name, found in record.fields.items() if name_key(f"{record.concept}.{name}") == name_key(field))
    return next(named, None)


def _cell(record: Record, field: str) -> str:
    if found := _field_of(record, field):
        return " | ".join(found.values)[:_SHOWN_CHARACTERS]
    return (record.id or "")[:_SHOWN_CHARACTERS] if name_key(field) == name_key(f"{record.concept}.id") else ""
