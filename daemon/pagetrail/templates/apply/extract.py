"""The way from a page and its site's templates to records."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from itertools import islice, tee

from pagetrail.page.tree import PageTree
from pagetrail.records.embedded.records import embedded_records
from pagetrail.records.model import OTHER_KIND, Extraction, Outcome, Problem, Referral
from pagetrail.records.names import name_key
from pagetrail.selectors.paths.limit import PAGE_SECONDS, Budget
from pagetrail.templates.apply.canonical import Aliases
from pagetrail.templates.apply.corrections import Precedents
from pagetrail.templates.apply.finish import find_referrals, finish_records, share_with_rows
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.history import keep_history, was_edited
from pagetrail.templates.apply.identity import identify, join_aliases
from pagetrail.templates.apply.statements import fill_statements
from pagetrail.templates.apply.strangers import is_stranger
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.repair.watch import DriftWatch
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.plans import Plan
from pagetrail.templates.resolve.site import Site

_MOST_UNMATCHED = 20
_PATTERNS_NAMED = 2


def page_records(
    page: PageTree,
    library: Library,
    *,
    use: str | None = None,
    referrals: Sequence[Referral] = (),
    earlier: Iterable[Library] = (),
    memory: Memory | None = None,
    aliases: Aliases | None = None,
    precedents: Precedents | None = None,
) -> Extraction:
    """What the templates find, and then what the page says of itself."""
    extraction = extract(
        page,
        library,
        use=use,
        referrals=referrals,
        earlier=earlier,
        memory=memory,
        aliases=aliases,
        precedents=precedents,
    )
    embedded = embedded_records(page)
    extraction.records += embedded.records
    extraction.problems += embedded.problems
    return extraction


def extract(
    page: PageTree,
    library: Library,
    *,
    use: str | None = None,
    referrals: Sequence[Referral] = (),
    earlier: Iterable[Library] = (),
    memory: Memory | None = None,
    aliases: Aliases | None = None,
    precedents: Precedents | None = None,
) -> Extraction:
    """What the library's templates find on the page.

    `use` names a template to apply whatever the address. `earlier` are the library's versions, newest first, and
    `precedents` tells how they fared on other pages.
    """
    extraction, budget = Extraction(), Budget(PAGE_SECONDS)
    forced = [name_key(name) for name in ([use] if use else [referral.template for referral in referrals])]
    sites = [site for site in library.sites.values() if forced[0] in site.plans] if use else library.sites_for(page.url)
    for site, versions in zip(sites, tee(earlier, len(sites)), strict=True):
        match = site.match(page.url)
        named = [site.plans[key] for key in forced if key in site.plans]
        match.plans = named if use else list(dict.fromkeys(match.plans + named))
        strangers: list[Plan] = []
        while True:
            watch = DriftWatch(page, memory, partial(was_edited, site, copy(versions)))
            gathering = Gathering(page, site, match, budget, watch)
            kept_from = keep_history(gathering, page.url, copy(versions), precedents)
            if not (found := [plan for plan in match.plans if plan not in named and is_stranger(gathering, plan)]):
                break
            strangers += found
            match = match.without(found)
        extraction.kept_from += kept_from
        share_with_rows(gathering)
        identify(gathering, page.url, referrals)
        extraction.claims += join_aliases(gathering, aliases)
        extraction.records += (records := finish_records(gathering))
        extraction.statements += fill_statements(gathering, records)
        extraction.referrals += find_referrals(gathering, page.url)
        extraction.labels += gathering.labels
        extraction.outcomes += [_matched(gathering, plan) for plan in match.plans if not plan.only_names_blocks]
        unmatched = (plan for plan in site.plans.values() if not (plan in match.plans or plan.only_names_blocks or use))
        extraction.outcomes += [
            _unmatched(site, plan, page.url, plan in strangers) for plan in islice(unmatched, _MOST_UNMATCHED)
        ]
        extraction.drifts += watch.drifts
        extraction.problems += gathering.problems + [Problem(each.file, each.line, str(each)) for each in watch.drifts]
    return extraction


def _matched(gathering: Gathering, plan: Plan) -> Outcome:
    fields = {planned.name: planned.slot in gathering.found for planned in plan.fields}
    found = [name for name, was_found in fields.items() if was_found]
    missing = [name for name, was_found in fields.items() if not was_found]
    return Outcome(plan.name, plan.file, matched=True, found=found, missing=missing)


def _unmatched(site: Site, plan: Plan, url: str, is_strange: bool) -> Outcome:
    reason = "it has no URLs, and no visited page refers this one to it"
    if is_strange:
        reason = OTHER_KIND
    elif plan in site.excepted_at(url):
        reason = "the address is one that it leaves out"
    elif patterns := site.patterns.get(plan):
        named, others = patterns[:_PATTERNS_NAMED], patterns[_PATTERNS_NAMED:]
        reason = f"the address is not {' or '.join(named)}" + (f" or {len(others)} more" if others else "")
    return Outcome(plan.name, plan.file, matched=False, reason=reason)
