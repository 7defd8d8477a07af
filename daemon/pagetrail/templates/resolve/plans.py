"""A template with its names resolved, ready to apply."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pagetrail.records.iris import digest
from pagetrail.templates.evidence.attributes import from_attributes
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.read.model import Rule, StatementPattern
from pagetrail.templates.resolve.concepts import ID, Attribute, Concept


class Slot(NamedTuple):
    """The field that a rule fills, such as `book.title`."""

    concept: Concept
    attribute: Attribute

    @property
    def name(self) -> str:
        return f"{self.concept.name}.{self.attribute.name}"


@dataclass(eq=False)
class PlannedRule:
    """A rule with its names resolved. One with a `concept` and no `attribute` is a label.

    `selectors` are those of the rules around it, and then its own.
    """

    rule: Rule
    template: str
    selectors: tuple[str, ...]
    concept: Concept | None = None
    attribute: Attribute | None = None
    reference: Plan | None = None
    children: list[PlannedRule] = field(default_factory=list)

    @cached_property
    def slot(self) -> Slot | None:
        return Slot(self.concept, self.attribute) if self.concept and self.attribute else None

    @cached_property
    def name(self) -> str:
        return self.slot.name if self.slot else ""

    @property
    def attribute_name(self) -> str:
        return self.attribute.name if self.attribute else ""

    @cached_property
    def key(self) -> str:
        """Identifies the rule. It changes when the author changes what the rule finds, and only then."""
        return digest(self.concept and self.concept.iri, self.template, self.name, self.selectors, self.rule.regex)

    @cached_property
    def evidence(self) -> Evidence | None:
        return from_attributes(self.rule.evidence, self.rule.selector.text, self.rule.regex)

    @cached_property
    def own_slots(self) -> list[Slot]:
        """The fields of each row, for a rule that repeats."""
        return _slots_in(self.children, into_rows=False)

    @cached_property
    def only_slot(self) -> Slot | None:
        """The one field of a rule that repeats, if it has no other."""
        slots = _slots_in(self.children, into_rows=True)
        return slots[0] if len(slots) == 1 and slots[0].attribute is not ID else None


@dataclass(eq=False)
class Plan:
    """A template, joined from all its sections in a site's files."""

    name: str
    file: str
    line: int
    rules: list[PlannedRule] = field(default_factory=list)
    statements: list[StatementPattern] = field(default_factory=list)

    @cached_property
    def own_slots(self) -> list[Slot]:
        """The fields outside any row."""
        return _slots_in(self.rules, into_rows=False)

    @cached_property
    def row_rules(self) -> list[PlannedRule]:
        """The repeating rules that give records, rather than list the values of one field of the page's subject."""
        subjects = {slot.concept for slot in self.own_slots}
        repeating = (each for each in walk(self.rules, into_rows=True, references=False) if each.rule.repeats)
        return [each for each in repeating if not (each.only_slot and each.only_slot.concept in subjects)]

    @cached_property
    def only_names_blocks(self) -> bool:
        """Such a template switches no recording on, and makes no group of pages."""
        rules = [planned.rule for planned in self.rules]
        return bool(rules) and all(rule.label and not rule.concept and not rule.reference for rule in rules)

    @cached_property
    def fields(self) -> list[PlannedRule]:
        """The rules that fill a field. Those of templates that it refers to may be meant for other pages."""
        return [planned for planned in walk(self.rules, into_rows=True, references=False) if planned.slot]

    @cached_property
    def all_fields(self) -> list[PlannedRule]:
        """The rules that fill a field, in the templates that it refers to as well."""
        return [planned for planned in walk(self.rules, into_rows=True, references=True) if planned.slot]


def walk(rules: list[PlannedRule], *, into_rows: bool, references: bool) -> Iterator[PlannedRule]:
    """The rules and those within them, in the order of the file."""
    pending, entered = rules[::-1], set()
    while pending:
        yield (planned := pending.pop())
        if references and planned.reference and planned.reference not in entered:
            entered.add(planned.reference)
            pending += planned.reference.rules[::-1]
        if into_rows or not planned.rule.repeats:
            pending += planned.children[::-1]


def _slots_in(rules: list[PlannedRule], *, into_rows: bool) -> list[Slot]:
    found = walk(rules, into_rows=into_rows, references=True)
    return list(dict.fromkeys(planned.slot for planned in found if planned.slot))
