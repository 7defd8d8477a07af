"""The profile of the browser that `start --browser` opens. Its history and caches hold what was visited."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pagetrail.home import Home
from pagetrail.views.erasing.sweeping import delete_all, note_leftovers, read_leftovers


@contextmanager
def using_profile(home: Home) -> Iterator[Path]:
    with _lock(home):
        _clear_if_doomed(home)
        try:
            yield home.browser
        finally:
            _clear_if_doomed(home)


def clear_doomed_profile(home: Home) -> None:
    """Deletes the profile if an erasure asked for that: at once or, if the browser is open, when it closes."""
    with suppress(Timeout), _lock(home).acquire(timeout=0):
        _clear_if_doomed(home)


def _lock(home: Home) -> BaseFileLock:
    return FileLock(home.data / "browser.lock", mode=0o600)


def _clear_if_doomed(home: Home) -> None:
    # Released versions put the mark in the profile, where it could be deleted before the rest.
    if home.doomed_profile.exists() or (home.browser / "clear-when-closed").exists():
        note_leftovers(home, read_leftovers(home) | delete_all([home.browser]))
        home.doomed_profile.unlink(missing_ok=True)
