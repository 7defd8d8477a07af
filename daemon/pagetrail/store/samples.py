"""Keeps what each written selector has matched. These are facts, so that rebuilt views repair the same values."""

from typing import Literal

import msgspec

from pagetrail.store.database import Database
from pagetrail.templates.learn.evidence import Evidence
from pagetrail.templates.repair.memory import Memory


class StoredEvidence(msgspec.Struct):
    """The form in which evidence lasts, here and in backups. One that names no version is of the first.

    The conversions go by the names of fields. A test fails as soon as `Evidence` and this differ in any.
    """

    path: tuple[str, ...]
    part: str = ""
    label: str = ""
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    like: tuple[str, ...] = ()
    font: str = ""
    place: int = 0
    at: int = 0
    marks: tuple[str, ...] = ()
    seen: int = 1
    version: Literal[1] = 1


# A step's key, the page's time, and what was matched.
Sample = tuple[str, int, Evidence]


def stored_form(evidence: Evidence) -> StoredEvidence:
    return msgspec.convert(evidence, StoredEvidence, from_attributes=True)


def evidence_from(stored: StoredEvidence) -> Evidence:
    return msgspec.convert(stored, Evidence, from_attributes=True)


def load_memory(facts: Database, site: str) -> Memory:
    memory = Memory()
    query = "SELECT key, time, evidence FROM samples WHERE site = ? ORDER BY time"
    for key, time, evidence in facts.execute(query, [site]):
        memory.samples[key].append((time, _decode(evidence)))
    return memory


def samples_of(facts: Database, page: int) -> list[Sample]:
    query = "SELECT key, time, evidence FROM samples WHERE page = ?"
    return [(key, time, _decode(evidence)) for key, time, evidence in facts.execute(query, [page])]


def add_samples(facts: Database, digest: str, samples: list[Sample]) -> None:
    """Nothing is added if the page has been erased since it was read."""
    rows = [(key, time, _encode(each), digest) for key, time, each in samples if each.path]
    facts.executemany("INSERT OR IGNORE INTO samples SELECT site, ?, number, ?, ? FROM pages WHERE digest = ?", rows)


def _encode(evidence: Evidence) -> str:
    return msgspec.json.encode(stored_form(evidence)).decode()


def _decode(text: str) -> Evidence:
    return evidence_from(msgspec.json.decode(text, type=StoredEvidence))
