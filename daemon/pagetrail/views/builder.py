"""Notices what the facts have gained, and works through what that puts out of date."""

import logging
import math
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256

from pagetrail import __version__, blocks
from pagetrail.facts.settings import read_settings
from pagetrail.home import Home
from pagetrail.rdf.visits import visitors_graph
from pagetrail.storage.faults import is_damage
from pagetrail.storage.seal import discard_views
from pagetrail.storage.space import keep_reserve
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.database import last_number, last_numbers, recover_from_damage
from pagetrail.views.graphs.ontologies import write_ontology, write_vocabulary
from pagetrail.views.graphs.writer import remove_graph, write_graph
from pagetrail.views.log.files import forbid_appending, write_day
from pagetrail.views.log.writer import VisitViews
from pagetrail.views.pages.writer import PageViews
from pagetrail.views.records.writer import join_record
from pagetrail.views.search.writer import index_blocks
from pagetrail.views.work import (
    LAST,
    READ_ANEW,
    TaskKind,
    advance,
    are_empty,
    enqueue,
    enqueue_day,
    next_task,
    progress,
    take,
    tasks_waiting,
)
from pagetrail.views.writer import ViewsReplacedError, ViewsWriter

_STEP_SECONDS = 0.1
_ATTEMPTS = 3
_log = logging.getLogger(__name__)


class Builder:
    """Any process may run one: each step holds the views' lock, and is undone whole if it fails."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.writer = ViewsWriter(home)
        self.views: Database = self.writer.views
        self._data_version: int | None = None
        self._pages: PageViews
        self._visits: VisitViews
        keep_reserve(home)

    def close(self) -> None:
        self.writer.close()

    def step(self) -> bool:
        """Works for a moment, and says whether anything is left."""
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            with self.writer.transaction():
                self._notice_changes()
                while task := next_task(self.views):
                    self._do(task.kind, task.number)
                    if time.monotonic() > deadline:
                        return True
                return False
        except BaseException as error:
            self._data_version = None
            if is_damage(error):
                recover_from_damage(self.home)
                raise ViewsReplacedError from None
            raise

    def waiting(self) -> int:
        return tasks_waiting(self.views)

    def _forget_caches(self) -> None:
        self._pages = PageViews(self.views, self.home, read_settings(self.views).method)
        self._visits = VisitViews(self.views, self.home, self._pages)

    def _notice_changes(self) -> None:
        views = self.views
        # This changes only when another connection writes the views.
        if (data_version := scalar(views, "PRAGMA main.data_version")) != self._data_version:
            self._data_version = data_version
            self._forget_caches()
        if any(int(progress(views, table)) > number for table, number in last_numbers(views).items()):
            # The facts were put back from an older copy, or started again.
            discard_views(self.home)
            raise ViewsReplacedError
        if are_empty(views):
            advance(views, "epoch", secrets.token_hex(8))
            # These views never held what was erased before them.
            self._new_rows("revisions")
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
        # A revised page may have lost part of its content, so nothing that was read from it is used again.
        views.execute(f"UPDATE readings SET fingerprint = ? WHERE page IN ({revised})", [READ_ANEW, since, "page"])
        capped = f"SELECT number FROM pages WHERE kept NOTNULL AND number IN ({revised})"
        for (page,) in views.execute(capped, [since, "page"]).fetchall():
            index_blocks(views, page, [])
        enqueue(views, "page", f"SELECT owner, 2 FROM ({revised})", since, "page")
        enqueue(views, "replay", f"SELECT visit, 1 FROM snapshots WHERE page IN ({revised})", since, "page")
        unread = f"SELECT page, 2 FROM snapshots WHERE visit IN ({revised}) AND page NOT IN (SELECT page FROM readings)"
        enqueue(views, "page", unread, since, "visit")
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

    def _do(self, kind: TaskKind, number: int) -> None:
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
                self._purge()
            case "visit" | "replay":
                waiting = "SELECT page FROM snapshots JOIN work ON (kind, work.number) = ('page', page) WHERE visit = ?"
                if page := scalar(views, waiting, number):
                    self._do("page", page)
                    return
                take(views, "visit", number)
                replay = take(views, "replay", number)
                self._attempt("replay", number, lambda: self._visits.update(number, replay=replay))

    def _purge(self) -> None:
        """Drops what outlives deleted rows here, and leaves files and journals to views/erasing/steps.py."""
        self.views.execute("INSERT INTO passage_words (passage_words) VALUES ('optimize')")
        self.views.execute("DELETE FROM graph_removals")
        advance(self.views, "epoch", secrets.token_hex(8))
        self.home.erasing.touch()

    def _attempt(self, kind: TaskKind, number: int, job: Callable[[], None]) -> None:
        """One page that cannot be read must not hold up the rest. Its facts stay, for a later version to read."""
        self.views.execute("DELETE FROM failures WHERE kind = ? AND number = ?", [kind, number])
        self.views.execute("SAVEPOINT task")
        try:
            job()
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError | OSError) or is_damage(error):
                raise
            self.views.execute("ROLLBACK TO task")
            self._forget_caches()
            # What was built before is out of date, and may hold what has been erased since.
            if kind == "page":
                self._pages.remove(number)
            elif kind == "replay":
                self._visits.remove(number)
            # The error's text could quote the page, and this row would outlive erasing it.
            self.views.execute("INSERT OR REPLACE INTO failures VALUES (?, ?, ?)", [kind, number, type(error).__name__])
            _log.error("Could not build the views of %s %d: %r", kind, number, error)
        self.views.execute("RELEASE task")


def catch_up(
    home: Home, show_progress: Callable[[int], None] = lambda waiting: None, deadline: float = math.inf
) -> None:
    """Brings every view up to date, or as many as it can before `time.monotonic()` passes the deadline."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with closing(Builder(home)) as builder:
                while builder.step() and time.monotonic() < deadline:
                    show_progress(builder.waiting())
            return
        except ViewsReplacedError:
            if not attempts_left:
                raise
