"""The repairs that were applied. Each is a marked version of its file, so erasing reaches what undoing needs."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import now

_MOST_LISTED = 20
_VERSION_BEFORE = """
    SELECT content FROM template_versions older WHERE older.file = v.file AND older.number < v.number
    ORDER BY older.number DESC LIMIT 1"""


class AppliedRepair(Struct):
    """`number` is that of the version which it made. Repairs that were made together have one `time`."""

    number: int
    file: str
    template: str
    time: int


class FileVersion(NamedTuple):
    number: int
    host: str
    content: bytes


def version_in_force(facts: Database, file: str) -> FileVersion | None:
    query = """
        SELECT number, host, content FROM template_files f JOIN template_versions ON number = version
        WHERE f.file = ?"""
    row = facts.execute(query, [file]).fetchone()
    return FileVersion(*row) if row else None


def applied_repairs(facts: Database) -> list[AppliedRepair]:
    """The latest that can be undone, newest first."""
    query = f"""
        SELECT number, file, repaired, time FROM template_versions v JOIN template_files USING (file)
        WHERE repaired NOTNULL AND version NOTNULL AND ({_VERSION_BEFORE}) NOTNULL ORDER BY number DESC LIMIT ?"""
    return [AppliedRepair(*row) for row in facts.execute(query, [_MOST_LISTED])]


def contents_around(facts: Database, repair: AppliedRepair) -> tuple[bytes, bytes]:
    """The file just before the repair, and just after it."""
    query = f"SELECT ({_VERSION_BEFORE}), content FROM template_versions v WHERE number = ?"
    before, after = facts.execute(query, [repair.number]).fetchone()
    return before, after


def record_repair(facts: Database, file: str, template: str, content: bytes, time: int) -> AppliedRepair:
    """Brings the repaired file into force, in the caller's transaction."""
    return AppliedRepair(_add_version(facts, file, content, time, template), file, template, time)


def record_undoing(facts: Database, repair: AppliedRepair, content: bytes, undone: Callable[[bytes], bytes]) -> None:
    """Brings the content into force, in the caller's transaction.

    The repair is taken out of the versions since, too. Else the values that it found would stay, as `kept`.
    """
    since = "SELECT number, content FROM template_versions WHERE file = ? AND number >= ? AND content NOTNULL"
    for number, stored in facts.execute(since, [repair.file, repair.number]).fetchall():
        facts.execute("UPDATE template_versions SET content = ? WHERE number = ?", [undone(stored), number])
    changes_nothing = f"number = ? OR content = ({_VERSION_BEFORE})"
    query = f"UPDATE template_versions AS v SET repaired = NULL WHERE file = ? AND ({changes_nothing})"
    facts.execute(query, [repair.file, repair.number])
    _add_version(facts, repair.file, content, now(), repaired=None)


def _add_version(facts: Database, file: str, content: bytes, time: int, repaired: str | None) -> int:
    query = """
        INSERT INTO template_versions (file, host, time, content, repaired)
        SELECT f.file, host, ?, ?, ? FROM template_files f JOIN template_versions ON number = version WHERE f.file = ?
        RETURNING number"""
    number = int(scalar(facts, query, time, content, repaired, file))
    facts.execute("UPDATE template_files SET version = ? WHERE file = ?", [number, file])
    return number
