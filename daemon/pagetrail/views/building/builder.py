"""Builds the views a step at a time: notices what has changed in the facts, and does the tasks that this queued."""

import math
import time
from collections.abc import Callable
from contextlib import closing

from pagetrail.home import Home
from pagetrail.storage.space import keep_reserve
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.building.changes import notice_changes
from pagetrail.views.building.tasks import TaskRunner
from pagetrail.views.database import ViewsReplacedError, recovering_from_damage
from pagetrail.views.work import next_task, tasks_waiting
from pagetrail.views.writer import ViewsWriter

_STEP_SECONDS = 0.1
_ATTEMPTS = 3


class Builder:
    """Brings the views up to date. Any process may run one: a step holds the views' lock, and is undone if it fails."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.writer = ViewsWriter(home)
        self.views: Database = self.writer.views
        self._runner: TaskRunner | None = None
        self._data_version: int | None = None
        keep_reserve(home)

    def close(self) -> None:
        self.writer.close()

    def step(self) -> bool:
        """Works for a moment, and says whether anything is left."""
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            with recovering_from_damage(self.home), self.writer.transaction():
                outdates_caches = notice_changes(self.views, self.home)
                if self._another_has_written() or outdates_caches or self._runner is None:
                    self._runner = TaskRunner(self.views, self.home)
                while task := next_task(self.views):
                    self._runner.run(task)
                    if time.monotonic() > deadline:
                        return True
                return False
        except BaseException:
            # It remembers work that has just been undone.
            self._runner = None
            raise

    def waiting(self) -> int:
        return tasks_waiting(self.views)

    def _another_has_written(self) -> bool:
        """Whether another connection has written the views since this was last asked."""
        before = self._data_version
        self._data_version = int(scalar(self.views, "PRAGMA main.data_version"))
        return self._data_version != before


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
