"""Counts how often each field of each template is found, and notes those that have drifted."""

import msgspec

from pagetrail.records.model import Drift, Outcome
from pagetrail.storage.sqlite import Database, scalar


def replace_outcomes(views: Database, version: int, time: int, outcomes: list[Outcome]) -> None:
    """Notes which fields a page version gave. A row that already says so is left alone."""
    found = {
        (outcome.file, outcome.template, name): name in outcome.found
        for outcome in outcomes
        if outcome.matched
        for name in (*outcome.found, *outcome.missing)
    }
    query = """
        SELECT file, template, name, number, field_outcomes.found AND time = ? FROM field_outcomes
            JOIN fields ON number = field WHERE page = ?"""
    for file, template, name, number, was_found in views.execute(query, [time, version]).fetchall():
        if was_found and found.get((file, template, name)):
            del found[file, template, name]
        else:
            views.execute("DELETE FROM field_outcomes WHERE page = ? AND field = ?", [version, number])
    for field, is_found in found.items():
        views.execute("INSERT OR IGNORE INTO fields (file, template, name) VALUES (?, ?, ?)", field)
        number = scalar(views, "SELECT number FROM fields WHERE (file, template, name) = (?, ?, ?)", *field)
        row = [version, number, is_found, time]
        views.execute("INSERT INTO field_outcomes (page, field, found, time) VALUES (?, ?, ?, ?)", row)


def replace_drifts(views: Database, version: int, time: int, drifts: list[Drift]) -> None:
    views.execute("DELETE FROM drifts WHERE page = ?", [version])
    rows = [(version, drift.key, time, msgspec.json.encode(drift).decode()) for drift in drifts]
    views.executemany("INSERT OR REPLACE INTO drifts (page, key, time, drift) VALUES (?, ?, ?, ?)", rows)
