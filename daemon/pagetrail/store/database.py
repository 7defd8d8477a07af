"""Opens the two databases.

They are separate files so that building views never holds the lock that an acknowledgement needs.
"""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pagetrail.errors import PagetrailError
from pagetrail.home import Home

Database = sqlite3.Connection
MIGRATIONS = Path(__file__).with_name("migrations")
VIEWS_SCHEMA = Path(__file__).with_name("views.sql")
LOCK_WAIT_SECONDS = 120


def open_facts(home: Home) -> Database:
    """The facts, migrated to this version. A commit is on disk when it returns."""
    facts = _connect(home.create().facts, synchronous="FULL")
    migrations = sorted(MIGRATIONS.glob("*.sql"))
    if (version := scalar(facts, "PRAGMA user_version")) > len(migrations):
        raise PagetrailError(f"{home.facts} was written by a newer Pagetrail; update Pagetrail to open it")
    if version < len(migrations):
        with transaction(facts):
            # Another process may have migrated it while this one waited for the lock.
            for migration in migrations[scalar(facts, "PRAGMA user_version") :]:
                _run_script(facts, migration.read_text(encoding="utf-8"))
            facts.execute(f"PRAGMA user_version = {len(migrations)}")
    return facts


def open_views(home: Home) -> Database:
    """The views, with the facts' tables attached for reading. Views of another schema are emptied."""
    open_facts(home).close()
    views = _connect(home.views, synchronous="NORMAL")
    views.execute("ATTACH ? AS facts", [f"{home.facts.as_uri()}?mode=ro"])
    if scalar(views, "PRAGMA user_version") != _views_version():
        with transaction(views):
            if scalar(views, "PRAGMA user_version") != _views_version():
                empty_views(views)
    return views


def empty_views(views: Database) -> None:
    # Dropping a virtual table drops its own tables, so those go first.
    tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY rootpage"
    for (table,) in views.execute(tables).fetchall():
        views.execute(f'DROP TABLE IF EXISTS main."{table}"')
    _run_script(views, VIEWS_SCHEMA.read_text(encoding="utf-8"))
    views.execute(f"PRAGMA user_version = {_views_version()}")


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


def views_are_current(views: Database) -> bool:
    taken_in = dict(views.execute("SELECT name, value FROM progress"))
    tables = ("snapshots", "actions", "template_versions", "revisions")
    behind = any(taken_in.get(table, 0) != last_number(views, table) for table in tables)
    return not behind and not scalar(views, "SELECT 1 FROM work")


def now() -> int:
    return time.time_ns() // 1_000_000


def _connect(path: Path, synchronous: str) -> Database:
    if not path.exists():
        path.touch(mode=0o600)
    database = sqlite3.connect(
        path.as_uri(), LOCK_WAIT_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )
    if not scalar(database, "PRAGMA page_count"):
        database.execute("PRAGMA auto_vacuum = INCREMENTAL")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute(f"PRAGMA synchronous = {synchronous}")
    # Deleted rows are overwritten, and nothing spills into files elsewhere, so that erasing leaves no trace.
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA temp_store = MEMORY")
    database.execute("PRAGMA journal_size_limit = 1000000")
    return database


def _views_version() -> int:
    return zlib.crc32(VIEWS_SCHEMA.read_bytes()) >> 1


def _run_script(database: Database, script: str) -> None:
    """Like `executescript`, but inside the caller's transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
