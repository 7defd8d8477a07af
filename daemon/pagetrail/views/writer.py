"""The way to write the views, which keeps their seal true."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from pagetrail.home import Home
from pagetrail.storage.files import size_of
from pagetrail.storage.journals import empty_journal
from pagetrail.storage.seal import (
    companion_inodes,
    is_sealed,
    remove_views,
    resealing,
    seal_lock,
    views_inode,
    views_journal,
)
from pagetrail.storage.space import free_bytes
from pagetrail.storage.sqlite import transaction
from pagetrail.views.database import ViewsReplacedError, check_views, open_views

_MOST_JOURNAL_BYTES = 4_000_000
_MOST_SHARE_OF_FREE_SPACE = 0.25


class ViewsWriter:
    """A connection that writes the views. It must be closed, since SQLite writes the file as its last one closes."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.views = open_views(home, "rw")
        self._inode, self._companions = views_inode(home), companion_inodes(home)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the views' lock. Raises ViewsReplacedError if the file is no longer the one that was opened."""
        check_views(self.home)
        if companion_inodes(self.home) != self._companions:
            # This connection no longer shares a lock with the others, so the file cannot be trusted.
            with seal_lock(self.home):
                if views_inode(self.home) == self._inode:
                    remove_views(self.home)
        if views_inode(self.home) != self._inode:
            raise ViewsReplacedError
        with transaction(self.views):
            yield
        # A checkpoint needs as much room again, so on a tight disk it comes early.
        if size_of(views_journal(self.home)) > min(
            _MOST_JOURNAL_BYTES, free_bytes(self.home) * _MOST_SHARE_OF_FREE_SPACE
        ):
            with self._writing_the_file():
                self.views.execute("PRAGMA main.wal_checkpoint(PASSIVE)")

    def empty_journal(self) -> bool:
        with self._writing_the_file():
            return empty_journal(self.views)

    def close(self) -> None:
        with self._writing_the_file():
            self.views.close()

    @contextmanager
    def _writing_the_file(self) -> Iterator[None]:
        with seal_lock(self.home):
            is_sound = is_sealed(self.home) and views_inode(self.home) == self._inode
            with resealing(self.home) if is_sound else nullcontext():
                yield
