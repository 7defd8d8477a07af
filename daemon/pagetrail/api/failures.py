"""Turns the failures of files and databases into the one exception that users see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
lazy import sqlite3

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
lazy from pagetrail.storage.faults import STORAGE_ERRORS, is_damage
lazy from pagetrail.views.database import recovering_from_damage


def storing_failure(error: Exception) -> str | None:
    """What to tell a browser, if the error is one of files or databases."""
    if not isinstance(error, STORAGE_ERRORS):
        return None
    remedy = "`pagetrail status` says what to do." if is_damage(error) else "Check the disk's free space."
    return f"cannot store data: {error}. {remedy}"


@contextmanager
def file_failures_explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PagetrailError(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error


@contextmanager
def damage_mended(home_in_use: Callable[[], Home]) -> Iterator[None]:
    """Starts damaged views again. That is too late for the answer that met the damage, which fails."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        with recovering_from_damage(home_in_use()):
            raise


@contextmanager
def failures_explained(home_in_use: Callable[[], Home]) -> Iterator[None]:
    try:
        with file_failures_explained(), damage_mended(home_in_use):
            yield
    except sqlite3.DatabaseError as error:
        remedy = "Check the disk's free space and the data folder."
        raise PagetrailError(f"cannot use the stored data: {error}. {remedy}") from error
