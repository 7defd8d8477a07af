"""Follows a field through a site's earlier templates, in which it may have had another name."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pagetrail.records.names import name_key
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.plans import PlannedRule
from pagetrail.templates.resolve.site import Site

_REMEMBERED_EDITS = 100


class FieldRule(NamedTuple):
    """One way of finding a field, whose `name` is a key."""

    name: str
    template: str
    selectors: tuple[str, ...]
    regex: str


class EarlierSite(NamedTuple):
    """`renamed` has today's key for each field that had another name then."""

    site: Site
    renamed: dict[str, str]

    def name_now(self, name: str) -> str:
        return self.renamed.get(name_key(name), name_key(name))

    def rule_now(self, planned: PlannedRule) -> FieldRule:
        return field_rule(planned)._replace(name=self.name_now(planned.name))


def field_rule(planned: PlannedRule) -> FieldRule:
    return FieldRule(name_key(planned.name), planned.template, planned.selectors, planned.rule.regex)


def earlier_sites(site: Site, earlier: Iterable[Library]) -> Iterator[EarlierSite]:
    """Newest first, as the libraries are."""
    later = EarlierSite(site, {})
    for library in earlier:
        if old := library.sites.get(site.name):
            step = {was: later.name_now(then) for was, then in _renames(old, later.site).items()}
            yield (later := EarlierSite(old, later.renamed | step))


@lru_cache(_REMEMBERED_EDITS)
def _renames(old: Site, new: Site) -> dict[str, str]:
    """A field was renamed if its rule has gone, and one has come that differs in nothing but the name."""
    before, after = _field_rules(old), _field_rules(new)
    come = {rule._replace(name=""): rule.name for rule in sorted(after - before)}
    gone = ((rule.name, rule._replace(name="")) for rule in sorted(before - after))
    return {name: come[nameless] for name, nameless in gone if nameless in come}


def _field_rules(site: Site) -> set[FieldRule]:
    return {field_rule(planned) for plan in site.plans.values() for planned in plan.fields}
