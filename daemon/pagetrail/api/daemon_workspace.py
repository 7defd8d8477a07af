"""The data folder, as the daemon's own threads open it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pagetrail.api.notices import Notices
from pagetrail.api.workspace import Workspace
from pagetrail.control import wake_builder
from pagetrail.facts.database import open_facts
from pagetrail.home import Home
from pagetrail.storage.sqlite import Database
from pagetrail.views.database import ViewsReplacedError, open_views, recovering_from_damage


class DaemonWorkspace(Workspace):
    """Answers browsers quickly: it keeps the facts open, and reads the views without waiting for the builder.

    Only one thread may use it at a time.
    """

    def __init__(self, home: Home) -> None:
        super().__init__(home, Notices())
        self._facts = open_facts(home)

    def facts(self) -> AbstractContextManager[Database]:
        return nullcontext(self._facts)

    @contextmanager
    def views(self, *, must_be_whole: bool = False) -> Iterator[Database]:
        try:
            with recovering_from_damage(self.home), super().views() as views:
                yield views
        except ViewsReplacedError:
            wake_builder(self.home)
            raise

    def open_views(self, *, must_be_whole: bool = False) -> Database:
        return open_views(self.home)

    def notify_daemon(self) -> bool:
        """The daemon refreshes itself after a change of its own."""
        return True

    def close(self) -> None:
        self._facts.close()
