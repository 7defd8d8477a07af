"""The visits in which the extension could not capture the page."""

from pagetrail.storage.sqlite import Database


def uncaptured_visits(database: Database, since: int) -> dict[str, int]:
    """How many of those that began since then each site has, the site with most first."""
    # A stored action begins with its kind, so none need be parsed.
    query = """
        SELECT site, count(*) FROM visits INDEXED BY visits_by_time WHERE time >= ? AND EXISTS (
            SELECT 1 FROM actions WHERE visit = visits.number AND message GLOB '{"kind":"uncaptured"*')
        GROUP BY site ORDER BY count(*) DESC, site"""
    return dict(database.execute(query, [since]))
