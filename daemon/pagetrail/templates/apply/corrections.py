"""Tells an edit that corrects a selector from one that follows a redesign, by the pages seen before it was made.

Those do not depend on the order of reading, so rebuilt views come to the same verdict.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from pagetrail.page.tree import PageTree
from pagetrail.records.names import name_key
from pagetrail.selectors.paths.limit import PAGE_SECONDS, Budget
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.renames import EarlierSite
from pagetrail.templates.resolve.plans import Slot
from pagetrail.templates.resolve.site import Site

# What the old selector gave on a page where the new one finds something.
OldResult = Literal["the same or more", "something else", "nothing"]


class Comparison(NamedTuple):
    seen: int
    old: OldResult


# For each field, by its key today.
Comparisons = dict[str, list[Comparison]]
Precedents = Callable[[Site, EarlierSite], Comparisons]


def compare(site: Site, then: EarlierSite, pages: Iterable[PageTree]) -> Comparisons:
    """Runs today's selectors and the earlier ones on each page."""
    comparisons: Comparisons = defaultdict(list)
    for page in pages:
        old: defaultdict[str, set[str]] = defaultdict(set)
        for name, texts in _values(then.site, page).items():
            old[then.name_now(name)] |= texts
        for name, texts in _values(site, page).items():
            result: OldResult = "the same or more" if texts <= old[name] else "something else"
            comparisons[name].append(Comparison(page.seen, result if old[name] else "nothing"))
    return comparisons


def is_correction(comparisons: list[Comparison], seen: int, *, is_foreign: bool) -> bool:
    """Whether the edit disowns what the old selector finds on a page that was `seen` then.

    A redesign shows in the old selector faring otherwise on later pages. Without that sign, it is a correction if the
    new selector works on a page as old, or if the old value `is_foreign`: a comment's, or another item's.
    """
    earlier = {each.old for each in comparisons if each.seen <= seen}
    later = {each.old for each in comparisons if each.seen > seen}
    if "nothing" in earlier | later:
        return False
    return later <= earlier if earlier else is_foreign and later == {"the same or more"}


def _values(site: Site, page: PageTree) -> dict[str, set[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for draft in Gathering(page, site, site.match(page.url), Budget(PAGE_SECONDS)).drafts():
        for attribute, each in draft.fields.items():
            found[name_key(Slot(draft.concept, attribute).name)].update(value.text for value in each.values)
    return found
