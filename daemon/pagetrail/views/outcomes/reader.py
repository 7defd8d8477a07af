"""Each template file's state, and how its fields have fared. Reading these needs no parser."""

import json

import msgspec
from msgspec import UNSET, Struct, UnsetType

from pagetrail.records.model import Outcome, Problem
from pagetrail.storage.sqlite import Database


class TemplateState(Struct):
    """A file in the template folder. `host` is that of its version in force, if there is one."""

    file: str
    host: str | None
    broken: bool
    problems: list[Problem]


class FieldState(Struct):
    """On how many page versions a field was looked for and found, and since when it has found nothing."""

    file: str
    template: str
    name: str
    pages: int
    found: int
    missing_since: int | None


class LatestOutcome(Struct, kw_only=True):
    """An Outcome as `status` gives it, where `reason` and `missing` are there even if they are empty."""

    reason: str = ""
    missing: list[str] = []
    template: str
    file: str
    matched: bool
    found: list[str] | UnsetType = UNSET

    def in_words(self) -> str:
        return Outcome(self.template, self.file, self.matched, self.reason, missing=self.missing).in_words()


class LatestPage(Struct):
    """The page that was read last, and how each of its site's templates fared there."""

    url: str
    templates: list[LatestOutcome]


def template_states(facts: Database) -> list[TemplateState]:
    query = """
        SELECT template_files.file, host, broken, problems
        FROM template_files LEFT JOIN template_versions ON number = version ORDER BY template_files.file"""
    return [
        TemplateState(file, host, bool(broken), msgspec.convert(json.loads(problems), list[Problem]))
        for file, host, broken, problems in facts.execute(query)
    ]


def field_states(views: Database) -> list[FieldState]:
    last_found = "SELECT max(time) FROM field_outcomes WHERE field = number AND field_outcomes.found = 1"
    missing_since = f"""
        SELECT min(time) FROM field_outcomes
        WHERE field = number AND field_outcomes.found = 0 AND time > coalesce(({last_found}), 0)"""
    query = f"SELECT file, template, name, pages, found, ({missing_since}) FROM fields ORDER BY file, template, name"
    return [
        FieldState(file, template, name, pages, found, since)
        for file, template, name, pages, found, since in views.execute(query)
    ]


def latest_outcomes(views: Database) -> LatestPage | None:
    query = """
        SELECT url, outcomes FROM snapshots CROSS JOIN readings USING (page) CROSS JOIN pages ON pages.number = page
        ORDER BY snapshots.number DESC LIMIT 1"""
    if (row := views.execute(query).fetchone()) is None:
        return None
    url, outcomes = row
    return LatestPage(url, msgspec.json.decode(outcomes, type=list[LatestOutcome]))
