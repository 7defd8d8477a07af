"""Keeps the views of each page version: its reading, records, search passages and graph."""

from contextlib import closing
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from pagetrail.activity.reading import Reading
from pagetrail.activity.tallies import page_group
from pagetrail.addresses import normal_address
from pagetrail.blocks import Method, block_texts
from pagetrail.facts.database import open_facts
from pagetrail.facts.kept import decode_kept
from pagetrail.facts.pages import load_page
from pagetrail.facts.samples import add_samples, load_memory
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.home import Home
from pagetrail.rdf.blocks import blocks_trig
from pagetrail.rdf.pages import page_graph
from pagetrail.records.model import Extraction, Referral
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.views.graphs.writer import graph_path, remove_graph, write_graph, written_blocks
from pagetrail.views.outcomes.writer import replace_drifts, replace_outcomes
from pagetrail.views.pages.pipeline import find_blocks, find_records
from pagetrail.views.pages.readings import freeze, load_reading
from pagetrail.views.records.writer import replace_sightings
from pagetrail.views.search.writer import index_blocks
from pagetrail.views.work import READ_ANEW, enqueue

_REMEMBERED_BLOCKS = 20_000
_TAKEN_IN = "SELECT 1 FROM snapshots JOIN visit_summaries USING (visit) WHERE page = ? AND number <= last_snapshot"


class _Version(NamedTuple):
    number: int
    digest: str
    site: str
    url: str
    title: str
    kept: bytes | None
    time: int


class PageViews:
    """It remembers what it reads: make a new one after the templates, the method or another writer's views change."""

    def __init__(self, views: Database, home: Home, method: Method) -> None:
        self._views = views
        self._home = home
        self._method: Method = method
        self.templates = TemplateHistory(views)
        self._memory = lru_cache(maxsize=50)(partial(load_memory, views))
        self._recent: LRUCache[int, Reading] = LRUCache(_REMEMBERED_BLOCKS, getsizeof=_weight)

    def reading(self, page: int) -> Reading | None:
        """Up to date, or None if the page could not be read."""
        if page not in self._recent and (reading := load_reading(self._views, page)):
            self._recent[page] = reading
        return self._recent.get(page)

    def update(self, page: int) -> None:
        """A page version becomes blocks and records, and from those come its search passages and RDF."""
        views, version = self._views, self._version(page)
        if version is None:
            self.remove(page)
            return
        stored = views.execute("SELECT fingerprint, time, segmentation FROM readings WHERE page = ?", [page]).fetchone()
        before, host, address = self.reading(page), host_of(version.site), normal_address(version.url)
        library, referrals = self.templates.current(host), self._referrals(address)

        if version.kept:
            reading = decode_kept(version.kept)
        else:
            parsed, memory = load_page(views, page), self._memory(version.site)
            memory.time = version.time
            findings = find_records(parsed, library, referrals, self.templates.earlier(host, version.time), memory)
            if samples := memory.turn_page():
                with closing(open_facts(self._home)) as facts, transaction(facts):
                    add_samples(facts, version.digest, [(key, version.time, each) for key, each in samples.items()])
            labels = findings.extraction.labels
            if before and stored[0] != READ_ANEW and before.findings.extraction.labels == labels:
                reading = Reading(before.segmentation, findings)
            else:
                reading = Reading(find_blocks(parsed, self._method, labels), findings)
                blocks = reading.segmentation.blocks
                index_blocks(
                    views, page, zip((block.name for block in blocks), block_texts(parsed, blocks), strict=True)
                )

        fingerprint = library.fingerprint(version.url, referrals)
        if before == reading and stored[1] == version.time and stored[0] != READ_ANEW:
            views.execute("UPDATE readings SET fingerprint = ? WHERE page = ?", [fingerprint, page])
            return
        outcomes = msgspec.json.encode(reading.findings.extraction.outcomes).decode()
        same_blocks = before is not None and before.segmentation is reading.segmentation
        blocks_part = stored[2] if same_blocks else freeze(reading.segmentation)
        row = [page, host, address, version.time, fingerprint, outcomes, freeze(reading.findings), blocks_part]
        views.execute("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        self._recent[page] = reading
        # A page that replaces another, or that could not be read before, is in visits that were taken in without it.
        is_late = before is None and bool(scalar(views, _TAKEN_IN, page))
        extraction = reading.findings.extraction
        self._store_extraction(page, version.site, version.time, extraction, fresh=before is None and not is_late)
        self._write_graph(version, reading, same_blocks=same_blocks)
        if is_late or (before and _naming(before) != _naming(reading)):
            enqueue(views, "replay", "SELECT visit, time FROM snapshots WHERE page = ?", page)

    def enqueue_affected(self, column: str, value: str) -> None:
        """Queues the pages of a `host` or an `address` on which the templates could now find something else."""
        views = self._views
        query = f"""
            SELECT page, host, address, url, fingerprint, time FROM readings JOIN pages ON number = page
            WHERE {column} = ? AND kept ISNULL"""
        referred = bool(scalar(views, "SELECT 1 FROM referrals LIMIT 1"))
        for page, host, address, url, fingerprint, time in views.execute(query, [value]).fetchall():
            if (
                self.templates.current(host).fingerprint(url, self._referrals(address) if referred else [])
                != fingerprint
            ):
                enqueue(views, "page", "SELECT ?, ?", page, time)

    def _version(self, page: int) -> _Version | None:
        query = """
            SELECT number, digest, site, url, title, kept, (SELECT min(time) FROM snapshots WHERE page = ?1)
            FROM pages WHERE number = ?1"""
        row = self._views.execute(query, [page]).fetchone()
        return _Version(*row) if row else None

    def remove(self, page: int) -> None:
        self._views.execute("DELETE FROM readings WHERE page = ?", [page])
        self._recent.pop(page, None)
        self._store_extraction(page, "", 0, Extraction(), fresh=False)
        index_blocks(self._views, page, [])
        remove_graph(self._views, self._home, "page", page)

    def _store_extraction(self, page: int, site: str, time: int, extraction: Extraction, *, fresh: bool) -> None:
        replace_sightings(self._views, page, site, time, extraction.records, fresh=fresh)
        replace_outcomes(self._views, page, time, extraction.outcomes)
        replace_drifts(self._views, page, time, extraction.drifts)
        self._replace_referrals(page, extraction.referrals)

    def _referrals(self, address: str) -> list[Referral]:
        rows = self._views.execute("SELECT DISTINCT referral FROM referrals WHERE address = ? ORDER BY 1", [address])
        return [msgspec.msgpack.decode(referral, type=Referral) for (referral,) in rows]

    def _replace_referrals(self, page: int, referrals: list[Referral]) -> None:
        views = self._views
        before = set(views.execute("DELETE FROM referrals WHERE page = ? RETURNING address, referral", [page]))
        after = {(referral.address, msgspec.msgpack.encode(referral)) for referral in referrals}
        views.executemany("INSERT INTO referrals VALUES (?, ?, ?)", [(*referral, page) for referral in after])
        for address in {address for address, _ in before ^ after}:
            self.enqueue_affected("address", address)

    def _write_graph(self, version: _Version, reading: Reading, *, same_blocks: bool) -> None:
        number, digest, site, url, title, _, time = version
        blocks = written_blocks(self._views, self._home, number) if same_blocks else b""
        blocks = blocks or blocks_trig(digest, reading.segmentation.blocks, reading.segmentation.paths)
        graph = page_graph(digest, url, title, time, reading.findings.extraction)
        write_graph(self._views, self._home, "page", number, graph_path(site, "page", url, digest), graph, blocks)


def _naming(reading: Reading) -> object:
    """The part of a reading on which the log depends."""
    findings = reading.findings
    return (
        reading.segmentation,
        page_group(reading),
        findings.regions,
        [(record.iri, record.source) for record in findings.extraction.records],
    )


def _weight(reading: Reading) -> int:
    size = len(reading.segmentation.blocks) + 5 * len(reading.findings.extraction.records)
    return min(size + 10, _REMEMBERED_BLOCKS // 2)
