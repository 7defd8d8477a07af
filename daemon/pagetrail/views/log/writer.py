"""Keeps the views of each visit: its log entries, attention, selections and graph."""

from collections.abc import Mapping
from functools import partial

from cachetools import LRUCache

from pagetrail.activity.attention import Attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.tallies import page_group, visit_tallies
from pagetrail.activity.visit_log import Seen, VisitLog
from pagetrail.facts.intake import decode_action
from pagetrail.home import Home
from pagetrail.rdf.visits import VisitGraph
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.graphs.writer import graph_path, remove_graph, write_graph
from pagetrail.views.log.files import forbid_appending
from pagetrail.views.log.reader import ENTRY_COLUMNS
from pagetrail.views.pages.writer import PageViews
from pagetrail.views.records.writer import see_records
from pagetrail.views.report.writer import replace_tallies
from pagetrail.views.search.writer import index_selections
from pagetrail.views.work import enqueue, enqueue_day

_OPEN_VISITS = 50
_UPSERT_ENTRY = f"""
    INSERT INTO entries (visit, visitor, site, {", ".join(Entry._fields)}) VALUES (?, ?, ?{", ?" * len(Entry._fields)})
    ON CONFLICT (visit, id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in Entry._fields)}"""


class VisitViews:
    """Recent visits' logs stay in memory, so that a long visit is not read again for each new action."""

    def __init__(self, views: Database, home: Home, pages: PageViews) -> None:
        self._views = views
        self._home = home
        self._pages = pages
        self._open: LRUCache[int, VisitLog] = LRUCache(_OPEN_VISITS)

    def update(self, visit: int, *, replay: bool) -> None:
        """The readings of the visit's pages must be up to date."""
        views, log = self._views, self._open.pop(visit, None)
        facts = views.execute("SELECT id, visitor, site, url, time FROM visits WHERE number = ?", [visit]).fetchone()
        if facts is None:
            self.remove(visit)
            return
        visit_id, visitor, site, url, began = facts
        summary = "SELECT title, last_time, last_action, last_snapshot FROM visit_summaries WHERE visit = ?"
        title_before, last_time, last_action, last_snapshot = views.execute(summary, [visit]).fetchone() or (
            "",
            0,
            0,
            0,
        )

        query = """
            SELECT snapshots.number, id, page, time, url, digest FROM snapshots JOIN pages ON pages.number = page
            WHERE visit = ? ORDER BY time, id"""
        snapshots = views.execute(query, [visit]).fetchall()
        for number, snapshot_id, page, time, page_url, _ in snapshots:
            if number > last_snapshot:
                see_records(views, page, page_url, time)
                replay |= log is not None and snapshot_id in log.missing_snapshots

        title = self._title(visit)
        if replay or log is None or title != log.title:
            log, last_action, last_time = VisitLog(title, partial(self._seen_in, visit), self._title_of), 0, began
        if title != title_before:
            # A later visit's first sentence names this one, and may have been written before this was stored.
            outdated = "SELECT visit, time FROM entries WHERE previous = ? AND label != ?"
            enqueue(views, "replay", views.execute(outdated, [visit_id, title]))
        new_actions = "SELECT number, message FROM actions WHERE visit = ? AND number > ? ORDER BY number"
        for number, message in views.execute(new_actions, [visit, last_action]).fetchall():
            log.add(number, action := decode_action(message))
            last_action, last_time = number, max(last_time, action.time)

        row = [visit, title, last_time, log.present, last_action, max((row[0] for row in snapshots), default=0)]
        views.execute("INSERT OR REPLACE INTO visit_summaries VALUES (?, ?, ?, ?, ?, ?)", row)
        self._store(visit, visitor, site, log.entries, log.records)
        pages = dict.fromkeys(row[2] for row in snapshots)
        seen = [(page, reading) for page in pages if (reading := self._pages.reading(page))]
        group = page_group(seen[-1][1] if seen else None)
        replace_tallies(views, visit, visitor, site, group, began, visit_tallies(log, seen))
        graph = VisitGraph(visit_id, visitor, {row[2]: row[5] for row in snapshots})
        path = graph_path(site, "visit", url, visit_id)
        write_graph(views, self._home, "visit", visit, path, graph.graph(url, began, log.entries.values(), log.records))
        self._open[visit] = log

    def remove(self, visit: int) -> None:
        self._store(visit, "", "", {}, {})
        self._views.execute("DELETE FROM tallies WHERE visit = ?", [visit])
        self._views.execute("DELETE FROM visit_summaries WHERE visit = ?", [visit])
        remove_graph(self._views, self._home, "visit", visit)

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

    def _title_of(self, visit_id: str) -> str | None:
        visit = scalar(self._views, "SELECT number FROM visits WHERE id = ?", visit_id)
        return self._title(visit) if visit else None

    def _title(self, visit: int) -> str:
        """An application often sets its title after the address changes, so the settled page's is preferred."""
        query = """
            SELECT coalesce(
                (SELECT title FROM snapshots JOIN pages ON pages.number = page
                    WHERE visit = ?1 AND title != '' ORDER BY time LIMIT 1),
                (SELECT nullif(json_extract(message, '$.title'), '') FROM actions WHERE visit = ?1 ORDER BY number),
                (SELECT url FROM visits WHERE number = ?1))"""
        return str(scalar(self._views, query, visit))
