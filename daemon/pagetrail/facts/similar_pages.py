"""Finds stored page versions for the learner."""

from pagetrail.addresses import normal_address
from pagetrail.errors import PagetrailError
from pagetrail.facts.pages import load_page
from pagetrail.facts.sites import stored_sites
from pagetrail.page.tree import PageTree
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.templates.learn.addresses import are_kin

_MOST_PAGES = 5
_MOST_ADDRESSES = 500


def latest_page(facts: Database, site: str) -> PageTree:
    """The latest page version of a site or its subdomains."""
    latest = "SELECT max(number) FROM pages WHERE site = ? AND content NOTNULL"
    if not (version := max((scalar(facts, latest, each) or 0 for each in stored_sites(facts, site)), default=0)):
        raise PagetrailError(f"no page of {site} is stored; switch it on and visit one")
    return load_page(facts, version)


def similar_pages(facts: Database, page: PageTree) -> list[PageTree]:
    """The latest version of a few other pages whose addresses have the same form."""
    recent = "SELECT url, number FROM pages WHERE site = ? AND content NOTNULL ORDER BY number DESC LIMIT ?"
    versions: dict[str, int] = {}
    for url, version in facts.execute(recent, [site_of(page.url), _MOST_ADDRESSES]).fetchall():
        if are_kin(page.url, url):
            versions.setdefault(normal_address(url), version)
    versions.pop(normal_address(page.url), None)
    return [load_page(facts, version) for version in list(versions.values())[:_MOST_PAGES]]
