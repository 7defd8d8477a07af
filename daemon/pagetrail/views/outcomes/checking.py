"""Checks a repaired template against stored pages: each must give the values that it gives now."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from pagetrail.facts.pages import PageVersion, find_version
from pagetrail.records.model import Drift, Extraction, Field, Origin
from pagetrail.storage.sqlite import Database
from pagetrail.views.outcomes.drifts import Redesign, last_found
from pagetrail.views.outcomes.trial import TemplateTrial
from pagetrail.wording import quoted

_SHOWN_RECORDS = 3
_SHOWN_PAGES = 2
_SHOWN_HARMS = 10
_NOTHING = Field([])


class _RecordField(NamedTuple):
    iri: str
    field: str


class ValueChange(Struct):
    """A field of a record on one page, as it is stored now and as it would be. `is_new` says that the page drifted."""

    url: str
    is_new: bool
    field: str
    before: list[str]
    before_origin: Origin
    after: list[str]
    after_origin: Origin

    def in_words(self) -> str:
        before, after = _in_words(self.before, self.before_origin), _in_words(self.after, self.after_origin)
        return f"{self.field}: {before} → {after}"


class RepairCheck(Struct):
    """How many pages were tried, of those with the change and the others. It stops at the first that is harmed."""

    new_pages: int = 0
    old_pages: int = 0
    preview: list[ValueChange] = []
    harms: list[ValueChange] = []

    @property
    def refusal(self) -> str:
        if not self.harms:
            return ""
        harm = self.harms[0]
        before, after = _in_words(harm.before), _in_words(harm.after)
        return f"on {harm.url} it would change {harm.field} from {before} to {after}"


def pages_to_check(views: Database, redesign: Redesign) -> list[int]:
    """The template's stored pages, in such an order that the first few are of every kind and age."""
    query = """
        SELECT page, outcomes FROM readings JOIN pages ON pages.number = page WHERE kept ISNULL AND page IN (
            SELECT page FROM fields JOIN field_outcomes ON field = number WHERE (file, template) = (?, ?))
        ORDER BY time DESC"""
    kinds: defaultdict[tuple[bool, str], list[int]] = defaultdict(list)
    new = redesign.pages
    for page, outcomes in views.execute(query, [redesign.file, redesign.template]):
        kinds[page in new, outcomes].append(page)
    return [page for turn in zip_longest(*map(_spread, kinds.values())) for page in turn if page is not None]


def check_repair(
    views: Database, trial: TemplateTrial, redesign: Redesign, drifts: list[Drift], pages: list[int]
) -> RepairCheck:
    """`drifts` are those that the trial's file mends."""
    check, new = RepairCheck(), redesign.pages
    mended = {drift.field for drift in drifts}
    unchanged_until = max(last_found(views, drift, redesign.since) for drift in drifts)
    for version in filter(None, (find_version(views, page) for page in pages)):
        is_new = version.number in new
        check.new_pages += is_new
        check.old_pages += not is_new
        before = trial.before(version)
        changes = _changes(version, before, trial.after(version), is_new=is_new)
        harms = [change for change in changes.values() if change.before and change.before != change.after]
        gains = {place: change for place, change in changes.items() if not change.before}
        # A value is gained rightly only where the site had changed and repair missed it. Even there it must fit.
        still_has_rows = "" in mended and _has_rows(before)
        could_be_missed = is_new or (version.first_seen > unchanged_until and not still_has_rows)
        fitting = _fields(trial.doubted(version)) if gains and could_be_missed else {}
        harms += [gain for place, gain in gains.items() if fitting.get(place, _NOTHING).values != gain.after]
        if harms:
            check.harms = harms[:_SHOWN_HARMS]
            break
        if (check.new_pages if is_new else check.old_pages) <= _SHOWN_PAGES:
            check.preview += _first_records(changes, mended)
    check.preview.sort(key=lambda change: not change.is_new)
    return check


def _changes(
    version: PageVersion, before: Extraction, after: Extraction, *, is_new: bool
) -> dict[_RecordField, ValueChange]:
    """Every field that either gives."""
    old, new = _fields(before), _fields(after)
    pairs = {place: (old.get(place, _NOTHING), new.get(place, _NOTHING)) for place in old | new}
    return {
        place: ValueChange(version.url, is_new, place.field, was.values, was.origin, will_be.values, will_be.origin)
        for place, (was, will_be) in pairs.items()
    }


def _fields(extraction: Extraction) -> dict[_RecordField, Field]:
    return {
        _RecordField(record.iri, f"{record.concept}.{name}"): field
        for record in extraction.records
        if record.source == "template"
        for name, field in record.fields.items()
    }


def _has_rows(extraction: Extraction) -> bool:
    return any(record.elements for record in extraction.records if record.source == "template")


def _first_records(changes: dict[_RecordField, ValueChange], mended: set[str]) -> list[ValueChange]:
    """Their mended fields. With new rows, that is all of them."""
    affected = {place: change for place, change in changes.items() if place.field in mended or "" in mended}
    first = list(dict.fromkeys(place.iri for place in affected))[:_SHOWN_RECORDS]
    return [change for place, change in affected.items() if place.iri in first]


def _spread(pages: list[int]) -> list[int]:
    """The first, then the middle one, then those at the quarters, and so on."""
    return [pages[place] for place in sorted(range(len(pages)), key=lambda place: f"{place:032b}"[::-1])]


def _in_words(values: list[str], origin: Origin = "found") -> str:
    if not values:
        return "nothing"
    return quoted(" | ".join(values)) + ("" if origin == "found" else f" ({origin})")
