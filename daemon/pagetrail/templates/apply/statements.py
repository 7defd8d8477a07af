"""Fills a template's `<statements>` with what it found."""

from collections.abc import Iterator
from itertools import islice, product

from pagetrail.records.iris import RDF, UNL, digest, record_prefix, segment
from pagetrail.records.model import RdfLiteral, Record, Statement
from pagetrail.records.typed import typed_term
from pagetrail.templates.apply.drafts import DraftScope
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.read.model import Blank, PatternTerm, Variable, Word
from pagetrail.templates.resolve.concepts import ID, Concept
from pagetrail.templates.resolve.plans import Plan, Slot

_MOST_COMBINATIONS = 10_000


def fill_statements(gathering: Gathering, records: list[Record]) -> list[Statement]:
    """The triples that the templates' statements give, once for the page and for each row."""
    plans = dict.fromkeys([*gathering.plans, *(planned.reference for planned, _, _ in gathering.references)])
    filler = _Filler(gathering, records)
    found = (statement for plan in plans if plan and plan.statements for statement in filler.statements(plan))
    return list(dict.fromkeys(found))


class _Filler:
    def __init__(self, gathering: Gathering, records: list[Record]) -> None:
        self._gathering = gathering
        self._records = records

    def statements(self, plan: Plan) -> Iterator[Statement]:
        by_iri = {record.iri: record for record in self._records}
        for scope in self._gathering.scopes:
            bound = {
                concept: by_iri[draft.iri]
                for outer in reversed(list(scope.outwards()))
                for concept, draft in outer.drafts.items()
            }
            for pattern in plan.statements if scope.drafts else ():
                choices = [self._choices(term, plan, bound) for term in pattern.terms]
                for subject, predicate, value in islice(product(*choices), _MOST_COMBINATIONS):
                    if isinstance(subject, RdfLiteral) and isinstance(pattern.terms[0], Word):
                        # A UNL relation may start at a value, which RDF can only do through a node.
                        node = f"{record_prefix(self._gathering.site.name, 'value')}text:{segment(subject.value)}"
                        yield Statement(node, f"{RDF}value", subject)
                        subject = node
                    if isinstance(subject, str) and isinstance(predicate, str) and self._is_its(pattern.terms, scope):
                        yield Statement(subject, predicate, value)

    def _is_its(self, terms: tuple[PatternTerm, ...], scope: DraftScope) -> bool:
        """Whether the statement is this scope's to make. One about the subject is not made again for each row."""
        meanings = [meaning for term in terms if (meaning := self._meaning(term))]
        concepts = [meaning if isinstance(meaning, Concept) else meaning.concept for meaning in meanings]
        return not concepts or not scope.drafts.keys().isdisjoint(concepts)

    def _meaning(self, term: PatternTerm) -> Concept | Slot | None:
        if isinstance(term, Variable | Word):
            return self._gathering.site.meaning(term.name if isinstance(term, Variable) else term.text)
        return None

    def _choices(self, term: PatternTerm, plan: Plan, bound: dict[Concept, Record]) -> list[str | RdfLiteral]:
        """What the term may stand for, given the records that are `bound` to concepts."""
        if isinstance(term, str | RdfLiteral):
            return [term]
        if isinstance(term, Blank):
            label = digest(plan.name, term.label, sorted(record.iri for record in bound.values()))
            return [f"{record_prefix(self._gathering.site.name, 'node')}blank:{label}"]
        meaning = self._meaning(term)
        if isinstance(meaning, Concept) and meaning in bound:
            return [bound[meaning].iri]
        if isinstance(meaning, Slot):
            return _values(bound[meaning.concept], meaning) if meaning.concept in bound else []
        if isinstance(term, Variable) or any(meaning is planned.concept for planned in plan.all_fields):
            return []
        headword = self._gathering.site.meaning(term.text.partition("(")[0])
        return [headword.iri if isinstance(headword, Concept) else f"{UNL}word:{segment(term.text)}"]


def _values(record: Record, slot: Slot) -> list[str | RdfLiteral]:
    if slot.attribute is ID:
        return [] if record.id is None else [RdfLiteral(record.id)]
    if (field := record.fields.get(slot.attribute.name)) is None:
        return []
    return list(map(typed_term, field.values, field.typed or [None] * len(field.values), strict=True))
