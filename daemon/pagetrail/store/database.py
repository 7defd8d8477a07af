"""Opens the two databases.

They are separate files so that building views never holds the lock that an acknowledgement needs.
"""

import runpy
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

from pagetrail import __version__
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.store.faults import is_damage
from pagetrail.store.files import size_of
from pagetrail.store.seal import discard_views, is_sealed, remove_views, resealing, seal_lock, was_overwritten
from pagetrail.store.space import with_room

Database = sqlite3.Connection
Mode = Literal["ro", "rw"]
MIGRATIONS = Path(__file__).with_name("migrations")
VIEWS_SCHEMA = Path(__file__).with_name("views.sql")
_FILE_STATES_SCHEMA = Path(__file__).with_name("file_states.sql")
LOCK_WAIT_SECONDS = 120
_FOLLOWED_TABLES = ("snapshots", "actions", "template_versions", "revisions")


class DamagedFactsError(PagetrailError):
    def __init__(self, home: Home) -> None:
        super().__init__(
            f"{home.facts} is damaged. It holds what was recorded, so it is left as it is. Put back a copy of it;"
            " or stop Pagetrail, move it elsewhere and `pagetrail import` a backup"
        )


def open_facts(home: Home) -> Database:
    """The facts, migrated to this version. A commit is on disk when it returns."""
    # SQLite would take an emptied file for a new one, but the views are only ever made after the facts.
    if home.create().views.exists() and home.facts.exists() and not size_of(home.facts):
        raise DamagedFactsError(home)
    try:
        return with_room(home, lambda: _migrated_facts(home))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise DamagedFactsError(home) from None
        raise


def open_views(home: Home, mode: Mode = "ro") -> Database:
    """The views, with the facts' tables attached. Missing or damaged views are replaced by empty ones.

    They may be behind the facts: see views/freshness.py. Only a ViewsWriter opens them for writing.
    """
    open_facts(home).close()
    try:
        return with_room(home, lambda: _sound_views(home, mode))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    recover_from_damage(home)
    return _sound_views(home, mode)


def empty_views(home: Home) -> Database:
    """In memory, with the facts attached, for when the disk has no room even for empty views."""
    views = sqlite3.connect("file::memory:", uri=True)
    for schema in (VIEWS_SCHEMA, _FILE_STATES_SCHEMA):
        _run_script(views, schema)
    return _with_facts(views, home)


def recover_from_damage(home: Home) -> None:
    """Call when SQLite reports damage, which it does without naming the file."""
    if not _reads_through(home.facts):
        raise DamagedFactsError(home)
    discard_views(home)


def check_views(home: Home) -> None:
    """Makes sure that views.sqlite is there and sound, if need be by starting it again."""
    if is_sealed(home):
        return
    with seal_lock(home):
        if is_sealed(home):
            return
        is_new = was_overwritten(home) or not size_of(home.views) or not _reads_through(home.views)
        if is_new:
            remove_views(home)
        with resealing(home), closing(_connect(home.views, "rw")) as views:
            if is_new:
                with transaction(views):
                    _run_script(views, VIEWS_SCHEMA)
                    views.execute(f"PRAGMA user_version = {_views_version()}")
            _run_script(views, _FILE_STATES_SCHEMA)


@contextmanager
def transaction(database: Database) -> Iterator[None]:
    """Holds the database's write lock, which for the views also guards the files written from them."""
    database.execute("BEGIN IMMEDIATE")
    try:
        yield
        database.commit()
    except BaseException:
        database.rollback()
        raise


def scalar(database: Database, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    row = database.execute(query, values).fetchone()
    return None if row is None else row[0]


def last_number(views: Database, table: str) -> int:
    """The highest number ever given in a table of the facts."""
    return scalar(views, "SELECT seq FROM facts.sqlite_sequence WHERE name = ?", table) or 0


def last_numbers(views: Database) -> dict[str, int]:
    """How far the facts have come, in each table that the views follow."""
    return {table: last_number(views, table) for table in _FOLLOWED_TABLES}


def views_are_current(views: Database, as_far_as: dict[str, int] | None = None) -> bool:
    """`as_far_as` is an earlier result of `last_numbers`, for a caller that need not wait for later facts."""
    taken_in, stored = dict(views.execute("SELECT name, value FROM progress")), last_numbers(views)
    renamed = "SELECT id, name FROM visitors EXCEPT SELECT id, name FROM visitor_names"
    return (
        all(number <= taken_in.get(table, 0) <= stored[table] for table, number in (as_far_as or stored).items())
        and taken_in.get("vocabulary") == __version__
        and "visitors" in taken_in
        and not scalar(views, renamed)
        and not scalar(views, "SELECT 1 FROM work")
    )


def now() -> int:
    return time.time_ns() // 1_000_000


def _migrated_facts(home: Home) -> Database:
    migrations = {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("[0-9][0-9][0-9]_*.*"))}
    latest, facts = max(migrations), _connect(home.facts, "rw")
    facts.execute("PRAGMA synchronous = FULL")
    if (version := scalar(facts, "PRAGMA user_version")) > latest:
        raise PagetrailError(f"{home.facts} was written by a newer Pagetrail; update Pagetrail to open it")
    if version < latest:
        with transaction(facts):
            # Another process may have migrated it while this one waited for the lock.
            version = scalar(facts, "PRAGMA user_version")
            for number, path in migrations.items():
                if number > version:
                    _migrate(facts, path)
            facts.execute(f"PRAGMA user_version = {latest}")
        # What a migration deleted stays in the file until this.
        facts.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return facts


def _migrate(facts: Database, path: Path) -> None:
    """A migration is SQL, or Python with a function `migrate(facts)`."""
    if path.suffix == ".py":
        runpy.run_path(str(path))["migrate"](facts)
    else:
        _run_script(facts, path)


def _sound_views(home: Home, mode: Mode) -> Database:
    check_views(home)
    views = _with_facts(_connect(home.views, mode), home)
    views.execute("PRAGMA wal_autocheckpoint = 0")
    if scalar(views, "PRAGMA user_version") == _views_version():
        return views
    views.close()
    discard_views(home)
    return _sound_views(home, mode)


def _with_facts(views: Database, home: Home) -> Database:
    views.execute("ATTACH ? AS facts", [f"{home.facts.as_uri()}?mode=ro"])
    return views


def _reads_through(path: Path) -> bool:
    try:
        with closing(_connect(path, "ro")) as database:
            return bool(scalar(database, "PRAGMA quick_check(1)") == "ok")
    except sqlite3.DatabaseError as error:
        # A garbled schema gives a plain error.
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            return False
        raise


def _connect(path: Path, mode: Mode) -> Database:
    if mode == "rw" and not path.exists():
        path.touch(mode=0o600)
    database = sqlite3.connect(
        f"{path.as_uri()}?mode={mode}", LOCK_WAIT_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )
    if mode == "rw":
        if not scalar(database, "PRAGMA page_count"):
            database.execute("PRAGMA auto_vacuum = INCREMENTAL")
        database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    # Deleted rows are overwritten, and nothing spills into files elsewhere, so that erasing leaves no trace.
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA temp_store = MEMORY")
    database.execute("PRAGMA journal_size_limit = 1000000")
    return database


def _views_version() -> int:
    return zlib.crc32(VIEWS_SCHEMA.read_bytes()) >> 1


def _run_script(database: Database, script: Path) -> None:
    """Like `executescript`, but inside the caller's transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
