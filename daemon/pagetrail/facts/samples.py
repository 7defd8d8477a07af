"""Keeps what each written selector has matched. These are facts, so that rebuilt views repair the same values."""

import msgspec

from pagetrail.protocol.evidence import StoredEvidence
from pagetrail.storage.sqlite import Database
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.repair.memory import Memory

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
