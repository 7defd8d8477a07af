"""Locks by which Pagetrail's processes take turns. One that is killed lets go of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from filelock import FileLock, Timeout

from pagetrail.home import Home

_WAIT_SECONDS = 0.5
_POLL_SECONDS = 0.01


@contextmanager
def holding(home: Home, name: str, while_waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    # It takes a while to import, and most commands need no lock.
    lock = FileLock(home.data / f"{name}.lock", _WAIT_SECONDS, mode=0o600)
    while not lock.is_locked:
        try:
            lock.acquire(poll_interval=_POLL_SECONDS)
        except Timeout:
            while_waiting()
    try:
        yield
    finally:
        lock.release()
