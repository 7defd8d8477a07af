"""The queue of what is out of date. It is stored with the views, so work resumes after a restart."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal, NamedTuple

from pagetrail.activity.entry import DAY
from pagetrail.storage.sqlite import Database, scalar

TaskKind = Literal[
    "page",  # Read a page version.
    "record",  # Join what all page versions say of a record.
    "visit",  # Take in a visit's new facts.
    "replay",  # Take in all of a visit's facts again.
    "day",  # Write a day's files.
    "erasure",  # Drop what outlives erased rows.
]


class Priority(IntEnum):
    """The highest goes first."""

    # What was seen and done, newest first.
    USUAL = 4
    # What an erasure or an import changed: the page versions, and then the visits that are told in their words.
    REVISED_PAGE = 3
    REVISED_VISIT = 2
    # What is best done once, when all the page versions have been read.
    DEFERRED = 1
    # What must follow every other task.
    LAST = 0


class Task(NamedTuple):
    """`number` is that of the page version, record, visit or day."""

    kind: TaskKind
    number: int


def enqueue(views: Database, kind: TaskKind, numbers_and_times: Iterable[tuple[int, int]]) -> None:
    """Queues a task for each number, at the usual priority. Its time is when the thing was seen or done."""
    _add(views, ((kind, number, Priority.USUAL.value, time) for number, time in numbers_and_times))


def enqueue_later(views: Database, kind: TaskKind, numbers: Iterable[int], priority: Priority) -> None:
    """Queues a task for each number, behind the usual ones."""
    _add(views, ((kind, number, priority.value, 0) for number in numbers))


def enqueue_day(views: Database, day: int) -> None:
    """Queues a day's files behind its visits, so that they are written once."""
    before_it_began_anywhere = (day - 1) * DAY
    enqueue(views, "day", [(day, before_it_began_anywhere)])


def next_task(views: Database) -> Task | None:
    row = views.execute("SELECT kind, number FROM work ORDER BY priority DESC, time DESC LIMIT 1").fetchone()
    return Task(*row) if row else None


def waiting_page_task(views: Database, visit: int) -> Task | None:
    """The task of a page version that the visit showed, if any is still to be read."""
    query = "SELECT page FROM snapshots JOIN work ON (kind, work.number) = ('page', page) WHERE visit = ?"
    version = scalar(views, query, visit)
    return Task("page", version) if version else None


def tasks_waiting(views: Database) -> int:
    return int(scalar(views, "SELECT count(*) FROM work"))


def take(views: Database, task: Task) -> bool:
    """Takes the task off the queue, and says whether it was there."""
    return views.execute("DELETE FROM work WHERE kind = ? AND number = ?", task).rowcount > 0


def _add(views: Database, rows: Iterable[tuple[TaskKind, int, int, int]]) -> None:
    """A task that is queued twice is done once, at the earlier of its two places."""
    query = """
        INSERT INTO work (kind, number, priority, time) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET priority = max(priority, excluded.priority), time = max(time, excluded.time)"""
    views.executemany(query, rows)
