"""The profile of the browser that `start --browser` opens. Its history and caches hold what was visited."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pagetrail.home import Home

_DOOMED = "clear-when-closed"


@contextmanager
def using_profile(home: Home) -> Iterator[Path]:
    with _lock(home):
        _clear_if_doomed(home)
        try:
            yield home.browser
        finally:
            _clear_if_doomed(home)


def clear_profile(home: Home) -> None:
    """At once or, if the browser is open, when it closes."""
    if home.browser.exists():
        (home.browser / _DOOMED).touch()
        with suppress(Timeout), _lock(home).acquire(timeout=0):
            _clear_if_doomed(home)


def _lock(home: Home) -> BaseFileLock:
    return FileLock(home.data / "browser.lock", mode=0o600)


def _clear_if_doomed(home: Home) -> None:
    if (home.browser / _DOOMED).exists():
        shutil.rmtree(home.browser)
