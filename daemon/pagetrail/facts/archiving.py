"""Reads the facts that go into a backup or a study bundle. A visit or a page version is given by its number."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pagetrail.protocol.archive import VersionLine
from pagetrail.storage.sqlite import Database, scalar

_VISITS = "SELECT number, id, visitor, site, url, time FROM visits"


class StoredVisit(NamedTuple):
    number: int
    id: str
    visitor: str
    site: str
    url: str
    time: int


class StoredSnapshot(NamedTuple):
    """A snapshot, with the number, digest, address and title of its page version.

    `is_dropped` says that the size cap has taken that version's content.
    """

    id: str
    time: int
    version: int
    digest: str
    url: str
    title: str
    is_dropped: bool


def freeze(facts: Database) -> None:
    """Until it is closed, this connection sees the facts as they are now, while the daemon goes on storing."""
    facts.execute("BEGIN")


def visits_as_stored(facts: Database) -> Iterator[StoredVisit]:
    return map(StoredVisit._make, facts.execute(f"{_VISITS} ORDER BY number"))


def visits_by_time(facts: Database) -> Iterator[StoredVisit]:
    return map(StoredVisit._make, facts.execute(f"{_VISITS} ORDER BY time, number"))


def visit_with_id(facts: Database, visit_id: str) -> StoredVisit | None:
    row = facts.execute(f"{_VISITS} WHERE id = ?", [visit_id]).fetchone()
    return StoredVisit._make(row) if row else None


def snapshots_of(facts: Database, visit: int) -> list[StoredSnapshot]:
    query = """
        SELECT id, time, page, digest, url, title, kept NOTNULL
        FROM snapshots JOIN pages ON pages.number = page WHERE visit = ? ORDER BY time"""
    return list(map(StoredSnapshot._make, facts.execute(query, [visit])))


def addresses_of(facts: Database, visit: StoredVisit) -> list[str]:
    """Each address that the visit had, in the order in which it first had them."""
    query = """
        SELECT time, url FROM snapshots JOIN pages ON pages.number = page WHERE visit = ?1
        UNION SELECT time, json_extract(message, '$.url') FROM actions WHERE visit = ?1 ORDER BY time"""
    return list(dict.fromkeys([visit.url, *(url for _, url in facts.execute(query, [visit.number]))]))


def typed_searches_of(facts: Database, visit: int) -> list[str]:
    """The words of each search that was typed in the visit, oldest first."""
    query = """
        SELECT json_extract(message, '$.words') FROM actions
        WHERE visit = ? AND json_extract(message, '$.kind') = 'search' ORDER BY time"""
    return [words for (words,) in facts.execute(query, [visit])]


def kept_of(facts: Database, version: int) -> bytes:
    """What is kept of a page version whose content was dropped."""
    return bytes(scalar(facts, "SELECT kept FROM pages WHERE number = ?", version))


def has_unlisted_frames(facts: Database, version: int) -> bool:
    """Whether the `frames` table has yet to learn of this page version's frames."""
    return bool(scalar(facts, "SELECT 1 FROM unlisted_pages WHERE page = ?", version))


def site_states(facts: Database) -> dict[str, Literal["allow", "off", "block"]]:
    return dict(facts.execute("SELECT site, state FROM sites"))


def template_version_lines(facts: Database) -> Iterator[VersionLine]:
    """Every version of every template file, oldest first."""
    rows = facts.execute("SELECT file, host, time, content FROM template_versions ORDER BY number")
    return (VersionLine(file, host, time, content) for file, host, time, content in rows)
