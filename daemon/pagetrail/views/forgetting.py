"""Erases part of what is stored, down to the last byte in any file."""

import shutil
from collections.abc import Callable
from contextlib import closing

from pagetrail.control import ask_daemon
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.store.browser_profile import clear_profile
from pagetrail.store.database import Database, open_facts, open_views, scalar
from pagetrail.store.erasures import Scope
from pagetrail.store.forgetting import Loss, erase_facts
from pagetrail.views.builder import catch_up


def forget(home: Home, scope: Scope, show_progress: Callable[[int], None] = lambda waiting: None) -> Loss:
    """If this is cut off once the facts are gone, the next start finishes it."""
    with closing(open_facts(home)) as facts, closing(open_views(home)) as views:
        loss = erase_facts(facts, scope)
        catch_up(home, show_progress)
        # The daemon stops its query worker, which might otherwise write its index out again.
        ask_daemon(home, "POST", "/control/erased")
        shutil.rmtree(home.sparql, ignore_errors=True)
        _empty_journal(facts)
        _empty_journal(views)
    clear_profile(home)
    return loss


def _empty_journal(database: Database) -> None:
    database.executescript("PRAGMA main.incremental_vacuum")
    if scalar(database, "PRAGMA main.wal_checkpoint(TRUNCATE)"):
        raise PagetrailError("a program that is reading the data keeps erased bytes in its journal; stop it and retry")
