"""A line of the activity log."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pagetrail.printable import printable
from pagetrail.times import local_time

ACTIONS = ("arrive", "navigate", "select", "copy", "click", "fill", "submit", "interest", "leave")
DAY = 86_400_000


class Entry(NamedTuple):
    """`number` is the stored action's, and `page` the page version's.

    `label` is the element's label, the level of an `interest`, the search words of an `arrive`, or the
    title of the visit that a `navigate` came from, whose id is `previous`.
    `quote` is the whole of what was selected or copied. `unanswered` marks a click that did nothing.
    `within` has the ids of the block and of those around it.
    """

    id: str
    number: int
    time: int
    offset: int
    url: str
    action: str
    text: str
    page: int | None = None
    element: int | None = None
    block_id: str | None = None
    block_name: str | None = None
    record: str | None = None
    label: str = ""
    form: str = ""
    quote: str = ""
    prefix: str = ""
    suffix: str = ""
    unanswered: bool = False
    previous: str | None = None
    within: str = ""

    @property
    def day(self) -> int:
        """The visitor's local day, counted from 1970."""
        return (self.time + self.offset * 60_000) // DAY


@dataclass
class EntryBlock:
    id: str
    name: str | None


@dataclass
class LogEntry:
    """An entry as users get it. `text` is its sentence, `record` an IRI, and `time` is in the visitor's zone."""

    time: datetime
    visitor: str
    url: str
    action: str
    block: EntryBlock | None
    text: str
    record: str | None
    visit: str
    id: str
    interest: str | None
    quote: str | None

    def as_json(self) -> dict[str, object]:
        """Only the entries that have an `interest` or a `quote` have those keys."""
        line = vars(self) | {"time": self.time.isoformat(timespec="milliseconds")}
        line["block"] = self.block and vars(self.block)
        return {key: value for key, value in line.items() if value or key not in ("interest", "quote")}


class LogLine(NamedTuple):
    """An entry with its visit's number and id, and its visitor's name."""

    entry: Entry
    visit: int
    visit_id: str
    visitor: str
    site: str

    def described(self) -> LogEntry:
        entry = self.entry
        return LogEntry(
            time=local_time(entry.time, entry.offset),
            visitor=self.visitor,
            url=entry.url,
            action=entry.action,
            block=None if entry.block_id is None else EntryBlock(entry.block_id, entry.block_name),
            text=entry.text,
            record=entry.record,
            visit=self.visit_id,
            id=entry.id,
            interest=entry.label if entry.action == "interest" else None,
            quote=entry.quote or None,
        )

    def as_text(self, when: str) -> str:
        return printable(f"{when}  {self.visitor}  {self.site}  {self.entry.text}")
