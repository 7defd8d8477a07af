"""The stored pages by which an edit of a template is judged."""

from cachetools import LRUCache, cached

from pagetrail.addresses import split_address
from pagetrail.facts.pages import load_page
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.sites import covers, host_of
from pagetrail.storage.sqlite import Database
from pagetrail.templates.apply.corrections import Comparisons, Precedents, compare
from pagetrail.templates.apply.renames import EarlierSite
from pagetrail.templates.resolve.site import Site

_REMEMBERED_EDITS = 100
_OLDEST, _NEWEST = 10, 10
_SEEN_BEFORE = """
    SELECT number, url FROM (
        SELECT number, url, digest, (SELECT min(time) FROM snapshots WHERE page = pages.number) AS first_seen
        FROM pages WHERE site IN (SELECT site FROM site_totals WHERE instr(site, ?)) AND kept ISNULL)
    WHERE first_seen < ? ORDER BY first_seen, digest"""


def stored_precedents(facts: Database, history: TemplateHistory) -> Precedents:
    """Compares each template's selectors on the oldest and the newest of its pages that were seen before the edit."""

    @cached(LRUCache(_REMEMBERED_EDITS), key=lambda site, then: (site, then.site))
    def precedents(site: Site, then: EarlierSite) -> Comparisons:
        by_template: dict[str, list[int]] = {}
        for number, url in facts.execute(_SEEN_BEFORE, [host_of(site.name), history.replaced_at(then.site)]):
            for plan in site.match(url).plans if covers(site.name, split_address(url)[0], subdomains=False) else ():
                by_template.setdefault(plan.name, []).append(number)
        chosen = {number for numbers in by_template.values() for number in numbers[:_OLDEST] + numbers[-_NEWEST:]}
        return compare(site, then, (load_page(facts, number) for number in chosen))

    return precedents
