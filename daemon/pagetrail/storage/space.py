"""Finds room on a full disk, so that the user can still see what is stored and erase some of it."""

import shutil
from collections.abc import Callable
from contextlib import suppress

from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS, is_lack_of_space
from pagetrail.storage.files import size_of
from pagetrail.storage.seal import discard_views

_RESERVE_BYTES = 1_000_000
# Giving up the reserve must not make a full disk pass for one with room.
_LEAST_FREE_BYTES = 2 * _RESERVE_BYTES


def free_bytes(home: Home) -> int:
    return shutil.disk_usage(home.data).free


def disk_is_full(home: Home) -> bool:
    return free_bytes(home) < _LEAST_FREE_BYTES


def keep_reserve(home: Home) -> None:
    """Keeps a file whose only use is to be deleted when the disk fills up."""
    if size_of(home.reserve) < _RESERVE_BYTES and free_bytes(home) > 2 * _LEAST_FREE_BYTES:
        with suppress(OSError):
            home.reserve.write_bytes(bytes(_RESERVE_BYTES))


def with_room[Result](home: Home, job: Callable[[], Result], *last_resorts: Callable[[Home], object]) -> Result:
    """Runs the job. Each time that it lacks space, gives up something that can be made again, and retries."""
    for give_up in (_drop_reserve, _drop_index, _drop_some_graphs, _drop_small_views, *last_resorts):
        try:
            return job()
        except STORAGE_ERRORS as error:
            if not is_lack_of_space(error):
                raise
        give_up(home)
    return job()


def _drop_reserve(home: Home) -> None:
    home.reserve.unlink(missing_ok=True)


def _drop_index(home: Home) -> None:
    shutil.rmtree(home.sparql, ignore_errors=True)


def _drop_small_views(home: Home) -> None:
    """A small store has too few graphs to make room, and is quickly rebuilt."""
    if size_of(home.views) < _RESERVE_BYTES:
        discard_views(home)


def _drop_some_graphs(home: Home) -> None:
    freed = 0
    for path in home.rdf.glob("*/*s/*.trig"):
        freed += size_of(path)
        with suppress(OSError):
            path.unlink()
        if freed > _RESERVE_BYTES:
            return
