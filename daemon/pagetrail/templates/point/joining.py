"""Finds the template at the other end of a listing's links, so that rows and their pages become one record."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pagetrail.addresses import normal_address
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Record
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.apply.identity import links_in
from pagetrail.templates.point.site_files import SiteFiles
from pagetrail.templates.resolve.plans import Plan

_ROWS_COMPARED = 12
_SHORTEST_SLUG = 4


class Partner(NamedTuple):
    """`records` are what its template says of the very things that this page shows."""

    template: str
    concept: str
    names: list[str]
    records: list[Record]


def listing_of(page: PageTree, files: SiteFiles, listings: Iterable[PageTree]) -> Partner | None:
    """The template of a stored page, one of whose rows leads here."""
    for listing in listings:
        for plan in files.plans_for(listing.url):
            for record in extract(listing, files.library, use=plan.name).records:
                links = (url for row in record.elements for url in links_in(listing, listing.elements[row]).values())
                if any(_is_same_page(url, page.url) for url in links):
                    return _partner(plan, record.concept, [record])
    return None


def detail_of(page: PageTree, rows: list[Element], files: SiteFiles, stored: Iterable[PageTree]) -> Partner | None:
    """The template of the pages that most of the rows lead to. `stored` are some of those pages."""
    sample, votes = rows[:_ROWS_COMPARED], Counter[Plan]()
    for row in sample:
        plans = [plan for url in links_in(page, row).values() for plan in files.plans_for(url)]
        votes.update(plan for plan in dict.fromkeys(plans) if plan.own_slots and not plan.row_rules)
    for plan, count in votes.most_common(1):
        if 2 * count > len(sample):
            records = [record for other in stored for record in extract(other, files.library, use=plan.name).records]
            return _partner(plan, plan.own_slots[0].concept.name, records)
    return None


def _partner(plan: Plan, concept: str, records: list[Record]) -> Partner:
    names = [each.attribute_name for each in plan.fields if each.concept and each.concept.name == concept]
    return Partner(plan.name, concept, list(dict.fromkeys(names)), records)


def _is_same_page(link: str, url: str) -> bool:
    """Shops reach one product through several folders, and with a variant in the query."""
    if normal_address(link) == normal_address(url):
        return True
    one, other = (normal_address(each).partition("?")[0].split("/") for each in (link, url))
    is_slug = len(one) > 2 and len(one[-1]) >= _SHORTEST_SLUG and "." not in one[-1]
    return is_slug and one[0] == other[0] and one[-2:] == other[-2:]
