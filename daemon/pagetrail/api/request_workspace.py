"""The data folder, as one request to the running daemon opens it."""

from pagetrail.api.notices import Notices
from pagetrail.api.workspace import Workspace
from pagetrail.home import Home
from pagetrail.storage.sqlite import Database
from pagetrail.views.database import open_views
from pagetrail.views.freshness import ViewsBehindError, fresh_views
from pagetrail.views.problems import capture_problems, storage_problems


class RequestWorkspace(Workspace):
    """Waits for the views once, however many use cases the request calls."""

    def __init__(self, home: Home, notices: Notices, patience: float) -> None:
        super().__init__(home, notices, patience)
        self._has_waited = False

    def open_views(self, *, must_be_whole: bool = False) -> Database:
        if must_be_whole or not self._has_waited:
            self._has_waited = True
            try:
                return fresh_views(self.home, seconds=self.patience)
            except ViewsBehindError as error:
                if must_be_whole:
                    raise
                self.notices.warn(f"This page may be incomplete: {error}.")
        return open_views(self.home)

    def notify_daemon(self) -> bool:
        """The daemon refreshes itself after a request that changes something."""
        return True

    def problems(self, builder_trouble: str | None) -> list[str]:
        """What is wrong with the stored data, for the top of every screen."""
        with self.views() as views:
            return [*storage_problems(views, self.home, builder_trouble), *capture_problems(views)]
