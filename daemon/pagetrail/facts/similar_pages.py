"""Finds stored pages for the learner."""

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
    latest = "SELECT max(number) FROM pages WHERE site = ? AND content NOTNULL"
    if not (number := max((scalar(facts, latest, each) or 0 for each in stored_sites(facts, site)), default=0)):
        raise PagetrailError(f"no page of {site} is stored; switch it on and visit one")
    return load_page(facts, number)


def similar_pages(facts: Database, page: PageTree) -> list[PageTree]:
    """The latest at other addresses of the same form."""
    recent = "SELECT url, number FROM pages WHERE site = ? AND content NOTNULL ORDER BY number DESC LIMIT ?"
    numbers: dict[str, int] = {}
    for url, number in facts.execute(recent, [site_of(page.url), _MOST_ADDRESSES]).fetchall():
        if are_kin(page.url, url):
            numbers.setdefault(normal_address(url), number)
    numbers.pop(normal_address(page.url), None)
    return [load_page(facts, number) for number in list(numbers.values())[:_MOST_PAGES]]
