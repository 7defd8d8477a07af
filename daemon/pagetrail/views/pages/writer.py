"""Keeps the views of each page version: its reading, records, search passages and graph."""

from functools import lru_cache, partial

from cachetools import LRUCache

from pagetrail.activity.reading import Findings, Reading
from pagetrail.activity.tallies import page_group
from pagetrail.addresses import normal_address
from pagetrail.blocks import Method
from pagetrail.facts.kept import decode_kept
from pagetrail.facts.pages import PageVersion, find_version, load_page
from pagetrail.facts.samples import commit_samples, load_memory
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.home import Home
from pagetrail.page.tree import PageTree
from pagetrail.rdf.blocks import blocks_trig
from pagetrail.rdf.pages import page_graph
from pagetrail.records.model import Extraction
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.graphs.writer import graph_path, remove_graph, write_graph, written_blocks
from pagetrail.views.outcomes.writer import replace_drifts, replace_outcomes
from pagetrail.views.pages.aliases import aliases_of, replace_claims
from pagetrail.views.pages.pipeline import find_blocks, find_passages, find_records
from pagetrail.views.pages.precedents import stored_precedents
from pagetrail.views.pages.readings import (
    EarlierReading,
    as_earlier,
    load_reading,
    remove_reading,
    save_fingerprint,
    save_reading,
)
from pagetrail.views.pages.referrals import referrals_to, replace_referrals
from pagetrail.views.records.writer import replace_sightings
from pagetrail.views.search.writer import index_blocks
from pagetrail.views.work import enqueue

_LATER_PAGES = """
    SELECT DISTINCT page, readings.time FROM fields JOIN field_outcomes ON field = number JOIN readings USING (page)
    WHERE template = ? AND field_outcomes.time > ? AND host = ?"""
_REMEMBERED_SITES = 50
# Readings stay in memory up to a weight, which is counted in blocks.
_REMEMBERED_WEIGHT = 20_000
_RECORD_WEIGHT = 5
_EMPTY_READING_WEIGHT = 10


class PageViews:
    """Writes page versions' views.

    It remembers what it reads: make a new one after the templates, the method or another writer's views change.
    """

    def __init__(self, views: Database, home: Home, method: Method) -> None:
        self._views = views
        self._home = home
        self._method: Method = method
        self._templates = TemplateHistory(views)
        self._precedents = stored_precedents(views, self._templates)
        self._memory = lru_cache(_REMEMBERED_SITES)(partial(load_memory, views))
        self._recent: LRUCache[int, Reading] = LRUCache(_REMEMBERED_WEIGHT, getsizeof=_weight)

    def update(self, number: int) -> None:
        """The pipeline: a snapshot's page version becomes records, blocks, search passages, RDF and a queued log."""
        version = find_version(self._views, number)
        if version is None:
            self.remove(number)
            return
        earlier = self._earlier_reading(number)

        if version.kept:
            reading = decode_kept(version.kept)
        else:
            tree = load_page(self._views, number)
            findings = self._find_records(tree, version)
            segmentation = earlier.blocks_for(findings) if earlier else None
            if segmentation is None:
                segmentation = find_blocks(tree, self._method, findings.extraction.labels)
                index_blocks(self._views, number, find_passages(tree, segmentation))
            reading = Reading(segmentation, findings)

        if self._store_reading(version, reading, earlier):
            self._store_records(version, reading, earlier)
            self._write_rdf(version, reading, earlier)
            self._enqueue_log(version, reading, earlier)

    def reading(self, number: int) -> Reading | None:
        """What was last read from the page version, or None if it could not be read."""
        if number not in self._recent and (reading := load_reading(self._views, number)):
            self._recent[number] = reading
        return self._recent.get(number)

    def remove(self, number: int) -> None:
        remove_reading(self._views, number)
        self._recent.pop(number, None)
        self._replace_extraction(number, "", 0, Extraction(), fresh=False)
        index_blocks(self._views, number, [])
        remove_graph(self._views, self._home, "page", number)

    def _earlier_reading(self, number: int) -> EarlierReading | None:
        reading = self.reading(number)
        return as_earlier(self._views, number, reading) if reading else None

    def _find_records(self, tree: PageTree, version: PageVersion) -> Findings:
        """Also keeps samples of what the selectors matched, by which their drift on later pages is noticed."""
        host, time = host_of(version.site), version.first_seen
        referrals = referrals_to(self._views, normal_address(version.url))
        memory = self._memory(version.site)
        memory.time = time
        library, earlier_libraries = self._templates.current(host), self._templates.earlier(host, time)
        aliases = partial(aliases_of, self._views)
        findings = find_records(tree, library, referrals, earlier_libraries, memory, aliases, self._precedents)
        if samples := memory.turn_page():
            commit_samples(self._home, version.digest, [(key, time, evidence) for key, evidence in samples.items()])
            # Pages are read newest first, so later ones may have been read without what this one shows.
            templates = {outcome.template for outcome in findings.extraction.outcomes if outcome.matched}
            for template in templates:
                enqueue(self._views, "page", self._views.execute(_LATER_PAGES, [template, time, host]).fetchall())
        return findings

    def _store_reading(self, version: PageVersion, reading: Reading, earlier: EarlierReading | None) -> bool:
        """Says whether it differs from the earlier one."""
        referrals = referrals_to(self._views, normal_address(version.url))
        fingerprint = self._templates.current(host_of(version.site)).fingerprint(version.url, referrals)
        if earlier and earlier.is_same(reading, version.first_seen):
            save_fingerprint(self._views, version.number, fingerprint)
            return False
        save_reading(self._views, version, reading, fingerprint, same_blocks=_reuses_blocks(reading, earlier))
        self._recent[version.number] = reading
        return True

    def _store_records(self, version: PageVersion, reading: Reading, earlier: EarlierReading | None) -> None:
        fresh = earlier is None and not self._is_in_the_log(version)
        extraction = reading.findings.extraction
        self._replace_extraction(version.number, version.site, version.first_seen, extraction, fresh=fresh)

    def _replace_extraction(self, number: int, site: str, time: int, extraction: Extraction, *, fresh: bool) -> None:
        replace_sightings(self._views, number, site, time, extraction.records, fresh=fresh)
        replace_outcomes(self._views, number, time, extraction.outcomes)
        replace_drifts(self._views, number, time, extraction.drifts)
        replace_referrals(self._views, self._templates, number, extraction.referrals)
        replace_claims(self._views, number, extraction.claims)

    def _write_rdf(self, version: PageVersion, reading: Reading, earlier: EarlierReading | None) -> None:
        blocks = written_blocks(self._views, self._home, version.number) if _reuses_blocks(reading, earlier) else b""
        if not blocks:
            blocks = blocks_trig(version.digest, reading.segmentation.blocks, reading.segmentation.paths)
        graph = page_graph(version.digest, version.url, version.title, version.first_seen, reading.findings.extraction)
        path = graph_path(version.site, "page", version.url, version.digest)
        write_graph(self._views, self._home, "page", version.number, path, graph, blocks)

    def _enqueue_log(self, version: PageVersion, reading: Reading, earlier: EarlierReading | None) -> None:
        """Queues the visits whose log would now read otherwise. A new visit was queued with its snapshot."""
        is_outdated = _naming(earlier.reading) != _naming(reading) if earlier else self._is_in_the_log(version)
        if is_outdated:
            visits = self._views.execute("SELECT visit, time FROM snapshots WHERE page = ?", [version.number])
            enqueue(self._views, "replay", visits)

    def _is_in_the_log(self, version: PageVersion) -> bool:
        """Even one without a reading can be, if it replaces another or could not be read before."""
        query = "SELECT 1 FROM snapshots JOIN visit_summaries USING (visit) WHERE page = ? AND number <= last_snapshot"
        return bool(scalar(self._views, query, version.number))


def _reuses_blocks(reading: Reading, earlier: EarlierReading | None) -> bool:
    return earlier is not None and reading.segmentation is earlier.reading.segmentation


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
    """No reading weighs so much that it cannot be remembered."""
    weight = len(reading.segmentation.blocks) + _RECORD_WEIGHT * len(reading.findings.extraction.records)
    return min(_EMPTY_READING_WEIGHT + weight, _REMEMBERED_WEIGHT // 2)
