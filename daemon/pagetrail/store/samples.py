"""Keeps what each written selector has matched. These are facts, so that rebuilt views repair the same values."""

from contextlib import closing

import msgspec

from pagetrail.home import Home
from pagetrail.store.database import Database, open_facts, transaction
from pagetrail.templates.learn.evidence import Evidence
from pagetrail.templates.repair.memory import Memory

_decode = msgspec.json.Decoder(Evidence).decode


def load_memory(facts: Database, site: str) -> Memory:
    memory = Memory()
    query = "SELECT key, time, evidence FROM samples WHERE site = ? ORDER BY time"
    for key, time, evidence in facts.execute(query, [site]):
        memory.samples[key].append((time, _decode(evidence)))
    return memory


def keep_samples(home: Home, page: int, time: int, samples: dict[str, Evidence]) -> None:
    rows = [(key, time, msgspec.json.encode(evidence).decode(), page) for key, evidence in samples.items()]
    with closing(open_facts(home)) as facts, transaction(facts):
        # The page may have been erased since it was read.
        facts.executemany(
            "INSERT OR IGNORE INTO samples SELECT site, ?, number, ?, ? FROM pages WHERE number = ?", rows
        )
