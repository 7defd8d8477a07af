"""The selectors that sites have changed under, by template. Reading these needs no parser."""

from collections import defaultdict
from typing import NamedTuple

import msgspec

from pagetrail.records.model import Drift
from pagetrail.storage.sqlite import Database, scalar


class DriftSighting(NamedTuple):
    drift: Drift
    page: int
    time: int


class Redesign(NamedTuple):
    """All that has changed under one template. `sightings` are newest first."""

    file: str
    template: str
    sightings: list[DriftSighting]

    @property
    def since(self) -> int:
        return self.sightings[-1].time

    @property
    def pages(self) -> set[int]:
        return {sighting.page for sighting in self.sightings}


def current_redesigns(views: Database) -> list[Redesign]:
    """One for each template. A value that was refused for an optional field is no sign of one."""
    by_template: defaultdict[tuple[str, str], list[DriftSighting]] = defaultdict(list)
    latest = "SELECT key, drift, page, max(time) FROM drifts GROUP BY key"
    for key, stored, page, time in views.execute(latest).fetchall():
        drift = msgspec.json.decode(stored, type=Drift)
        if not _is_over(views, DriftSighting(drift, page, time)):
            by_template[drift.file, drift.template] += [
                DriftSighting(msgspec.json.decode(each, type=Drift), its_page, its_time)
                for each, its_page, its_time in views.execute(
                    "SELECT drift, page, time FROM drifts WHERE key = ?", [key]
                )
            ]
    return [
        Redesign(file, template, sorted(sightings, key=lambda each: (-each.time, each.page, each.drift.line)))
        for (file, template), sightings in sorted(by_template.items())
        if any(each.drift.state == "repaired" for each in sightings) or not _are_optional(views, sightings)
    ]


def last_found(views: Database, drift: Drift, before: int) -> int:
    """When the drift's field was last found before that time, or 0."""
    query = """
        SELECT max(time) FROM fields JOIN field_outcomes ON field = number
        WHERE (file, template, name) = (?, ?, ?) AND field_outcomes.found = 1 AND time < ?"""
    return scalar(views, query, drift.file, drift.template, drift.field, before) or 0


def _are_optional(views: Database, sightings: list[DriftSighting]) -> bool:
    """Whether each of the fields was missing on some page, and then came back."""
    query = """
        SELECT min(time) FILTER (WHERE NOT outcome.found) < max(time) FILTER (WHERE outcome.found)
        FROM fields JOIN field_outcomes outcome ON field = number WHERE (file, template, name) = (?, ?, ?)"""
    fields = {(each.drift.file, each.drift.template, each.drift.field) for each in sightings}
    return all(scalar(views, query, *field) for field in fields)


def _is_over(views: Database, latest: DriftSighting) -> bool:
    """Whether later pages give the field as they used to or, for rows, every field that this page gave."""
    query = """
        SELECT min(EXISTS (
            SELECT 1 FROM field_outcomes later WHERE field = number AND later.found = 1 AND time > :time))
        FROM fields JOIN field_outcomes here ON here.field = number AND page = :page
        WHERE (file, template) = (:file, :template) AND (name = :field OR (:field = '' AND here.found))"""
    drift = latest.drift
    values = {"file": drift.file, "template": drift.template, "field": drift.field}
    return bool(views.execute(query, values | {"page": latest.page, "time": latest.time}).fetchone()[0])
