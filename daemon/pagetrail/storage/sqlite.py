"""Connections and transactions, set up alike for both databases."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pagetrail.addresses import file_url
from pagetrail.storage.faults import is_damage

Database = sqlite3.Connection
Mode = Literal["ro", "rw"]
LOCK_WAIT_SECONDS = 120


class Condition(NamedTuple):
    """What follows a WHERE, with the values of its named parameters."""

    sql: str
    values: Mapping[str, object]


def all_of(tests: Mapping[str, object]) -> str:
    """Joins the tests that were asked for: those whose value is not None."""
    return " AND ".join(test for test, value in tests.items() if value is not None) or "1"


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


@contextmanager
def read_transaction(database: Database) -> Iterator[None]:
    """Reads see the database as it stood at one moment, and hold up no writer."""
    with database:
        database.execute("BEGIN")
        yield


def scalar(database: Database, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    row = database.execute(query, values).fetchone()
    return None if row is None else row[0]


def column(database: Database, query: str, *values: object) -> list[Any]:
    """The values of a query that has one column."""
    return [value for (value,) in database.execute(query, values)]


def reads_through(path: Path) -> bool:
    """Whether the whole database can be read without meeting damage."""
    try:
        with closing(connect(path, "ro")) as database:
            return bool(scalar(database, "PRAGMA quick_check(1)") == "ok")
    except sqlite3.DatabaseError as error:
        # A garbled schema gives a plain error.
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            return False
        raise


def connect(path: Path, mode: Mode) -> Database:
    if mode == "rw" and not path.exists():
        path.touch(mode=0o600)
    database = sqlite3.connect(
        f"{file_url(path)}?mode={mode}",
        timeout=LOCK_WAIT_SECONDS,
        uri=True,
        isolation_level=None,
        check_same_thread=False,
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


def run_script(database: Database, script: Path) -> None:
    """Like `executescript`, but inside the caller's transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
