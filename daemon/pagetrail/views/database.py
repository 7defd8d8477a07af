"""Opens views.sqlite, and starts it again when it is damaged.

It is a file apart from the facts, so that writing views does not hold the lock that an acknowledgement needs.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pagetrail.addresses import file_url
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import DamagedFactsError, open_facts
from pagetrail.home import Home
from pagetrail.storage.faults import is_damage
from pagetrail.storage.files import size_of
from pagetrail.storage.seal import discard_views, is_sealed, remove_views, resealing, seal_lock, was_overwritten
from pagetrail.storage.space import with_room
from pagetrail.storage.sqlite import Database, Mode, connect, reads_through, run_script, scalar, transaction
from pagetrail.version import __version__

VIEWS_SCHEMA = Path(__file__).with_name("views.sql")
_FILE_STATES_SCHEMA = Path(__file__).with_name("file_states.sql")
_FOLLOWED_TABLES = ("snapshots", "actions", "template_versions", "revisions")


class ViewsReplacedError(PagetrailError):
    """The views were started again, so whoever had them open must open them anew."""

    def __init__(self) -> None:
        super().__init__("the views were damaged, and are being rebuilt from what was recorded. Try again")


def open_views(home: Home, mode: Mode = "ro") -> Database:
    """The views, with the facts' tables attached. Missing or damaged views are replaced by empty ones.

    They may be behind the facts: see views/freshness.py. Only a ViewsWriter opens them for writing.
    """
    open_facts(home).close()
    try:
        with recovering_from_damage(home):
            return with_room(home, lambda: _sound_views(home, mode))
    except ViewsReplacedError:
        return _sound_views(home, mode)


def empty_views(home: Home) -> Database:
    """Views in memory, with the facts attached, for when the disk has no room even for empty views."""
    views = sqlite3.connect("file::memory:", uri=True)
    for schema in (VIEWS_SCHEMA, _FILE_STATES_SCHEMA):
        run_script(views, schema)
    return _with_facts(views, home)


@contextmanager
def recovering_from_damage(home: Home) -> Iterator[None]:
    """If SQLite reports damage, discards the views and raises ViewsReplacedError. Damaged facts are left alone."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        # SQLite does not say which file is damaged.
        if not reads_through(home.facts):
            raise DamagedFactsError(home) from None
        discard_views(home)
        raise ViewsReplacedError from None


def check_views(home: Home) -> None:
    """Makes sure that views.sqlite is there and sound, if need be by starting it again."""
    if is_sealed(home):
        return
    with seal_lock(home):
        if is_sealed(home):
            return
        is_new = was_overwritten(home) or not size_of(home.views) or not reads_through(home.views)
        if is_new:
            remove_views(home)
        with resealing(home), closing(connect(home.views, "rw")) as views:
            if is_new:
                with transaction(views):
                    run_script(views, VIEWS_SCHEMA)
                    views.execute(f"PRAGMA user_version = {_views_version()}")
            run_script(views, _FILE_STATES_SCHEMA)


def last_number(views: Database, table: str) -> int:
    """The highest number ever given in a table of the facts."""
    return scalar(views, "SELECT seq FROM facts.sqlite_sequence WHERE name = ?", table) or 0


def last_numbers(views: Database) -> dict[str, int]:
    """How far the facts have come, in each table that the views follow."""
    return {table: last_number(views, table) for table in _FOLLOWED_TABLES}


def views_are_current(views: Database, as_far_as: dict[str, int] | None = None) -> bool:
    """Whether the views hold all the facts, or all up to `as_far_as`, an earlier result of `last_numbers`."""
    taken_in, stored = dict(views.execute("SELECT name, value FROM progress")), last_numbers(views)
    renamed = "SELECT id, name FROM visitors EXCEPT SELECT id, name FROM visitor_names"
    return (
        all(number <= taken_in.get(table, 0) <= stored[table] for table, number in (as_far_as or stored).items())
        and taken_in.get("vocabulary") == __version__
        and "visitors" in taken_in
        and not scalar(views, renamed)
        and not scalar(views, "SELECT 1 FROM work")
    )


def _sound_views(home: Home, mode: Mode) -> Database:
    check_views(home)
    views = _with_facts(connect(home.views, mode), home)
    views.execute("PRAGMA wal_autocheckpoint = 0")
    if scalar(views, "PRAGMA user_version") == _views_version():
        return views
    views.close()
    discard_views(home)
    return _sound_views(home, mode)


def _with_facts(views: Database, home: Home) -> Database:
    views.execute("ATTACH ? AS facts", [f"{file_url(home.facts)}?mode=ro"])
    return views


def _views_version() -> int:
    """A checksum of the schema, cut to the 31 bits that a positive `user_version` has."""
    return zlib.crc32(VIEWS_SCHEMA.read_bytes()) >> 1
