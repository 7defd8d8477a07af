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


def keep_history(gathering: Gathering, url: str, earlier: Iterable[Library]) -> list[str]:
    """Fills the fields that found nothing. Returns the names of the earlier templates that gave values."""
    site, kept_from = gathering.site, []
    tried = {step.key for plan in gathering.plans for step in plan.all_fields}
    for library in earlier:
        if (old_site := library.sites.get(site.name)) is None:
            continue
        match = old_site.match(url)
        moved = _rewritten_for_other_addresses(gathering, match)
        wanted = _slots([*gathering.plans, *moved], without=gathering.found)
        fresh = {step.key for plan in match.plans for step in plan.all_fields if name_key(step.name) in wanted} - tried
        if not fresh:
            continue
        tried |= fresh
        old = Gathering(gathering.page, old_site, match, gathering.budget)
        if moved and not _finds_more(old, site, moved):
            wanted = _slots(gathering.plans, without=gathering.found)
        identify(old, url, ())
        if [draft for draft in old.drafts() if _keep(gathering, draft, wanted)]:
            kept_from += [plan.name for plan in match.plans]
        gathering.found.update(wanted[name] for name in map(_key, old.found) if name in wanted)
    return list(dict.fromkeys(kept_from))


def was_edited(site: Site, earlier: Iterator[Library], step: PlannedRule) -> bool:
    """Whether an earlier version, in force since the page was seen, found the step's field in another way."""
    for library in copy(earlier):
        plans = library.sites[site.name].plans.values() if site.name in library.sites else ()
        keys = {old.key for plan in plans for old in plan.fields if old.name == step.name}
        if keys and step.key not in keys:
            return True
    return False


def _rewritten_for_other_addresses(gathering: Gathering, old: TemplateMatch) -> list[Plan]:
    current = (gathering.site.plans.get(name_key(plan.name)) for plan in old.plans)
    return [plan for plan in current if plan and plan not in gathering.plans]


def _finds_more(old: Gathering, site: Site, moved: list[Plan]) -> bool:
    """True after a redesign that changed the addresses too; false if the author only narrowed the patterns."""
    found_now = Gathering(old.page, site, TemplateMatch(moved), old.budget).found
    return not _slots(moved, without=found_now).keys().isdisjoint(map(_key, old.found))


def _slots(plans: list[Plan], without: set[Slot]) -> dict[str, Slot]:
    slots = (step.slot for plan in plans for step in plan.all_fields)
    return {_key(slot): slot for slot in slots if slot and slot not in without}


def _key(slot: Slot) -> str:
    return name_key(f"{slot[0].name}.{slot[1].name}")


def _keep(gathering: Gathering, old: Draft, wanted: dict[str, Slot]) -> bool:
    kept = {wanted[key]: found for name, found in old.fields.items() if (key := _key((old.concept, name))) in wanted}
    for slot, found in kept.items():
        scope = _counterpart(gathering, old)
        scope.add(slot, Found(found.values, found.step, "kept", found.mixed))
        draft = scope.drafts[slot[0]]
        if old.id is not None and ID not in draft.fields:
            draft.id, draft.iri = old.id, old.iri
    return bool(kept)


def _counterpart(gathering: Gathering, old: Draft) -> DraftScope:
    """The scope of the same row, though its selector may now give an element around it or within it."""
    element = old.scope.element
    if element is None:
        return gathering.scopes[0]
    rows = gathering.rows
    for near in (element, element.getparent(), *element[:5]):
        if near in rows and (near is element or old.concept.key in {slot[0].key for slot in rows[near].slots}):
            return rows[near]
    rows[element] = DraftScope([], element, gathering.scopes[0], old.scope.step)
    gathering.scopes.append(rows[element])
    return rows[element]
