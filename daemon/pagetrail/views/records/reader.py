"""Reads the stored records."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec

from pagetrail.activity.attention import SEEN
from pagetrail.facts.sites import stored_sites
from pagetrail.records.model import Field, Origin
from pagetrail.records.typed.comparing import sort_key
from pagetrail.storage.sqlite import Condition, Database, all_of, column
from pagetrail.times import local_time

# For each attribute, the time and values of every change, oldest first.
History = dict[str, list[tuple[int, list[str]]]]
_PREFERRED = """(source = 'template' OR NOT EXISTS (
    SELECT 1 FROM concepts made
    WHERE (made.concept, made.site, made.source) = (records.concept, records.site, 'template')))"""
_HOLDS_TEXT = """EXISTS (
    SELECT 1 FROM json_each(fields) field, json_each(field.value, '$.values') each
    WHERE instr(folded(each.atom), :text))"""
_FIELD_VALUE = """(
    SELECT sort_key(
        json_extract(value, '$.typed[0].type'),
        coalesce(json_extract(value, '$.typed[0].value'), json_extract(value, '$.values[0]')))
    FROM json_each(fields) WHERE key = :field)"""
decode_fields = msgspec.json.Decoder(dict[str, Field]).decode
decode_history = msgspec.json.Decoder(History).decode


@dataclass
class FieldChange:
    time: datetime
    values: list[str]


@dataclass
class SeenRecord:
    """A stored record as users get it: the latest values, with when and where they were seen.

    `history` has the fields that have changed, and `origins` those that were kept or repaired.
    `typed` has the standard spelling of each value of a field with a type.
    """

    concept: str
    id: str | None
    fields: dict[str, list[str]]
    site: str
    url: str
    first_seen: datetime
    last_seen: datetime
    seen: bool
    seconds_in_view: float
    history: dict[str, list[FieldChange]]
    origins: dict[str, Origin]
    source: str
    iri: str
    typed: dict[str, list[dict[str, object] | None]]


class RecordVisit(NamedTuple):
    """A visit that loaded a record, and for how many milliseconds that was in view."""

    visit: int
    title: str
    url: str
    time: int
    in_view: int


class StoredRecord(NamedTuple):
    """`in_view` is in milliseconds, over all visits."""

    number: int
    iri: str
    site: str
    concept: str
    id: str | None
    source: str
    url: str
    first_seen: int
    last_seen: int
    in_view: int
    fields: dict[str, Field]
    history: History

    @property
    def title(self) -> str:
        named = (field for name, field in self.fields.items() if name.casefold() in ("name", "title", "headline"))
        values = (value for field in (*named, *self.fields.values()) for value in field.values)
        return next(values, f"{self.concept} {self.id or ''}")[:200]

    @property
    def repaired(self) -> list[str]:
        return [name for name, field in self.fields.items() if field.origin == "repaired"]

    def described(self) -> SeenRecord:
        return SeenRecord(
            concept=self.concept,
            id=self.id,
            fields={name: field.values for name, field in self.fields.items()},
            site=self.site,
            url=self.url,
            first_seen=local_time(self.first_seen),
            last_seen=local_time(self.last_seen),
            seen=self.in_view >= SEEN,
            seconds_in_view=self.in_view / 1000,
            history={
                name: [FieldChange(local_time(time), values) for time, values in changes]
                for name, changes in self.history.items()
                if len(changes) > 1
            },
            origins={name: field.origin for name, field in self.fields.items() if field.origin != "found"},
            source=self.source,
            iri=self.iri,
            typed={name: msgspec.to_builtins(field.typed) for name, field in self.fields.items() if field.typed},
        )


class RecordFilter(NamedTuple):
    """Unless a `source` is named, a site's own claims about a concept give way to its templates' records.

    `order` is `last_seen`, `first_seen`, `in_view`, or a field's name after a dot.
    """

    concept: str | None = None
    site: str | None = None
    since: int | None = None
    until: int | None = None
    source: str | None = None
    text: str | None = None
    iri: str | None = None
    order: str = "last_seen"
    ascending: bool = False

    def condition(self, views: Database) -> Condition:
        tests = {
            "concept = :concept": self.concept,
            "site IN (SELECT value FROM json_each(:sites))": self.site,
            "+last_seen >= :since": self.since,
            "first_seen < :until": self.until,
            "source = :source": None if self.source == "all" else self.source,
            _PREFERRED: None if self.source or self.iri else True,
            _HOLDS_TEXT: self.text,
            "iri = :iri": self.iri,
        }
        values = {**self._asdict(), "text": self.text and self.text.casefold(), "field": self.order[1:]}
        values["sites"] = self.site and json.dumps(stored_sites(views, self.site))
        views.create_function("folded", 1, lambda text: str(text).casefold(), deterministic=True)
        views.create_function("sort_key", 2, sort_key, deterministic=True)
        # A record has no time until its first snapshot has been taken in.
        return Condition(f"+last_seen AND {all_of(tests)}", values)


def select_records(views: Database, only: RecordFilter, limit: int = -1, offset: int = 0) -> Iterator[StoredRecord]:
    condition, values = only.condition(views)
    key = only.order if only.order in ("last_seen", "first_seen", "in_view") else _FIELD_VALUE
    order = f"{key} ASC NULLS LAST, number" if only.ascending else f"{key} DESC, number DESC"
    query = f"SELECT {', '.join(StoredRecord._fields)} FROM records WHERE {condition} ORDER BY {order}"
    for *columns, fields, history in views.execute(f"{query} LIMIT {limit:d} OFFSET {offset:d}", values):
        yield StoredRecord._make((*columns, decode_fields(fields), decode_history(history)))


def record_visits(views: Database, record: StoredRecord, limit: int) -> list[RecordVisit]:
    """The latest first."""
    query = """
        SELECT visit, title, url, visits.time, coalesce(in_view, 0) FROM (
            SELECT DISTINCT visit FROM sightings JOIN snapshots USING (page) WHERE record = ?
            ORDER BY visit DESC LIMIT ?
        ) JOIN visits ON number = visit JOIN visit_summaries USING (visit)
        LEFT JOIN (SELECT * FROM record_attention WHERE record = ?) USING (visit) ORDER BY visits.time DESC"""
    return list(map(RecordVisit._make, views.execute(query, [record.number, limit, record.iri])))


def concept_sites(views: Database, concept: str) -> list[str]:
    return column(views, "SELECT DISTINCT site FROM concepts WHERE concept = ?", concept)


def concept_counts(views: Database) -> dict[str, int]:
    """The most numerous first, with templates' concepts before the pages' own."""
    query = f"SELECT concept, sum(records) FROM concepts records WHERE {_PREFERRED} GROUP BY 1"
    return dict(views.execute(f"{query} ORDER BY max(source = 'template') DESC, 2 DESC, 1"))


def record_title(views: Database, iri: str) -> str:
    return next((record.title for record in select_records(views, RecordFilter(iri=iri))), "")
