"""Finds where a block has been seen."""

from typing import NamedTuple

from pagetrail.storage.sqlite import Database


class Showing(NamedTuple):
    version: int
    url: str


def showings_of(views: Database, site: str, block_id: str, limit: int) -> list[Showing]:
    """The latest stored page version of each address that showed the block, the latest first."""
    query = """
        SELECT max(pages.number), url FROM items JOIN tallies ON item = items.number JOIN pages ON pages.number = page
        WHERE (kind, items.site, place) = ('block', ?, ?) AND content NOTNULL
        GROUP BY url ORDER BY max(time) DESC LIMIT ?"""
    return list(map(Showing._make, views.execute(query, [site, block_id, limit])))
