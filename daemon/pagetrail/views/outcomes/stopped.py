"""Tells the fields that have stopped from those that some pages merely lack."""

from collections.abc import Container
from math import prod
from typing import Literal, NamedTuple

from msgspec import Struct

from pagetrail.records.model import OTHER_KIND, Record
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import now
from pagetrail.views.outcomes.reader import FieldState, field_states
from pagetrail.wording import counted, relative_time
lazy from pagetrail.views.pages.readings import load_reading

# At how many addresses in a row a field must be missing. A listing has many records, so there fewer say as much.
_SEVERAL_PAGES = 3
_SEVERAL_LISTINGS = 2
# A site has a few pages of other kinds, such as About, among those that a pattern covers.
_SEVERAL_OTHER_PAGES = 4
# How seldom chance would put the pages that lack a field last: if none lacked it before, and if some did.
_UNLIKELY = 0.11
_UNLIKELY_IF_OPTIONAL = 0.001

_StoppageKind = Literal["never", "field", "rows", "pages"]
_OF_FIELD = """
    FROM fields JOIN field_outcomes outcome ON field = number JOIN readings USING (page)
    WHERE (file, template, name) = (?, ?, ?)"""


class Stoppage(Struct):
    """Fields of a template that `never` gave anything or have stopped, alone or as its `rows` or whole `pages` did."""

    file: str
    template: str
    kind: _StoppageKind
    fields: list[str]
    since: int
    pages: int

    def in_words(self) -> str:
        fields, pages = ", ".join(self.fields), counted(self.pages, "page")
        since = f"on {pages}, since {relative_time(self.since, now())}"
        trouble = {
            "never": f"has never found {fields}, on {pages}",
            "field": f"has stopped finding {fields}: nothing {since}",
            "rows": f"has stopped giving rows: none {since}",
            "pages": f"has stopped recognising its pages: no record {since}",
        }[self.kind]
        return f'{self.file}: "{self.template}" {trouble}. Point at the values again, or edit the template.'


class _Absence(NamedTuple):
    """Numbers of addresses: all that were tried, those without the field, and those since it was last found."""

    tried: int
    lacking: int
    lately: int
    had_it_before: int

    @property
    def is_first(self) -> bool:
        return self.lacking == self.lately

    @property
    def chance(self) -> float:
        """That the latest addresses would all lack the field, were they visited in any order."""
        return prod((self.lacking - step) / (self.tried - step) for step in range(self.lately))


def stoppages(views: Database, templates: Container[tuple[str, str]] | None = None) -> list[Stoppage]:
    """Those of these templates, each given as its file and name, or of all."""
    found: dict[tuple[str, str, _StoppageKind], Stoppage] = {}
    fields = [each for each in field_states(views) if templates is None or (each.file, each.template) in templates]
    for field in fields:
        if (since := field.missing_since) is None:
            continue
        absence = _absence(views, field, since)
        if kind := _kind_of(views, field, absence):
            fresh = Stoppage(field.file, field.template, kind, [], since, absence.lately)
            found.setdefault((field.file, field.template, kind), fresh).fields.append(field.name)
    in_use = dict.fromkeys((field.file, field.template) for field in fields)
    return [*found.values(), *filter(None, (_unrecognised(views, *template) for template in in_use))]


def _unrecognised(views: Database, file: str, template: str) -> Stoppage | None:
    """After a thorough redesign the template takes its pages for ones of another kind, so no field is missed."""
    query = """
        WITH own AS (SELECT number FROM fields WHERE (file, template) = (:file, :template))
        SELECT min(time), EXISTS (
            SELECT 1 FROM readings former JOIN field_outcomes USING (page)
            WHERE former.address = readings.address AND found = 1 AND field IN own)
        FROM readings, json_each(outcomes)
        WHERE host = (
                SELECT host FROM template_files f JOIN template_versions ON number = version WHERE f.file = :file)
            AND time > (
                SELECT max((SELECT max(time) FROM field_outcomes WHERE field = number AND found = 1)) FROM own)
            AND instr(outcomes, :reason)
            AND (json_extract(value, '$.template'), json_extract(value, '$.reason')) = (:template, :reason)
        GROUP BY address"""
    addresses = views.execute(query, {"file": file, "template": template, "reason": OTHER_KIND}).fetchall()
    if len(addresses) < _SEVERAL_OTHER_PAGES and not any(had_fields for _, had_fields in addresses):
        return None
    return Stoppage(file, template, "pages", [], min(time for time, _ in addresses), len(addresses))


def _absence(views: Database, field: FieldState, since: int) -> _Absence:
    """Counts addresses, since one page has many versions, of which the first may not have finished loading."""
    query = f"""
        SELECT count(*), sum(is_late OR NOT had_it), sum(is_late), sum(is_late AND had_it) FROM (
            SELECT max(outcome.time) >= ? AS is_late, max(outcome.found) AS had_it {_OF_FIELD} GROUP BY address)"""
    return _Absence(*views.execute(query, [since, field.file, field.template, field.name]).fetchone())


def _kind_of(views: Database, field: FieldState, absence: _Absence) -> _StoppageKind | None:
    is_several = absence.lately >= _SEVERAL_PAGES
    if not field.found:
        return "never" if is_several else None
    is_unlikely = absence.chance <= (_UNLIKELY if absence.is_first else _UNLIKELY_IF_OPTIONAL)
    has_stopped = is_several and (is_unlikely or absence.had_it_before >= _SEVERAL_PAGES)
    if has_stopped or absence.had_it_before or (absence.is_first and absence.lately >= _SEVERAL_LISTINGS):
        concept, _, attribute = field.name.rpartition(".")
        rows = _latest_rows(views, field, concept, found=True)
        with_field = [row for row in rows if attribute in row.fields]
        if with_field and not _latest_rows(views, field, concept, found=False):
            return "rows"
        if absence.is_first and len(with_field) == len(rows) >= _SEVERAL_PAGES:
            return "field"
    return "field" if has_stopped else None


def _latest_rows(views: Database, field: FieldState, concept: str, *, found: bool) -> list[Record]:
    """The concept's rows on the latest page that gave the field, or that did not."""
    query = f"SELECT page {_OF_FIELD} AND outcome.found = ? ORDER BY outcome.time DESC LIMIT 1"
    reading = load_reading(views, scalar(views, query, field.file, field.template, field.name, found))
    records = reading.findings.extraction.records if reading else []
    return [each for each in records if each.elements and each.source == "template" and each.concept == concept]
