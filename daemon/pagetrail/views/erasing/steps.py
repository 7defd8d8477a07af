"""Erases part of what is stored, down to the last byte in any file.

The file `home.erasing` lets the next start or command finish an erasure that was cut off. It holds the scope
until the facts are gone, is then emptied, and is deleted last. What could not be deleted is in `home.leftovers`.
"""

import gc
import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from pagetrail.control import stop_queries
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.erasing.erasures import ErasureScope
from pagetrail.facts.erasing.visits import Loss, erase_facts
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS, is_lack_of_space
from pagetrail.storage.files import content_of, size_of
from pagetrail.storage.journals import empty_journal
from pagetrail.storage.locks import holding
from pagetrail.storage.seal import discard_views
from pagetrail.storage.space import free_bytes, with_room
from pagetrail.storage.sqlite import Database, column
from pagetrail.views.building.mending import retry_unwritten
from pagetrail.views.database import open_views
from pagetrail.views.erasing.browser_profile import clear_doomed_profile
from pagetrail.views.erasing.sweeping import Leftovers, delete_all, note_leftovers, retry_leftovers, stray_files
from pagetrail.views.freshness import ShowProgress
from pagetrail.views.log.files import day_paths
from pagetrail.views.problems import leftover_problems
from pagetrail.views.progress import are_empty
from pagetrail.views.unwritten import unwritten_files
from pagetrail.views.writer import ViewsWriter
lazy from pagetrail.views.building.builder import catch_up

_READER_SECONDS = 10
# Copying a database afresh needs room for the copy, and for its journal.
_COPIES = 2


def reaches_demo(home: Home, scope: ErasureScope) -> bool:
    """Erasing takes in the demo's data too, unless it is of one visitor: the demo's are others."""
    return not scope.visitor and home.demo.facts.exists()


def erase_everywhere(home: Home, scope: ErasureScope, show_progress: ShowProgress = lambda waiting: None) -> Loss:
    """Erases the facts and then their traces, in the demo's data too. Returns what `home` itself lost."""
    finish_erasing(home, show_progress, only_facts=True)
    with_demo = reaches_demo(home, scope)
    with holding(home, "erasing"):
        for each in (home, home.demo) if with_demo else (home,):
            with_room(each, partial(each.erasing.write_text, json.dumps(scope._asdict())), _drop_views)
        loss = _erase_facts(home, scope)
        _erase_traces(home, show_progress)
    problems = leftover_problems(home)
    if with_demo:
        finish_erasing(home.demo, show_progress)
        problems += leftover_problems(home.demo)
    if problems:
        raise PagetrailError(" ".join(["not everything is erased.", *problems]))
    return loss


def finish_erasing(home: Home, show_progress: ShowProgress = lambda waiting: None, *, only_facts: bool = False) -> None:
    """Does what is left of an erasure, or waits for the process that is doing so."""
    if not home.has_erasing_left():
        return
    with holding(home, "erasing", lambda: show_progress(0)):
        if scope := _requested_scope(home):
            _erase_facts(home, scope)
        if only_facts:
            return
        if home.erasing.exists():
            _erase_traces(home, show_progress)
        else:
            clear_doomed_profile(home)
            note_leftovers(home, retry_leftovers(home))
            if home.copy_owed.exists() and free_bytes(home) > _COPIES * size_of(home.facts):
                _erase_traces_in_facts(home)


def _requested_scope(home: Home) -> ErasureScope | None:
    with suppress(ValueError):
        return ErasureScope(**json.loads(content_of(home.erasing)))
    return None


def _erase_facts(home: Home, scope: ErasureScope) -> Loss:
    def erase() -> Loss:
        with closing(open_facts(home)) as facts:
            empty_journal(facts)
            return erase_facts(facts, scope)

    if home.browser.exists():
        home.doomed_profile.touch()
    try:
        loss = with_room(home, erase, _drop_views)
    except Exception:
        # The user is told that it failed. Were it done later, it would take the visits made meanwhile.
        home.erasing.write_bytes(b"")
        raise
    home.erasing.write_bytes(b"")
    return loss


def _erase_traces(home: Home, show_progress: ShowProgress) -> None:
    clear_doomed_profile(home)
    _erase_traces_in_facts(home)
    leftovers = retry_leftovers(home)
    strays = None
    with _unless_full():
        strays = with_room(home, partial(_erase_traces_in_views, home, show_progress))
    if strays is None:
        # Views that are not there hold nothing. The next reader builds them again.
        strays = _drop_views(home)
        _erase_traces_in_facts(home)
    leftovers |= strays
    leftovers |= _drop_index(home)
    with_room(home, partial(note_leftovers, home, leftovers))
    home.erasing.unlink()


def _erase_traces_in_facts(home: Home) -> None:
    """Deleted rows outlive their deletion in the journal, and in the gaps of the file."""
    with closing(open_facts(home)) as facts:
        empty_journal(facts)
        # Where a full disk has no room for a copy, the free pages at least are given back.
        with _unless_full():
            facts.executescript("PRAGMA incremental_vacuum")
        empty_journal(facts)
        with _unless_full():
            home.copy_owed.touch()
            _copy_afresh(facts, home)
            home.copy_owed.unlink()
        _insist(partial(empty_journal, facts))


@contextmanager
def _unless_full() -> Iterator[None]:
    try:
        yield
    except STORAGE_ERRORS as error:
        if not is_lack_of_space(error):
            raise


def _erase_traces_in_views(home: Home, show_progress: ShowProgress) -> Leftovers:
    """Brings the views up to date, deletes the files that they no longer list, and copies their database afresh."""
    # It takes a while to import, and each command comes to this module for as long as anything is left over.
    with closing(open_views(home)) as views:
        were_empty = are_empty(views)
    catch_up(home, show_progress)
    with closing(ViewsWriter(home)) as writer:
        views = writer.views
        retry_unwritten(writer)
        with writer.transaction():
            known = {home.rdf / path for path in column(views, "SELECT path FROM graphs")}
            known |= {path for day in column(views, "SELECT day FROM days") for path in day_paths(home, day)}
            leftovers = delete_all([*stray_files(home, known), *_outdated_files(views, home)])
        if not were_empty:
            writer.empty_journal()
            _copy_afresh(views, home)
        _insist(writer.empty_journal)
    return leftovers


def _outdated_files(views: Database, home: Home) -> list[Path]:
    """The files that could not be written again, and so may still hold what they held before."""
    days = column(views, "SELECT owner FROM unwritten WHERE kind = 'day'")
    paths = [*unwritten_files(views, home), *(path for day in days for path in day_paths(home, day))]
    return [path for path in paths if path.is_file()]


def _drop_views(home: Home) -> Leftovers:
    discard_views(home)
    return delete_all(list(stray_files(home, set())))


def _drop_index(home: Home) -> Leftovers:
    """Deletes the whole SPARQL index, since Oxigraph keeps deleted text in its files."""
    stop_queries(home)
    with holding(home, "sparql", partial(stop_queries, home)):
        return delete_all([home.sparql])


def _copy_afresh(database: Database, home: Home) -> None:
    """Rewrites the file. SQLite zeroes a deleted row, but not the copies that it left when it moved the row earlier."""
    # The copy may be too large for memory, and must not leave the data folder.
    folder = str(home.data).replace("'", "''")
    database.executescript(f"PRAGMA temp_store_directory = '{folder}'; PRAGMA temp_store = FILE; VACUUM main")


def _insist(empty_its_journal: Callable[[], bool]) -> None:
    """Empties a journal, waiting a while for readers to get out of the way."""
    deadline = time.monotonic() + _READER_SECONDS
    while not empty_its_journal():
        # A query that failed for lack of space still counts as a reader until its cursor is freed.
        gc.collect()
        if time.monotonic() > deadline:
            raise PagetrailError("a program that is reading the data keeps erased bytes in its journal; stop it")
