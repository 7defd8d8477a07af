"""The pages of a site that one visitor has been to."""

from typing import NamedTuple

from pagetrail.addresses import normal_address
from pagetrail.storage.sqlite import Database

_MOST_VERSIONS = 3000


class LatestVersion(NamedTuple):
    url: str
    version: int


def visited_pages(facts: Database, visitor: str, site: str) -> list[LatestVersion]:
    """The latest version of each recent page, newest first."""
    query = """
        SELECT url, number FROM pages WHERE site = ? AND content NOTNULL AND EXISTS (
            SELECT 1 FROM snapshots JOIN visits ON visits.number = visit WHERE page = pages.number AND visitor = ?)
        ORDER BY number DESC LIMIT ?"""
    pages: dict[str, LatestVersion] = {}
    for url, version in facts.execute(query, [site, visitor, _MOST_VERSIONS]).fetchall():
        pages.setdefault(normal_address(url), LatestVersion(url, version))
    return list(pages.values())
