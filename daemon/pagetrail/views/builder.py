"""Notices what the facts have gained, and works through what that puts out of date."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256

from pagetrail import __version__, blocks
from pagetrail.home import Home
from pagetrail.rdf.visits import visitors_graph
from pagetrail.store.activity_files import forbid_appending, write_day
from pagetrail.store.database import Database, last_number, open_views, scalar, transaction
from pagetrail.store.rdf_files import remove_graph, write_graph
from pagetrail.store.settings import read_settings
from pagetrail.views.mending import purge
from pagetrail.views.ontologies import write_ontology, write_vocabulary
from pagetrail.views.pages import READ_ANEW, PageViews
from pagetrail.views.records import join_record
from pagetrail.views.visits import VisitViews
from pagetrail.views.work import LAST, Kind, advance, enqueue, enqueue_day, next_task, progress, take

_STEP_SECONDS = 0.1
_log = logging.getLogger(__name__)


class Builder:
    """Any process may run one: each step holds the views' lock, and is undone whole if it fails."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.views: Database = open_views(home)
        self._data_version: int | None = None
        self._forget_caches()

    def close(self) -> None:
        self.views.close()

    def step(self) -> bool:
        """Works for a moment, and says whether anything is left."""
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            with transaction(self.views):
                self._notice_changes()
                while task := next_task(self.views):
                    self._do(task.kind, task.number)
                    if time.monotonic() > deadline:
                        return True
                return False
        except BaseException:
            self._data_version = None
            raise

    def waiting(self) -> int:
        return int(scalar(self.views, "SELECT count(*) FROM work"))

    def _forget_caches(self) -> None:
        self._pages = PageViews(self.views, self.home, read_settings(self.views).method)
        self._visits = VisitViews(self.views, self.home, self._pages)

    def _notice_changes(self) -> None:
        views = self.views
        # This changes only when another connection writes the views.
        if (data_version := scalar(views, "PRAGMA main.data_version")) != self._data_version:
            self._data_version = data_version
            self._forget_caches()
        if not progress(views, "epoch"):
            advance(views, "epoch", secrets.token_hex(8))
        if advance(views, "reader", f"{__version__} {read_settings(views).method} {blocks.VERSION}") is not None:
            self._forget_caches()
            views.execute("UPDATE readings SET fingerprint = ?", [READ_ANEW])
            enqueue(views, "page", "SELECT page, time FROM readings")
            for kind, number in views.execute("DELETE FROM failures RETURNING kind, number").fetchall():
                enqueue(views, kind, "SELECT ?, 0", number)
        if advance(views, "vocabulary", __version__) is not None:
            write_vocabulary(views, self.home)
        if (since := self._new_rows("template_versions")) is not None:
            self._forget_caches()
            hosts = views.execute("SELECT DISTINCT host FROM template_versions WHERE number > ?", [since]).fetchall()
            for (host,) in hosts:
                self._pages.enqueue_affected("host", host)
                write_ontology(views, self.home, host, self._pages.templates)
        if (since := self._new_rows("snapshots")) is not None:
            self._notice_snapshots(since)
        if (since := self._new_rows("actions")) is not None:
            enqueue(views, "visit", "SELECT visit, time FROM actions WHERE number > ?", since)
        if (since := self._new_rows("revisions")) is not None:
            self._notice_revisions(since)
        self._notice_visitors()

    def _new_rows(self, table: str) -> int | str | None:
        return advance(self.views, table, last_number(self.views, table))

    def _notice_snapshots(self, since: int | str) -> None:
        # A page is read if it is new, or if it now turns out to have been seen earlier.
        unread = """
            SELECT page, snapshots.time FROM snapshots LEFT JOIN readings USING (page)
            WHERE number > ? AND coalesce(snapshots.time < readings.time, 1)"""
        enqueue(self.views, "page", unread, since)
        enqueue(self.views, "visit", "SELECT visit, time FROM snapshots WHERE number > ?", since)

    def _notice_revisions(self, since: int | str) -> None:
        views = self.views
        self._forget_caches()
        revised = "SELECT owner FROM revisions WHERE number > ? AND kind = ?"
        enqueue(views, "page", f"SELECT owner, 2 FROM ({revised})", since, "page")
        enqueue(views, "replay", f"SELECT owner, 1 FROM ({revised})", since, "visit")
        enqueue(views, "record", f"SELECT record, 0 FROM sightings WHERE page IN ({revised})", since, "page")
        # The visit that came next quotes the title of the one erased.
        orphaned = "SELECT visit, 1 FROM entries WHERE previous NOTNULL AND previous NOT IN (SELECT id FROM visits)"
        enqueue(views, "replay", f"{orphaned} AND label != ''")
        enqueue(views, "purge", "SELECT 0, ?", LAST)

    def _notice_visitors(self) -> None:
        views = self.views
        names = dict(views.execute("SELECT id, name FROM visitors ORDER BY id"))
        if advance(views, "visitors", sha256(repr(names).encode()).hexdigest()) is None:
            return
        written = dict(views.execute("DELETE FROM visitor_names RETURNING id, name"))
        views.executemany("INSERT INTO visitor_names VALUES (?, ?)", names.items())
        if any(names.get(visitor, name) != name for visitor, name in written.items()):
            for (day,) in views.execute("SELECT day FROM days").fetchall():
                forbid_appending(views, day)
                enqueue_day(views, day)
        if names:
            write_graph(views, self.home, "visitors", "", "visitors.trig", visitors_graph(names))
        else:
            remove_graph(views, self.home, "visitors", "")

    def _do(self, kind: Kind, number: int) -> None:
        views = self.views
        match kind:
            case "page":
                take(views, kind, number)
                self._attempt(kind, number, lambda: self._pages.update(number))
            case "record":
                take(views, kind, number)
                self._attempt(kind, number, lambda: join_record(views, number))
            case "day":
                take(views, kind, number)
                self._attempt(kind, number, lambda: write_day(views, self.home, number))
            case "purge":
                take(views, kind, number)
                purge(views, self.home)
            case "visit" | "replay":
                waiting = "SELECT page FROM snapshots JOIN work ON (kind, work.number) = ('page', page) WHERE visit = ?"
                if page := scalar(views, waiting, number):
                    self._do("page", page)
                    return
                take(views, "visit", number)
                replay = take(views, "replay", number)
                self._attempt("replay", number, lambda: self._visits.update(number, replay=replay))

    def _attempt(self, kind: Kind, number: int, job: Callable[[], None]) -> None:
        """One page that cannot be read must not hold up the rest. Its facts stay, for a later version to read."""
        self.views.execute("SAVEPOINT task")
        try:
            job()
        except (sqlite3.OperationalError, OSError):
            raise
        except Exception as error:
            self.views.execute("ROLLBACK TO task")
            self._forget_caches()
            # The error's text could quote the page, and this row would outlive erasing it.
            self.views.execute("INSERT OR REPLACE INTO failures VALUES (?, ?, ?)", [kind, number, type(error).__name__])
            _log.error("Could not build the views of %s %d: %r", kind, number, error)
        self.views.execute("RELEASE task")


def catch_up(home: Home, show_progress: Callable[[int], None] = lambda waiting: None) -> None:
    """Brings every view up to date."""
    with closing(Builder(home)) as builder:
        while builder.step():
            show_progress(builder.waiting())
