"""Records while their values are gathered."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pagetrail.page.tree import Element
from pagetrail.records.model import Origin
from pagetrail.selectors.values import Value
from pagetrail.templates.resolve.concepts import Attribute, Concept
from pagetrail.templates.resolve.plans import PlannedRule, Slot


@dataclass(eq=False, slots=True)
class Found:
    """One field's values, and the rule that found them. `mixed` ones, of several rules, are not yet in order."""

    values: list[Value]
    planned: PlannedRule | None
    origin: Origin = "found"
    mixed: bool = False


@dataclass(eq=False, slots=True)
class Draft:
    """What one scope says of one concept, before it is a record. One that `is_referred` was named by another page."""

    concept: Concept
    scope: DraftScope
    fields: dict[Attribute, Found] = field(default_factory=dict)
    id: str | None = None
    iri: str = ""
    is_referred: bool = False


@dataclass(eq=False, slots=True)
class DraftScope:
    """The page, or one row of the repeating rule `planned`. `slots` are the fields that templates name in it."""

    slots: list[Slot]
    element: Element | None = None
    parent: DraftScope | None = None
    planned: PlannedRule | None = None
    drafts: dict[Concept, Draft] = field(default_factory=dict)

    def draft(self, concept: Concept) -> Draft:
        return self.drafts.get(concept) or self.drafts.setdefault(concept, Draft(concept, self))

    def add(self, slot: Slot, found: Found) -> None:
        before = self.draft(slot.concept).fields.setdefault(slot.attribute, found)
        if before is not found:
            before.values, before.mixed = before.values + found.values, True
            before.origin = found.origin if before.origin == "found" else before.origin

    def outwards(self) -> Iterator[DraftScope]:
        scope: DraftScope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def naming(self, concept: Concept) -> DraftScope | None:
        """The nearest scope, from this one outwards, that describes an object of the concept."""
        naming = (scope for scope in self.outwards() if any(slot.concept is concept for slot in scope.slots))
        return next(naming, None)
