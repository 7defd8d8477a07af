"""A template with its names resolved, ready to apply."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from pagetrail.records.iris import digest
from pagetrail.templates.evidence.model import Evidence, from_attributes
from pagetrail.templates.read.model import Rule, StatementPattern
from pagetrail.templates.resolve.concepts import ID, Attribute, Concept

Slot = tuple[Concept, Attribute]


@dataclass(eq=False)
class PlannedRule:
    """`trail` is the selectors that lead to it. It has a `concept` without an `attribute` if it is a label."""

    rule: Rule
    template: str
    trail: tuple[str, ...]
    concept: Concept | None = None
    attribute: Attribute | None = None
    reference: "Plan | None" = None
    steps: list["PlannedRule"] = field(default_factory=list)

    @cached_property
    def slot(self) -> Slot | None:
        return (self.concept, self.attribute) if self.concept and self.attribute else None

    @cached_property
    def name(self) -> str:
        return f"{self.slot[0].name}.{self.slot[1].name}" if self.slot else ""

    @cached_property
    def key(self) -> str:
        """Changes when the author changes what this step finds, and only then."""
        return digest(self.concept and self.concept.iri, self.template, self.name, self.trail, self.rule.regex)

    @cached_property
    def evidence(self) -> Evidence | None:
        return from_attributes(self.rule.evidence, self.rule.selector.text, self.rule.regex)

    @cached_property
    def own_slots(self) -> list[Slot]:
        """Of a block: the fields of each repetition."""
        return slots_in(self.steps, through_blocks=False)

    @cached_property
    def only_slot(self) -> Slot | None:
        """Of a block: its one field, if it has no other."""
        slots = slots_in(self.steps, through_blocks=True)
        return slots[0] if len(slots) == 1 and slots[0][1] is not ID else None


@dataclass(eq=False)
class Plan:
    name: str
    file: str
    line: int
    steps: list[PlannedRule] = field(default_factory=list)
    statements: list[StatementPattern] = field(default_factory=list)

    @cached_property
    def own_slots(self) -> list[Slot]:
        return slots_in(self.steps, through_blocks=False)

    @cached_property
    def fields(self) -> list[PlannedRule]:
        """Without those of the templates that it refers to, which may be meant for other pages."""
        return [step for step in walk(self.steps, through_blocks=True, references=False) if step.slot]

    @cached_property
    def all_fields(self) -> list[PlannedRule]:
        return [step for step in walk(self.steps, through_blocks=True, references=True) if step.slot]


def walk(steps: list[PlannedRule], *, through_blocks: bool, references: bool) -> Iterator[PlannedRule]:
    pending, entered = steps[::-1], set()
    while pending:
        yield (step := pending.pop())
        if references and step.reference and step.reference not in entered:
            entered.add(step.reference)
            pending += step.reference.steps[::-1]
        if through_blocks or step.rule.kind != "block":
            pending += step.steps[::-1]


def slots_in(steps: list[PlannedRule], *, through_blocks: bool) -> list[Slot]:
    found = walk(steps, through_blocks=through_blocks, references=True)
    return list(dict.fromkeys(step.slot for step in found if step.slot))
