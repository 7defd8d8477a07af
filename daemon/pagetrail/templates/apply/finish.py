"""Turns drafts into records: shares a listing's fields out to its rows, joins namesakes, types values and links."""

from operator import itemgetter

from pagetrail.addresses import normal_address, split_address
from pagetrail.page.language import language_of
from pagetrail.records.model import Field, Link, Problem, Record, Referral, TypedValue, ValueType
from pagetrail.records.typed import NotTyped
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.apply.drafts import Draft, Found
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.apply.identity import links_in
from pagetrail.templates.apply.prices import as_drawn
from pagetrail.templates.apply.typed_values import typed_value
from pagetrail.templates.resolve.concepts import ID, Attribute

_MOST_PROBLEMS_A_RULE = 3


def share_with_rows(gathering: Gathering) -> None:
    """Moves the page's fields into its rows where they describe those, as a listing's category does."""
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
    """A record for each object that the drafts describe."""
    records: dict[str, Record] = {}
    for draft in gathering.drafts():
        fields = {name.name: _field(gathering, name, found) for name, found in draft.fields.items() if name is not ID}
        fields = {name: field for name, field in fields.items() if field.values}
        row = gathering.page.numbers.get(draft.scope.element) if draft.scope.element is not None else None
        classes = [concept.iri for concept in draft.concept.lineage]
        record = Record(draft.iri, draft.concept.name, draft.id, fields, [] if row is None else [row], classes=classes)
        sought = {slot.attribute.name for slot in draft.scope.slots if slot.concept is draft.concept} - {ID.name}
        record.lacking = sorted(sought - fields.keys())
        if (first := records.setdefault(draft.iri, record)) is not record:
            _join(first, record)
    if len(records) > 1:
        _link(gathering, records)
    return list(records.values())


def find_referrals(gathering: Gathering, url: str) -> list[Referral]:
    """The other pages of the site to which a `reference` leads, each with the template that it is to get."""
    referrals, site = [], split_address(url)[0]
    for planned, element, scope in gathering.references:
        links = links_in(gathering.page, element)
        targets = [links[element]] if element in links else links.values()
        addresses = {normal_address(link) for link in targets if split_address(link)[0] == site} - {normal_address(url)}
        if len(addresses) == 1 and planned.reference:
            concepts = (*(concept for concept, _ in planned.reference.own_slots), planned.concept)
            draft = next((scope.drafts[concept] for concept in concepts if concept in scope.drafts), None)
            described = (draft.concept.name, draft.iri, draft.id) if draft else ("", "", None)
            referrals.append(Referral(addresses.pop(), planned.reference.name, *described))
    return list(dict.fromkeys(referrals))


def _field(gathering: Gathering, attribute: Attribute, found: Found) -> Field:
    page, given = gathering.page, found.values
    language = language_of(page, holder(given[0].node)) if attribute.type and given else ""
    if attribute.type in (None, "money", "decimal", "integer"):
        given = as_drawn(page, given, attribute.type, language)
    placed = [(page.number_of(holder(value.node)), value) for value in given]
    if found.mixed:
        placed.sort(key=itemgetter(0))
    values: dict[str, Value] = {}
    for _, value in placed:
        values.setdefault(value.text, value)
    elements = list(dict.fromkeys([number for number, _ in placed if number >= 0]))
    field = Field(list(values), elements, found.origin, attribute.iri)
    if attribute.type:
        field.typed = [_typed(gathering, attribute.type, found, value, language) for value in values.values()]
    return field


def _typed(gathering: Gathering, kind: ValueType, found: Found, value: Value, language: str) -> TypedValue | None:
    try:
        return typed_value(
            gathering.page, value, kind, language, is_whole=not (found.planned and found.planned.rule.regex)
        )
    except NotTyped as reason:
        if planned := found.planned:
            rule = planned.rule
            if sum(1 for problem in gathering.problems if problem.line == rule.line) < _MOST_PROBLEMS_A_RULE:
                message = f'{planned.name} stays text, since "{value.text[:60]}" {reason}'
                gathering.problems.append(Problem(rule.file, rule.line, message))
        return None


def _join(first: Record, other: Record) -> None:
    """Adds a second row of one object to the first. A row adds nothing to the page's subject."""
    if not first.elements:
        return
    first.elements += other.elements
    first.lacking = [name for name in first.lacking if name not in other.fields]
    for name, field in other.fields.items():
        if (known := first.fields.setdefault(name, field)) is not field:
            fresh = [place for place, value in enumerate(field.values) if value not in known.values]
            known.values += [field.values[place] for place in fresh]
            known.typed += [field.typed[place] for place in fresh if field.typed]
            known.elements += field.elements


def _link(gathering: Gathering, records: dict[str, Record]) -> None:
    """Links each record to those in its rows for whose concept it has an attribute."""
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
