"""Turns drafts into records: shares a listing's fields out to its rows, joins namesakes, types values and links."""

from pagetrail.addresses import normal_address, split_address
from pagetrail.page.links import absolute
from pagetrail.page.tree import PageTree
from pagetrail.records.model import Field, Link, Problem, Record, Referral, TypedValue
from pagetrail.records.typed import NotTyped, typed
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.apply.drafts import Draft, Found
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.identity import links_in
from pagetrail.templates.resolve.concepts import ID, Attribute


def share_with_rows(gathering: Gathering) -> None:
    """A listing's category describes each of its rows, not an object of its own."""
    if not gathering.row_slots and len(gathering.scopes) == 1:
        return
    rows_of: dict[Draft, list[Draft]] = {}
    for row in gathering.drafts():
        outer = (scope.drafts.get(row.concept) for scope in row.scope.outwards() if scope is not row.scope)
        if owner := next(filter(None, outer), None):
            rows_of.setdefault(owner, []).append(row)
    for draft in list(gathering.drafts()):
        rows = rows_of.get(draft, [])
        given = {attribute for row in rows for attribute in row.fields}
        if not rows and draft.scope.element is None:
            given = {attribute for concept, attribute in gathering.row_slots if concept is draft.concept}
        if given and ID not in draft.fields and given.isdisjoint(draft.fields):
            del draft.scope.drafts[draft.concept]
            for row in rows:
                row.fields |= draft.fields


def finish_records(gathering: Gathering) -> list[Record]:
    records: dict[str, Record] = {}
    for draft in gathering.drafts():
        fields = {name.name: _field(gathering, name, found) for name, found in draft.fields.items() if name is not ID}
        row = gathering.page.numbers.get(draft.scope.element) if draft.scope.element is not None else None
        classes = [concept.iri for concept in draft.concept.lineage]
        record = Record(draft.iri, draft.concept.name, draft.id, fields, [] if row is None else [row], classes=classes)
        if (first := records.setdefault(draft.iri, record)) is not record:
            _join(first, record)
    if len(records) > 1:
        _link(gathering, records)
    return list(records.values())


def find_referrals(gathering: Gathering, url: str) -> list[Referral]:
    referrals, site = [], split_address(url)[0]
    for step, element, scope in gathering.references:
        links = links_in(gathering.page, element)
        targets = [links[element]] if element in links else links.values()
        addresses = {normal_address(link) for link in targets if split_address(link)[0] == site} - {normal_address(url)}
        if len(addresses) == 1 and step.reference:
            concepts = (*(concept for concept, _ in step.reference.own_slots), step.concept)
            draft = next((scope.drafts[concept] for concept in concepts if concept in scope.drafts), None)
            described = (draft.concept.name, draft.iri, draft.id) if draft else ("", "", None)
            referrals.append(Referral(addresses.pop(), step.reference.name, *described))
    return list(dict.fromkeys(referrals))


def _field(gathering: Gathering, attribute: Attribute, found: Found) -> Field:
    placed = [(gathering.page.number_of(holder(value.node)), value) for value in found.values]
    if found.mixed:
        placed.sort(key=lambda pair: pair[0])
    values: dict[str, Value] = {}
    for _, value in placed:
        values.setdefault(value.text, value)
    elements = list(dict.fromkeys([number for number, _ in placed if number >= 0]))
    field = Field(list(values), elements, found.origin, attribute.iri)
    if attribute.type:
        field.typed = [_typed(gathering, attribute, found, value) for value in values.values()]
    return field


def _typed(gathering: Gathering, attribute: Attribute, found: Found, value: Value) -> TypedValue | None:
    assert attribute.type
    try:
        return typed(_machine_text(gathering.page, attribute, found, value), attribute.type)
    except NotTyped as reason:
        if found.step and sum(problem.line == found.step.rule.line for problem in gathering.problems) < 3:
            message = f'{found.step.name} stays text, since "{value.text[:60]}" {reason}'
            gathering.problems.append(Problem(found.step.rule.file, found.step.rule.line, message))
        return None


def _machine_text(page: PageTree, attribute: Attribute, found: Found, value: Value) -> str:
    """A link's address and a `<time>`'s date say exactly what their texts say loosely."""
    element = None if isinstance(value.node, str) or (found.step and found.step.rule.regex) else value.node
    if attribute.type == "url":
        link = None if element is None else element.get("href")
        is_relative = value.text.startswith(("/", "./", "../"))
        return absolute(page, element, link or value.text) if link or is_relative else value.text
    return element.get("datetime", value.text) if attribute.type == "date" and element is not None else value.text


def _join(first: Record, other: Record) -> None:
    """The subject may also be listed among its related rows, which then add nothing to it."""
    if not first.elements:
        return
    first.elements += other.elements
    for name, field in other.fields.items():
        if (known := first.fields.setdefault(name, field)) is not field:
            fresh = [place for place, value in enumerate(field.values) if value not in known.values]
            known.values += [field.values[place] for place in fresh]
            known.typed += [field.typed[place] for place in fresh if field.typed]
            known.elements += field.elements


def _link(gathering: Gathering, records: dict[str, Record]) -> None:
    links: dict[tuple[str, Link], None] = {}
    attributes: dict[tuple[object, object], Attribute | None] = {}
    for draft in gathering.drafts():
        for owner in (owner for scope in draft.scope.outwards() for owner in scope.drafts.values()):
            if (pair := (owner.concept, draft.concept)) not in attributes:
                attributes[pair] = owner.concept.attribute_for(draft.concept)
            if (attribute := attributes[pair]) and owner.iri != draft.iri:
                links[owner.iri, Link(attribute.name, attribute.iri, draft.iri)] = None
    for iri, link in links:
        records[iri].links.append(link)
