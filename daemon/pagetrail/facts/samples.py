"""Keeps what each written selector has matched. These are facts, so that rebuilt views repair the same values."""

from contextlib import closing

import msgspec

from pagetrail.facts.database import open_facts
from pagetrail.home import Home
from pagetrail.protocol.evidence import StoredEvidence
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.repair.memory import Memory

# A step's key, the page's time, and what was matched.
Sample = tuple[str, int, Evidence]
_ADD = """
    INSERT OR IGNORE INTO samples (site, key, page, time, evidence)
    SELECT site, ?, number, ?, ? FROM pages WHERE digest = ?"""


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


def samples_of(facts: Database, version: int) -> list[Sample]:
    query = "SELECT key, time, evidence FROM samples WHERE page = ?"
    return [(key, time, _decode(evidence)) for key, time, evidence in facts.execute(query, [version])]


def add_samples(facts: Database, digest: str, samples: list[Sample]) -> None:
    """Adds a page version's samples in the caller's transaction, unless it has been erased since it was read."""
    facts.executemany(_ADD, _rows(digest, samples))


def commit_samples(home: Home, digest: str, samples: list[Sample]) -> None:
    """As `add_samples`, for the builder. Acknowledgements wait for this lock, so it is held for the inserts alone."""
    rows = _rows(digest, samples)
    with closing(open_facts(home)) as facts, transaction(facts):
        facts.executemany(_ADD, rows)


def _rows(digest: str, samples: list[Sample]) -> list[tuple[str, int, str, str]]:
    return [(key, time, _encode(evidence), digest) for key, time, evidence in samples if evidence.path]


def _encode(evidence: Evidence) -> str:
    return msgspec.json.encode(stored_form(evidence)).decode()


def _decode(text: str) -> Evidence:
    return evidence_from(msgspec.json.decode(text, type=StoredEvidence))
