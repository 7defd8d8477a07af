"""What a report says. Counts are of visitors, unless they are called times or clicks.

Each row's `item` is the number by which the dashboard finds the log entries behind it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, field

from pagetrail.times import local_time


class Cohort(NamedTuple):
    """The visits that began in a period, by the members of a group or by one visitor."""

    since: int | None = None
    until: int | None = None
    group: str | None = None
    visitor: str | None = None

    def compared_with(self, since: int | None, until: int | None, group: str | None) -> list[Cohort]:
        """This one and, if another period or group is given, the one that differs in that."""
        other = self._replace(since=since, until=until) if since or until else self
        return [self, other._replace(group=group or self.group)] if since or until or group else [self]

    def in_words(self) -> str:
        ends = (("from", self.since), ("before", self.until))
        period = [f"{word} {local_time(time):%Y-%m-%d %H:%M}".removesuffix(" 00:00") for word, time in ends if time]
        who = f"group {self.group}" if self.group else "one visitor" if self.visitor else "all visitors"
        return " ".join([who, *period])


class PageGroup(NamedTuple):
    """Pages that are reported on together. `key` is `template:NAME` or `layout:HASH`."""

    site: str
    key: str
    item: int
    name: str
    visitors: int
    visits: int


@dataclass
class InterestCounts:
    """How many visitors had each level as their highest."""

    low: int
    medium: int
    high: int


@dataclass
class SelectedPassage:
    text: str
    item: int
    visitors: int
    times: int


@dataclass
class AttentionFigures:
    """The median is of each visitor's total, among those who saw it."""

    loaded: int
    seen: int
    acted: int
    median_seconds_in_view: float
    interest: InterestCounts
    seconds_of_attention: float
    clicks: int
    item: int


@dataclass
class _BlockNames:
    id: str
    name: str
    role: str | None
    level: int | None


@dataclass
class BlockFigures(AttentionFigures, _BlockNames):
    passages: list[SelectedPassage]
    parent: str | None


@dataclass
class _RecordNames:
    iri: str
    name: str


@dataclass
class RecordFigures(AttentionFigures, _RecordNames):
    pass


@dataclass
class FieldFigures:
    """`stop` is the item of those who stopped here."""

    name: str
    reached: int
    stopped: int
    item: int
    stop: int | None


@dataclass
class FormFigures:
    name: str
    submitted: int
    item: int | None
    fields: list[FieldFigures]


@dataclass
class ClickFigures:
    label: str
    block: str
    item: int
    visitors: int
    times: int


class PathFigures(Struct):
    """A move from one block or page to another. `from` is a keyword, so the attribute is `from_`."""

    from_: str = field(name="from")
    to: str
    item: int
    visitors: int
    times: int


@dataclass
class Report:
    """How one cohort, which `selection` describes, used one group of pages."""

    site: str
    pages: str
    key: str
    selection: str
    visitors: int
    visits: int
    blocks: list[BlockFigures]
    records: list[RecordFigures]
    forms: list[FormFigures]
    rage_clicks: list[ClickFigures]
    dead_clicks: list[ClickFigures]
    block_paths: list[PathFigures]
    page_paths: list[PathFigures]
