"""Empties a database's journal, which keeps deleted rows until then."""

from pagetrail.storage.sqlite import LOCK_WAIT_SECONDS, Database, scalar

_WAIT_MILLISECONDS = 200


def empty_journal(database: Database) -> bool:
    """Says whether it could: a reader may be in the way. It waits only briefly, since it holds up every writer."""
    database.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
    try:
        return not scalar(database, "PRAGMA main.wal_checkpoint(TRUNCATE)")
    finally:
        database.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
