"""Keeps the views of each visit: its log entries, attention, selections and graph."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from pagetrail.activity.attention import Attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.moves import TitledAddress
from pagetrail.activity.tallies import page_group, visit_tallies
from pagetrail.activity.visit_log import Seen, VisitLog
from pagetrail.facts.intake import decode_action
from pagetrail.home import Home
from pagetrail.page.text import without_invisibles
from pagetrail.rdf.visits import VisitGraph
from pagetrail.storage.sqlite import Database, column, scalar
from pagetrail.views.graphs.writer import graph_path, remove_graph, write_graph
from pagetrail.views.log.files import forbid_appending
from pagetrail.views.log.quotations import as_seen
from pagetrail.views.log.reader import ENTRY_COLUMNS
from pagetrail.views.pages.writer import PageViews
from pagetrail.views.records.writer import see_records
from pagetrail.views.report.writer import replace_tallies
from pagetrail.views.search.writer import index_selections
from pagetrail.views.work import enqueue, enqueue_day

_OPEN_VISITS = 50
# The site's titles among so many page versions before a visit tell what its name is.
_EARLIER_VERSIONS = 200
_UPSERT_ENTRY = f"""
    INSERT INTO entries (visit, visitor, site, {", ".join(Entry._fields)}) VALUES (?, ?, ?{", ?" * len(Entry._fields)})
    ON CONFLICT (visit, id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in Entry._fields)}"""


class _Visit(NamedTuple):
    id: str
    visitor: str
    site: str
    url: str
    began: int


class _ShownSnapshot(NamedTuple):
    """A snapshot, with the number, address and digest of its page version."""

    number: int
    id: str
    time: int
    version: int
    url: str
    digest: str


class _TakenIn(NamedTuple):
    """How far a visit's facts had been read when it was last updated."""

    title: str = ""
    last_time: int = 0
    last_action: int = 0
    last_snapshot: int = 0


class VisitViews:
    """Recent visits' logs stay in memory, so that a long visit is not read again for each new action."""

    def __init__(self, views: Database, home: Home, pages: PageViews) -> None:
        self._views = views
        self._home = home
        self._pages = pages
        self._open: LRUCache[int, VisitLog] = LRUCache(_OPEN_VISITS)

    def update(self, number: int, *, replay: bool) -> None:
        """Reads the visit's new facts or, with `replay`, all. The readings of its pages must be up to date."""
        views, log = self._views, self._open.pop(number, None)
        row = views.execute("SELECT id, visitor, site, url, time FROM visits WHERE number = ?", [number]).fetchone()
        if row is None:
            self.remove(number)
            return
        visit, before, snapshots = _Visit._make(row), self._taken_in(number), self._snapshots(number)

        for snapshot in snapshots:
            if snapshot.number > before.last_snapshot:
                see_records(views, snapshot.version, snapshot.url, snapshot.time)
                replay |= log is not None and snapshot.id in log.missing_snapshots

        title = self._title(number)
        if title != before.title:
            # A later visit's first sentence names this one, and may have been written before this was stored.
            outdated = "SELECT visit, time FROM entries WHERE previous = ? AND label != ?"
            enqueue(views, "replay", views.execute(outdated, [visit.id, title]))
        has_first_snapshot = bool(snapshots) and not before.last_snapshot
        if replay or log is None or title != log.title or has_first_snapshot:
            log = VisitLog(title, self._site_titles(visit, snapshots), partial(self._seen_in, number), self._place_of)
            before = _TakenIn(title, last_time=visit.began)

        self._take_in_actions(number, log, before, max((snapshot.number for snapshot in snapshots), default=0))
        self._store(number, visit.visitor, visit.site, log.entries, log.records)
        self._store_tallies(number, visit, log, snapshots)
        self._write_rdf(number, visit, log, snapshots)
        self._open[number] = log

    def remove(self, visit: int) -> None:
        self._store(visit, "", "", {}, {})
        self._views.execute("DELETE FROM tallies WHERE visit = ?", [visit])
        self._views.execute("DELETE FROM visit_summaries WHERE visit = ?", [visit])
        remove_graph(self._views, self._home, "visit", visit)

    def _taken_in(self, visit: int) -> _TakenIn:
        query = f"SELECT {', '.join(_TakenIn._fields)} FROM visit_summaries WHERE visit = ?"
        return _TakenIn(*self._views.execute(query, [visit]).fetchone() or ())

    def _snapshots(self, visit: int) -> list[_ShownSnapshot]:
        query = """
            SELECT snapshots.number, id, time, page, url, digest FROM snapshots JOIN pages ON pages.number = page
            WHERE visit = ? ORDER BY time, id"""
        return list(map(_ShownSnapshot._make, self._views.execute(query, [visit])))

    def _take_in_actions(self, visit: int, log: VisitLog, before: _TakenIn, last_snapshot: int) -> None:
        last_action, last_time = before.last_action, before.last_time
        new_actions = "SELECT number, message FROM actions WHERE visit = ? AND number > ? ORDER BY number"
        for number, message in self._views.execute(new_actions, [visit, last_action]).fetchall():
            log.add(number, action := as_seen(decode_action(message)))
            last_action, last_time = number, max(last_time, action.time)
        row = [visit, log.title, last_time, log.present, last_action, last_snapshot]
        self._views.execute("INSERT OR REPLACE INTO visit_summaries VALUES (?, ?, ?, ?, ?, ?)", row)

    def _store_tallies(self, number: int, visit: _Visit, log: VisitLog, snapshots: list[_ShownSnapshot]) -> None:
        versions = dict.fromkeys(snapshot.version for snapshot in snapshots)
        readings = {version: reading for version in versions if (reading := self._pages.reading(version))}
        group, tallies = page_group(next(reversed(readings.values()), None)), visit_tallies(log, readings.items())
        replace_tallies(self._views, number, visit.visitor, visit.site, group, visit.began, tallies)

    def _write_rdf(self, number: int, visit: _Visit, log: VisitLog, snapshots: list[_ShownSnapshot]) -> None:
        mapping = VisitGraph(visit.id, visit.visitor, {snapshot.version: snapshot.digest for snapshot in snapshots})
        graph = mapping.graph(visit.url, visit.began, log.entries.values(), log.records)
        write_graph(
            self._views, self._home, "visit", number, graph_path(visit.site, "visit", visit.url, visit.id), graph
        )

    def _store(
        self, visit: int, visitor: str, site: str, entries: Mapping[str, Entry], records: Mapping[str, Attention]
    ) -> None:
        views = self._views
        stored = map(Entry._make, views.execute(f"SELECT {ENTRY_COLUMNS} FROM entries WHERE visit = ?", [visit]))
        before = {entry.id: entry for entry in stored}
        outdated = [entry for entry in before.values() if entries.get(entry.id) != entry]
        written = [entry for entry in entries.values() if before.get(entry.id) != entry]
        gone = [(visit, entry.id) for entry in outdated if entry.id not in entries]
        views.executemany("DELETE FROM entries WHERE visit = ? AND id = ?", gone)
        views.executemany(_UPSERT_ENTRY, [(visit, visitor, site, *entry) for entry in written])
        for day in {entry.day for entry in outdated}:
            forbid_appending(views, day)
        for day in {entry.day for entry in outdated + written}:
            enqueue_day(views, day)
        if any(entry.quote for entry in outdated + written):
            index_selections(views, visit, entries.values())

        views.execute("DELETE FROM record_attention WHERE visit = ?", [visit])
        rows = [(visit, iri, total.in_view) for iri, total in records.items() if total.in_view]
        views.executemany("INSERT INTO record_attention VALUES (?, ?, ?)", rows)

    def _seen_in(self, visit: int, snapshot_id: str) -> Seen | None:
        page = scalar(self._views, "SELECT page FROM snapshots WHERE id = ? AND visit = ?", snapshot_id, visit)
        reading = self._pages.reading(page) if page else None
        return (page, reading) if reading else None

    def _place_of(self, visit_id: str) -> TitledAddress | None:
        row = self._views.execute("SELECT number, url FROM visits WHERE id = ?", [visit_id]).fetchone()
        return TitledAddress(self._title(row[0]), row[1]) if row else None

    def _site_titles(self, visit: _Visit, snapshots: list[_ShownSnapshot]) -> set[str]:
        """Only earlier ones, so that a rebuilt log reads the same."""
        last = snapshots[0].version if snapshots else 0
        query = "SELECT title FROM pages WHERE number BETWEEN ? AND ? AND +site = ?"
        titles = column(self._views, query, last - _EARLIER_VERSIONS, last, visit.site)
        return set(map(without_invisibles, titles))

    def _title(self, visit: int) -> str:
        """An application often sets its title after the address changes, so the settled page's is preferred."""
        query = """
            SELECT coalesce(
                (SELECT title FROM snapshots JOIN pages ON pages.number = page
                    WHERE visit = ?1 AND title != '' ORDER BY time LIMIT 1),
                (SELECT nullif(json_extract(message, '$.title'), '') FROM actions WHERE visit = ?1 ORDER BY number),
                (SELECT url FROM visits WHERE number = ?1))"""
        return without_invisibles(str(scalar(self._views, query, visit)))
