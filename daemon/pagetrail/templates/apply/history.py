"""Keeps the values that only an earlier version of a template finds, so that editing never costs history."""

from collections.abc import Iterable, Iterator
from copy import copy

from pagetrail.records.names import name_key
from pagetrail.templates.apply.drafts import Draft, DraftScope, Found
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.identity import identify
from pagetrail.templates.resolve.concepts import ID
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.plans import Plan, PlannedRule, Slot
from pagetrail.templates.resolve.site import Site, TemplateMatch

_CHILDREN_TRIED = 5


def keep_history(gathering: Gathering, url: str, earlier: Iterable[Library]) -> list[str]:
    """Fills the fields that found nothing. Returns the names of the earlier templates that gave values."""
    site, kept_from = gathering.site, []
    tried = {planned.key for plan in gathering.plans for planned in plan.all_fields}
    for library in earlier:
        if (old_site := library.sites.get(site.name)) is None:
            continue
        match = old_site.match(url)
        moved = _rewritten_for_other_addresses(gathering, match)
        wanted = _slots([*gathering.plans, *moved], without=gathering.found)
        fresh = {each.key for plan in match.plans for each in plan.all_fields if name_key(each.name) in wanted} - tried
        if not fresh:
            continue
        tried |= fresh
        old = Gathering(gathering.page, old_site, match, gathering.budget)
        if moved and not _finds_more(old, site, moved):
            wanted = _slots(gathering.plans, without=gathering.found)
        identify(old, url, ())
        gave_values = [_keep(gathering, draft, wanted) for draft in old.drafts()]
        if any(gave_values):
            kept_from += [plan.name for plan in match.plans]
        gathering.found.update(wanted[name] for name in map(_key, old.found) if name in wanted)
    return list(dict.fromkeys(kept_from))


def was_edited(site: Site, earlier: Iterator[Library], planned: PlannedRule) -> bool:
    """Whether an earlier version, in force since the page was seen, found the rule's field in another way."""
    for library in copy(earlier):
        plans = library.sites[site.name].plans.values() if site.name in library.sites else ()
        keys = {old.key for plan in plans for old in plan.fields if old.name == planned.name}
        if keys and planned.key not in keys:
            return True
    return False


def _rewritten_for_other_addresses(gathering: Gathering, old: TemplateMatch) -> list[Plan]:
    current = (gathering.site.plans.get(name_key(plan.name)) for plan in old.plans)
    return [plan for plan in current if plan and plan not in gathering.plans]


def _finds_more(old: Gathering, site: Site, moved: list[Plan]) -> bool:
    """Whether the old templates find fields that today's would not.

    They do after a redesign that changed the addresses too, and not if the author only narrowed the patterns.
    """
    found_now = Gathering(old.page, site, TemplateMatch(moved), old.budget).found
    return not _slots(moved, without=found_now).keys().isdisjoint(map(_key, old.found))


def _slots(plans: list[Plan], without: set[Slot]) -> dict[str, Slot]:
    slots = (planned.slot for plan in plans for planned in plan.all_fields)
    return {_key(slot): slot for slot in slots if slot and slot not in without}


def _key(slot: Slot) -> str:
    return name_key(slot.name)


def _keep(gathering: Gathering, old: Draft, wanted: dict[str, Slot]) -> bool:
    """Copies the wanted fields of an earlier version's draft, and tells whether it had any."""
    fields = {_key(Slot(old.concept, attribute)): found for attribute, found in old.fields.items()}
    kept = {wanted[key]: found for key, found in fields.items() if key in wanted}
    for slot, found in kept.items():
        scope = _counterpart(gathering, old)
        scope.add(slot, Found(found.values, found.planned, "kept", found.mixed))
        draft = scope.drafts[slot.concept]
        if old.id is not None and ID not in draft.fields:
            draft.id, draft.iri = old.id, old.iri
    return bool(kept)


def _counterpart(gathering: Gathering, old: Draft) -> DraftScope:
    """The scope of the same row, though its selector may now give an element around it or within it."""
    element = old.scope.element
    if element is None:
        return gathering.scopes[0]
    rows = gathering.rows
    for near in (element, element.getparent(), *element[:_CHILDREN_TRIED]):
        if near in rows and (near is element or old.concept.key in {slot.concept.key for slot in rows[near].slots}):
            return rows[near]
    rows[element] = DraftScope([], element, gathering.scopes[0], old.scope.planned)
    gathering.scopes.append(rows[element])
    return rows[element]
