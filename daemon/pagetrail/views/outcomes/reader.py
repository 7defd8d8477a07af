"""Each template file's state, and how its fields have fared. Reading these needs no parser."""

import json
from typing import Any, NamedTuple

from pagetrail.storage.sqlite import Database


class TemplateState(NamedTuple):
    """`host` is that of the version in force, if there is one. Problems have `line`, `severity` and `message`."""

    file: str
    host: str | None
    broken: bool
    problems: list[dict[str, Any]]


class FieldState(NamedTuple):
    """`missing_since` is when the field first found nothing after it last found something, unless it has since."""

    file: str
    template: str
    name: str
    pages: int
    found: int
    missing_since: int | None


def template_states(facts: Database) -> list[TemplateState]:
    query = """
        SELECT template_files.file, host, broken, problems
        FROM template_files LEFT JOIN template_versions ON number = version ORDER BY 1"""
    return [
        TemplateState(file, host, bool(broken), json.loads(text)) for file, host, broken, text in facts.execute(query)
    ]


def field_states(views: Database) -> list[FieldState]:
    query = """
        SELECT file, template, name, pages, found, (
            SELECT min(time) FROM field_outcomes WHERE field = number AND field_outcomes.found = 0 AND time > coalesce(
                (SELECT max(time) FROM field_outcomes WHERE field = number AND field_outcomes.found = 1), 0))
        FROM fields ORDER BY file, template, name"""
    return [FieldState._make(row) for row in views.execute(query)]


def latest_outcomes(views: Database) -> dict[str, Any] | None:
    """The address of the page that was read last, and how each of its site's templates fared there."""
    query = """
        SELECT url, outcomes FROM snapshots CROSS JOIN readings USING (page) CROSS JOIN pages ON pages.number = page
        ORDER BY snapshots.number DESC LIMIT 1"""
    if (row := views.execute(query).fetchone()) is None:
        return None
    return {"url": row[0], "templates": [{"reason": "", "missing": [], **outcome} for outcome in json.loads(row[1])]}
