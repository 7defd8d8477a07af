"""The sites that have visits."""

from pagetrail.sites import covers
from pagetrail.storage.sqlite import Database


def stored_sites(database: Database, rule: str | None = None) -> list[str]:
    """The sites with visits, or those of them that a site named by the user takes in."""
    query = "SELECT site FROM site_totals ORDER BY site"
    return [site for (site,) in database.execute(query) if rule is None or covers(rule, site, subdomains=True)]
