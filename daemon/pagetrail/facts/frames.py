"""Lists each page version's frames, so that erasing a site reads only the pages that show it."""

from collections.abc import Iterable
from typing import NamedTuple

from pagetrail.facts.marks import salt_of, site_marks
from pagetrail.page.frames import Frame
from pagetrail.storage.sqlite import Database

# A frame may be the site's whose mark is `:mark` if that is among its marks, or if its site is not known.
IS_MARKED = "(instr(frames.marks, :mark) OR frames.marks = '')"


class Listed(NamedTuple):
    """A frame as it is stored. `marks` is empty if its site is not known."""

    start: int
    end: int
    marks: str


def listed(facts: Database, frames: Iterable[Frame]) -> list[Listed]:
    salt = salt_of(facts)
    return [Listed(start, end, " ".join(site_marks(salt, site)) if site else "") for site, start, end in frames]


def stored_frames(facts: Database, page: int) -> list[Listed]:
    return list(map(Listed._make, facts.execute("SELECT start, end, marks FROM frames WHERE page = ?", [page])))


def note_frames(facts: Database, page: int, frames: Iterable[Frame]) -> None:
    facts.execute("DELETE FROM unlisted_pages WHERE page = ?", [page])
    facts.execute("DELETE FROM frames WHERE page = ? AND marks = ''", [page])
    rows = [(page, *frame) for frame in listed(facts, frames)]
    facts.executemany("INSERT OR IGNORE INTO frames (page, start, end, marks) VALUES (?, ?, ?, ?)", rows)


def note_emptied(facts: Database, page: int, frames: Iterable[Listed], emptied: set[int]) -> None:
    """An emptied page no longer says whose its frames were, so it takes over the list of the one that it replaces."""
    facts.execute("DELETE FROM unlisted_pages WHERE page = ?", [page])
    rows = [(page, *frame, frame.start in emptied) for frame in frames]
    facts.executemany("INSERT OR REPLACE INTO frames VALUES (?, ?, ?, ?, ?)", rows)
