"""Reads the stored records."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from pagetrail.activity.attention import SEEN
from pagetrail.facts.sites import stored_sites
from pagetrail.records.model import Field
from pagetrail.storage.sqlite import Database
from pagetrail.times import iso_time

# For each attribute, the time and values of every change, oldest first.
History = dict[str, list[tuple[int, list[str]]]]
_PREFERRED = """(source = 'template' OR NOT EXISTS (
    SELECT 1 FROM concepts made
    WHERE (made.concept, made.site, made.source) = (records.concept, records.site, 'template')))"""
_HOLDS_TEXT = """EXISTS (
    SELECT 1 FROM json_each(fields) field, json_each(field.value, '$.values') each
    WHERE instr(folded(each.atom), :text))"""
# Typed numbers and bare ones sort by size, and all else as text.
_FIELD_VALUE = """(
    SELECT iif(text GLOB '*[^0-9.-]*' OR text GLOB '?*-*', folded(text), CAST(text AS REAL)) FROM (
        SELECT coalesce(json_extract(value, '$.typed[0].value'), json_extract(value, '$.values[0]')) AS text
        FROM json_each(fields) WHERE key = :field))"""
decode_fields = msgspec.json.Decoder(dict[str, Field]).decode
decode_history = msgspec.json.Decoder(History).decode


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

    def as_json(self) -> dict[str, Any]:
        return {
            "concept": self.concept,
            "id": self.id,
            "fields": {name: field.values for name, field in self.fields.items()},
            "site": self.site,
            "url": self.url,
            "first_seen": iso_time(self.first_seen),
            "last_seen": iso_time(self.last_seen),
            "seen": self.in_view >= SEEN,
            "seconds_in_view": self.in_view / 1000,
            "history": {
                name: [{"time": iso_time(time), "values": values} for time, values in changes]
                for name, changes in self.history.items()
                if len(changes) > 1
            },
            "origins": {name: field.origin for name, field in self.fields.items() if field.origin != "found"},
            "source": self.source,
            "iri": self.iri,
        }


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

    def condition(self, views: Database) -> tuple[str, dict[str, object]]:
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
        # A record has no time until its first snapshot has been taken in.
        return " AND ".join(["+last_seen", *(test for test, value in tests.items() if value is not None)]), values


def select_records(views: Database, only: RecordFilter, limit: int = -1, offset: int = 0) -> Iterator[StoredRecord]:
    condition, values = only.condition(views)
    key = only.order if only.order in ("last_seen", "first_seen", "in_view") else _FIELD_VALUE
    order = f"{key} ASC NULLS LAST, number" if only.ascending else f"{key} DESC, number DESC"
    query = f"SELECT {', '.join(StoredRecord._fields)} FROM records WHERE {condition} ORDER BY {order}"
    for *columns, fields, history in views.execute(f"{query} LIMIT {limit:d} OFFSET {offset:d}", values):
        yield StoredRecord._make((*columns, decode_fields(fields), decode_history(history)))


def field_columns(views: Database, only: RecordFilter) -> list[tuple[str, bool, bool]]:
    """Each field's name, and whether it is ever money, and has ever changed."""
    columns: dict[str, tuple[str, bool, bool]] = {}
    for record in select_records(views, only):
        for name, field in record.fields.items():
            _, is_money, has_changed = columns.get(name, (name, False, False))
            is_money = is_money or any(typed is not None and typed.type == "money" for typed in field.typed)
            columns[name] = (name, is_money, has_changed or len(record.history[name]) > 1)
    return list(columns.values())


def concept_counts(views: Database) -> dict[str, int]:
    """The most numerous first, with templates' concepts before the pages' own."""
    query = f"SELECT concept, sum(records) FROM concepts records WHERE {_PREFERRED} GROUP BY 1"
    return dict(views.execute(f"{query} ORDER BY max(source = 'template') DESC, 2 DESC, 1"))


def record_title(views: Database, iri: str) -> str:
    return next((record.title for record in select_records(views, RecordFilter(iri=iri))), "")
