"""Notices at once when anything but Pagetrail has written to views.sqlite.

SQLite has no checksums, and reading the whole file would slow every command. But it writes that file only
in checkpoints, and each of Pagetrail's checkpoints ends by noting the file's stamp. That note is the seal.
"""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pagetrail.home import Home
from pagetrail.storage.locks import holding


class Stamp(NamedTuple):
    """What the file system says of a file. `written` is when its content changed, and `changed` when anything did."""

    inode: int
    size: int
    written: int
    changed: int


def _views_stamp(home: Home) -> Stamp | None:
    try:
        status = home.views.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def views_inode(home: Home) -> int | None:
    """The file's identity, by which one who has it open can tell that it was replaced."""
    stamp = _views_stamp(home)
    return stamp.inode if stamp else None


def is_sealed(home: Home) -> bool:
    stamp = _views_stamp(home)
    return stamp is not None and stamp == _sealed_stamp(home)


def was_overwritten(home: Home) -> bool:
    """Whether another program surely wrote the file. In a copy, or after a crash in a checkpoint, that is unknown."""
    stamp, sealed = _views_stamp(home), _sealed_stamp(home)
    if stamp is None or sealed is None or stamp.inode != sealed.inode:
        return False
    return (stamp.size, stamp.written) != (sealed.size, sealed.written)


def seal_lock(home: Home) -> AbstractContextManager[None]:
    """Held to write, check or replace the file. Never wait for the views' own lock while holding it."""
    return holding(home, "views")


@contextmanager
def resealing(home: Home) -> Iterator[None]:
    """Breaks the seal for a write to a file that is known to be sound, and renews it. The caller holds `seal_lock`."""
    with suppress(OSError), home.views_seal.open("wb") as seal:
        os.fsync(seal.fileno())
    yield
    # Without a seal the file is only read through before it is trusted.
    with suppress(OSError):
        home.views_seal.write_text(json.dumps(_views_stamp(home)), encoding="utf-8")


def discard_views(home: Home) -> None:
    with seal_lock(home):
        remove_views(home)


def remove_views(home: Home) -> None:
    """Deletes the views' database. The caller holds `seal_lock`."""
    for path in (home.views, views_journal(home)):
        # A process that still has it open would otherwise keep its space, and go on reading it.
        with suppress(FileNotFoundError):
            os.truncate(path, 0)
    for path in (home.views_seal, *_companions(home), home.views):
        path.unlink(missing_ok=True)


def views_journal(home: Home) -> Path:
    return Path(f"{home.views}-wal")


def companion_inodes(home: Home) -> list[int]:
    """The identities of the journal and shared memory. Processes with different ones miss each other's writes."""
    with suppress(FileNotFoundError):
        return [path.stat().st_ino for path in _companions(home)]
    return []


def _companions(home: Home) -> list[Path]:
    return [views_journal(home), Path(f"{home.views}-shm")]


def _sealed_stamp(home: Home) -> Stamp | None:
    try:
        return Stamp(*json.loads(home.views_seal.read_bytes()))
    except OSError, ValueError, TypeError:
        return None
