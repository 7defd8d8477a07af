"""Notes which stored facts were changed or erased, so that their views follow even after a crash."""

from collections.abc import Iterable
from typing import Literal

from pagetrail.storage.sqlite import Database, column, scalar

RevisedKind = Literal["page", "visit"]


def note_revised(facts: Database, kind: RevisedKind, numbers: Iterable[int]) -> None:
    facts.executemany("INSERT INTO revisions (kind, owner) VALUES (?, ?)", [(kind, number) for number in numbers])


def note_erasure_to_end(facts: Database) -> None:
    """Has the views end an erasure even if it revised nothing. They do so after a new row of any kind."""
    facts.execute("INSERT INTO revisions (kind, owner) VALUES ('erasure', 0)")


def revised_since(facts: Database, kind: RevisedKind, revision: int) -> list[int]:
    """The page versions or the visits that were revised after the revision with that number."""
    return column(facts, "SELECT DISTINCT owner FROM revisions WHERE number > ? AND kind = ?", revision, kind)


def last_revision(facts: Database) -> int:
    return int(scalar(facts, "SELECT coalesce(max(number), 0) FROM revisions"))
