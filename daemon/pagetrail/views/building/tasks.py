"""Does the queue's tasks, each by the writer of its view."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from pagetrail.facts.settings import read_settings
from pagetrail.home import Home
from pagetrail.storage.faults import is_damage
from pagetrail.storage.sqlite import Database
from pagetrail.views.log.files import write_day
from pagetrail.views.log.writer import VisitViews
from pagetrail.views.pages.writer import PageViews
from pagetrail.views.progress import begin_epoch
from pagetrail.views.records.writer import join_record
from pagetrail.views.work import Task, take, waiting_page_task

_log = logging.getLogger(__name__)


class TaskRunner:
    """Runs tasks in the caller's transaction. Its writers remember what they read: make a new one if that changes."""

    def __init__(self, views: Database, home: Home) -> None:
        self._views = views
        self._home = home
        self._make_writers()

    def run(self, task: Task) -> None:
        """Takes the task off the queue and does it, or else does one that must come before it."""
        if task.kind in ("visit", "replay"):
            self._run_visit(task.number)
            return
        take(self._views, task)
        if task.kind == "erasure":
            self._end_erasure()
            return
        with self._surviving_failure(task):
            match task.kind:
                case "page":
                    self._pages.update(task.number)
                case "record":
                    join_record(self._views, task.number)
                case "day":
                    write_day(self._views, self._home, task.number)

    def _run_visit(self, visit: int) -> None:
        """A visit is told in the words of its page versions' blocks, so those are read first."""
        if page_task := waiting_page_task(self._views, visit):
            self.run(page_task)
            return
        take(self._views, Task("visit", visit))
        replay = take(self._views, Task("replay", visit))
        with self._surviving_failure(Task("replay", visit)):
            self._visits.update(visit, replay=replay)

    def _end_erasure(self) -> None:
        """Drops what outlives deleted rows here, and leaves files and journals to views/erasing/steps.py."""
        self._views.execute("INSERT INTO passage_words (passage_words) VALUES ('optimize')")
        self._views.execute("DELETE FROM graph_removals")
        begin_epoch(self._views)
        self._home.erasing.touch()

    @contextmanager
    def _surviving_failure(self, task: Task) -> Iterator[None]:
        """Undoes and notes a task that fails, so that it holds up no other. Its facts stay, for a later release."""
        self._views.execute("DELETE FROM failures WHERE kind = ? AND number = ?", task)
        self._views.execute("SAVEPOINT task")
        try:
            yield
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError | OSError) or is_damage(error):
                raise
            self._views.execute("ROLLBACK TO task")
            self._give_up(task, error)
        self._views.execute("RELEASE task")

    def _give_up(self, task: Task, error: Exception) -> None:
        self._make_writers()
        # What was built before is out of date, and may hold what has been erased since.
        if task.kind == "page":
            self._pages.remove(task.number)
        elif task.kind == "replay":
            self._visits.remove(task.number)
        failure = "INSERT OR REPLACE INTO failures (kind, number, message) VALUES (?, ?, ?)"
        self._views.execute(failure, [task.kind, task.number, type(error).__name__])
        _log.error("Could not build the views of %s %d: %r", task.kind, task.number, error)

    def _make_writers(self) -> None:
        self._pages = PageViews(self._views, self._home, read_settings(self._views).method)
        self._visits = VisitViews(self._views, self._home, self._pages)
