"""A data folder, as the use cases open it."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from pagetrail.api.notices import Notices
from pagetrail.api.template_folder import notice_templates
from pagetrail.control import ask_daemon, notify_daemon
from pagetrail.facts.database import open_facts
from pagetrail.home import Home
from pagetrail.storage.space import with_room
from pagetrail.storage.sqlite import Database
from pagetrail.views.database import open_views
from pagetrail.views.erasing.unfinished import resume_erasing
from pagetrail.views.freshness import ViewsBehindError, fresh_views
from pagetrail.views.problems import unread_problem
lazy from pagetrail.views.building.builder import catch_up


class Workspace:
    """It holds no connection between uses, so any thread may use it. A reader waits `patience` seconds for views."""

    def __init__(self, home: Home, notices: Notices, patience: float = math.inf) -> None:
        self.home = home
        self.notices = notices
        self.patience = patience

    @classmethod
    def default(cls, notices: Notices) -> Workspace:
        """The user's data or, while only the demo runs, the demo's."""
        own = cls(Home.default(), notices)
        own.finish_erasing()
        if ask_daemon(own.home.demo) and not ask_daemon(own.home):
            notices.warn("the demo is running, so this is the demo's data.")
            return cls(own.home.demo, notices)
        return own

    def facts(self) -> AbstractContextManager[Database]:
        return closing(open_facts(self.home))

    @contextmanager
    def views(self, *, must_be_whole: bool = False) -> Iterator[Database]:
        """The views as they stand at one moment, mended and up to date.

        If they cannot be brought up to date, that is a warning or, with `must_be_whole`, an error.
        """
        with closing(self.open_views(must_be_whole=must_be_whole)) as views:
            views.execute("BEGIN")
            yield views

    def open_views(self, *, must_be_whole: bool = False) -> Database:
        """For a reader that follows the views as they change, and closes them itself."""
        try:
            views = self.updated_views(self.patience)
        except ViewsBehindError as error:
            if must_be_whole:
                raise
            self.notices.warn(f"this answer may be incomplete: {error}.")
            views = open_views(self.home)
        if unread := unread_problem(views):
            self.notices.warn(f"this answer may be incomplete: {unread}")
        return views

    def require_whole_views(self) -> None:
        """Brings them up to date, or fails: for an answer that could not say that it is incomplete."""
        self.open_views(must_be_whole=True).close()

    def updated_views(self, seconds: float) -> Database:
        home = self.home
        with_room(home, lambda: notice_templates(home))
        with self.task_progress() as show:
            views = fresh_views(home, show, seconds)
            if not home.erasing.exists():
                return views
            # Building came upon an erasure, or another process is at one.
            views.close()
            self.finish_erasing()
            return fresh_views(home, show, seconds)

    def facts_changed(self) -> None:
        """Call after changing the facts, so that the views and the browsers follow."""
        if not self.notify_daemon():
            self.build_views()

    def notify_daemon(self) -> bool:
        """Enough after a change that browsers must follow, and the views need not. False if no daemon is running."""
        return notify_daemon(self.home) is not None

    def build_views(self) -> None:
        with self.task_progress() as show:
            catch_up(self.home, show)
        self.finish_erasing()

    def finish_erasing(self) -> None:
        with self.task_progress() as show:
            failure = resume_erasing(self.home, show)
        if failure:
            self.notices.warn(failure)

    @contextmanager
    def task_progress(self) -> Iterator[Callable[[int], None]]:
        with self.notices.progress() as show:
            yield lambda waiting: show(f"Bringing stored visits up to date: {waiting:,} tasks to go")
