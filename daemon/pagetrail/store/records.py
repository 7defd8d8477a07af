"""Reads the stored records."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from pagetrail.activity.attention import SEEN
from pagetrail.activity.entry import local_time
from pagetrail.store.database import Database
from pagetrail.templates.records import Field

# For each attribute, the time and values of every change, oldest first.
History = dict[str, list[tuple[int, list[str]]]]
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


def select_records(
    views: Database, condition: str = "1", values: tuple[object, ...] = (), order: str = "last_seen DESC"
) -> Iterator[StoredRecord]:
    # A record has no time until its first snapshot has been taken in.
    query = f"SELECT {', '.join(StoredRecord._fields)} FROM records WHERE +last_seen AND {condition} ORDER BY {order}"
    for *columns, fields, history in views.execute(query, values):
        yield StoredRecord._make((*columns, decode_fields(fields), decode_history(history)))


def iso_time(time: int) -> str:
    return local_time(time).isoformat(timespec="seconds")
