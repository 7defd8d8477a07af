"""Opens facts.sqlite, and migrates it."""

import runpy
import sqlite3
from pathlib import Path

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.storage.faults import is_damage
from pagetrail.storage.files import size_of
from pagetrail.storage.space import with_room
from pagetrail.storage.sqlite import Database, connect, run_script, scalar, transaction

MIGRATIONS = Path(__file__).with_name("migrations")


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


def _migrated_facts(home: Home) -> Database:
    migrations = {_number_of(path): path for path in sorted(MIGRATIONS.glob("[0-9][0-9][0-9]_*.*"))}
    latest, facts = max(migrations), connect(home.facts, "rw")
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


def _number_of(migration: Path) -> int:
    number, _ = migration.name.split("_", 1)
    return int(number)


def _migrate(facts: Database, path: Path) -> None:
    """A migration is SQL, or Python with a function `migrate(facts)`."""
    if path.suffix == ".py":
        runpy.run_path(str(path))["migrate"](facts)
    else:
        run_script(facts, path)
