"""Keeps the values that only an earlier version of a template finds, so that editing never costs history."""

from collections.abc import Iterable, Iterator
from copy import copy

from pagetrail.page.asides import Remoteness
from pagetrail.records.names import name_key
from pagetrail.templates.apply.corrections import Comparisons, Precedents, is_correction
from pagetrail.templates.apply.drafts import Draft, DraftScope, Found
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.identity import identify
from pagetrail.templates.apply.renames import EarlierSite, earlier_sites, field_rule
from pagetrail.templates.evidence.bounds import within
from pagetrail.templates.resolve.concepts import ID
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.plans import Plan, PlannedRule, Slot
from pagetrail.templates.resolve.site import Site, TemplateMatch

_CHILDREN_TRIED = 5


def keep_history(
    gathering: Gathering, url: str, earlier: Iterable[Library], precedents: Precedents | None
) -> list[str]:
    """Fills the fields that found nothing. Returns the names of the earlier templates that gave values."""
    site, kept_from = gathering.site, []
    tried = {field_rule(planned) for plan in gathering.plans for planned in plan.all_fields}
    for then in earlier_sites(site, earlier):
        match = then.site.match(url)
        moved = _rewritten_for_other_addresses(gathering, match, url)
        wanted = _slots([*gathering.plans, *moved], without=gathering.found)
        rules = {then.rule_now(each) for plan in match.plans for each in plan.all_fields}
        if not (fresh := {rule for rule in rules - tried if rule.name in wanted}):
            continue
        tried |= fresh
        old = Gathering(gathering.page, then.site, match, gathering.budget)
        found_then = {then.name_now(slot.name) for slot in old.found}
        if moved and not _finds_more(old, found_then, site, moved):
            wanted = _slots(gathering.plans, without=gathering.found)
        # What a selector that is still in force finds has been judged already, and may have been refused.
        wanted = {rule.name: wanted[rule.name] for rule in fresh if rule.name in wanted}
        if precedents and not found_then.isdisjoint(wanted):
            wanted = _uncorrected(old, then, wanted, precedents(site, then))
        identify(old, url, ())
        gave_values = [_keep(gathering, draft, then, wanted) for draft in old.drafts()]
        if any(gave_values):
            kept_from += [plan.name for plan in match.plans]
        gathering.found.update(wanted[name] for name in found_then if name in wanted)
    return list(dict.fromkeys(kept_from))


def was_edited(site: Site, earlier: Iterator[Library], planned: PlannedRule) -> bool:
    """Whether an earlier version, in force since the page was seen, found the rule's field in another way."""
    rule = field_rule(planned)
    for then in earlier_sites(site, copy(earlier)):
        rules = (then.rule_now(old) for plan in then.site.plans.values() for old in plan.fields)
        if (of_field := {old for old in rules if old.name == rule.name}) and rule not in of_field:
            return True
    return False


def _uncorrected(
    old: Gathering, then: EarlierSite, wanted: dict[str, Slot], comparisons: Comparisons
) -> dict[str, Slot]:
    """The wanted fields, less those whose old selector was simply wrong."""
    foreign = {
        then.name_now(Slot(draft.concept, attribute).name)
        for draft in old.scopes[0].drafts.values()
        for attribute, found in draft.fields.items()
        if not within(old.page, found.values, Remoteness.MARGIN)
    }
    return {
        name: slot
        for name, slot in wanted.items()
        if not is_correction(comparisons.get(name, []), old.page.seen, is_foreign=name in foreign)
    }


def _rewritten_for_other_addresses(gathering: Gathering, old: TemplateMatch, url: str) -> list[Plan]:
    current = (gathering.site.plans.get(name_key(plan.name)) for plan in old.plans)
    return [plan for plan in current if plan and plan not in (*gathering.plans, *gathering.site.excepted_at(url))]


def _finds_more(old: Gathering, found_then: set[str], site: Site, moved: list[Plan]) -> bool:
    """Whether the old templates find fields that today's would not.

    They do after a redesign that changed the addresses too, and not if the author only narrowed the patterns.
    """
    found_now = Gathering(old.page, site, TemplateMatch(moved), old.budget).found
    return not _slots(moved, without=found_now).keys().isdisjoint(found_then)


def _slots(plans: list[Plan], without: set[Slot]) -> dict[str, Slot]:
    slots = (planned.slot for plan in plans for planned in plan.all_fields)
    return {name_key(slot.name): slot for slot in slots if slot and slot not in without}


def _keep(gathering: Gathering, old: Draft, then: EarlierSite, wanted: dict[str, Slot]) -> bool:
    """Copies the wanted fields of an earlier version's draft, and tells whether it had any."""
    fields = {then.name_now(Slot(old.concept, attribute).name): found for attribute, found in old.fields.items()}
    kept = {wanted[key]: found for key, found in fields.items() if key in wanted}
    for slot, found in kept.items():
        scope = _counterpart(gathering, old)
        scope.add(slot, Found(found.values, found.planned, "kept", found.mixed))
        draft = scope.drafts[slot.concept]
        if old.id is not None and ID not in draft.fields and old.concept.key == slot.concept.key:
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
