"""The queue of what is out of date. It is stored with the views, so work resumes after a restart."""

from typing import Literal, NamedTuple

from pagetrail.activity.entry import DAY
from pagetrail.storage.sqlite import Database, scalar

# `visit` takes in a visit's new facts, and `replay` reads all of them again. `purge` ends an erasure.
TaskKind = Literal["page", "record", "visit", "replay", "day", "purge"]

# A time that puts a task after all others.
LAST = -(2**62)
# In place of a reading's fingerprint: the blocks are out of date too.
READ_ANEW = ""


class Task(NamedTuple):
    kind: TaskKind
    number: int
    time: int


def enqueue(views: Database, kind: TaskKind, selection: str, *values: object) -> None:
    """`selection` is a query for numbers and times."""
    views.execute(
        f"INSERT INTO work SELECT '{kind}', * FROM ({selection}) WHERE 1"
        " ON CONFLICT DO UPDATE SET time = max(time, excluded.time)",
        values,
    )


def enqueue_day(views: Database, day: int) -> None:
    """Timed before any moment of that day in any zone, so that its files are written once, after its visits."""
    enqueue(views, "day", "SELECT ?, ?", day, (day - 1) * DAY)


def next_task(views: Database) -> Task | None:
    row = views.execute("SELECT kind, number, time FROM work ORDER BY time DESC LIMIT 1").fetchone()
    return Task(*row) if row else None


def tasks_waiting(views: Database) -> int:
    return int(scalar(views, "SELECT count(*) FROM work"))


def take(views: Database, kind: TaskKind, number: int) -> bool:
    """Whether that task was waiting."""
    return views.execute("DELETE FROM work WHERE kind = ? AND number = ?", [kind, number]).rowcount > 0


def progress(views: Database, name: str) -> int | str:
    return scalar(views, "SELECT value FROM progress WHERE name = ?", name) or 0


def are_empty(views: Database) -> bool:
    """Whether the views are new, and nothing has been built in them."""
    return not progress(views, "epoch")


def advance(views: Database, name: str, value: int | str) -> int | str | None:
    """Notes how far the views have come. Returns the earlier value, or None if it was the same."""
    if (before := progress(views, name)) == value:
        return None
    views.execute("INSERT OR REPLACE INTO progress VALUES (?, ?)", [name, value])
    return before
