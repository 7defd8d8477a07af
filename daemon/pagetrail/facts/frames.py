"""Lists each page version's frames, so that erasing a site reads only the versions that show it."""

from collections.abc import Iterable
from typing import NamedTuple

from pagetrail.facts.marks import salt_of, site_marks
from pagetrail.page.frames import Frame
from pagetrail.storage.sqlite import Database

# A frame may be the site's whose mark is `:mark` if that is among its marks, or if its site is not known.
IS_MARKED = "(instr(frames.marks, :mark) OR frames.marks = '')"


class ListedFrame(NamedTuple):
    """A frame as it is stored. `marks` is empty if its site is not known."""

    start: int
    end: int
    marks: str


def listed(facts: Database, frames: Iterable[Frame]) -> list[ListedFrame]:
    salt = salt_of(facts)
    return [ListedFrame(start, end, " ".join(site_marks(salt, site)) if site else "") for site, start, end in frames]


def stored_frames(facts: Database, version: int) -> list[ListedFrame]:
    return list(map(ListedFrame._make, facts.execute("SELECT start, end, marks FROM frames WHERE page = ?", [version])))


def note_frames(facts: Database, version: int, frames: Iterable[Frame]) -> None:
    facts.execute("DELETE FROM unlisted_pages WHERE page = ?", [version])
    facts.execute("DELETE FROM frames WHERE page = ? AND marks = ''", [version])
    rows = [(version, *frame) for frame in listed(facts, frames)]
    facts.executemany("INSERT OR IGNORE INTO frames (page, start, end, marks) VALUES (?, ?, ?, ?)", rows)


def note_emptied(facts: Database, version: int, frames: Iterable[ListedFrame], emptied: set[int]) -> None:
    """Lists an emptied version's frames as those of the one that it replaces, since it no longer names their sites."""
    facts.execute("DELETE FROM unlisted_pages WHERE page = ?", [version])
    rows = [(version, *frame, frame.start in emptied) for frame in frames]
    facts.executemany("INSERT OR REPLACE INTO frames (page, start, end, marks, emptied) VALUES (?, ?, ?, ?, ?)", rows)
