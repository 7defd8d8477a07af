"""Notes which stored facts were changed or erased, so that their views follow even after a crash."""

from collections.abc import Iterable
from typing import Literal

from pagetrail.storage.sqlite import Database, column

RevisedKind = Literal["page", "visit"]


def note_revised(facts: Database, kind: RevisedKind, numbers: Iterable[int]) -> None:
    facts.executemany("INSERT INTO revisions (kind, owner) VALUES (?, ?)", [(kind, number) for number in numbers])


def note_erased(facts: Database) -> None:
    """Has the views end an erasure even if it revised nothing. A row of any kind does that, whatever its word."""
    facts.execute("INSERT INTO revisions (kind, owner) VALUES ('erasure', 0)")


def revised_since(facts: Database, kind: RevisedKind, revision: int) -> list[int]:
    """The page versions or the visits that were revised after the revision with that number."""
    return column(facts, "SELECT DISTINCT owner FROM revisions WHERE number > ? AND kind = ?", revision, kind)
