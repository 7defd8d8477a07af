"""Runs a site's templates on a page, and gathers what they find by repetition."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Label, Problem
from pagetrail.selectors.paths.limit import PAGE_SECONDS, RULE_SECONDS, Budget, RunawayError, start_clock
from pagetrail.selectors.paths.query import Node, Query, anchor_of, compile_query, holder
from pagetrail.selectors.paths.rebase import Anchor
from pagetrail.selectors.values import Value, read_values
from pagetrail.templates.apply.drafts import Draft, DraftScope, Found
from pagetrail.templates.apply.positions import drop_slipped
from pagetrail.templates.apply.spans import slipped_column
from pagetrail.templates.evidence.bounds import without_foreign
from pagetrail.templates.repair.watch import DriftWatch
from pagetrail.templates.resolve.plans import Plan, PlannedRule, Slot
from pagetrail.templates.resolve.site import Site, TemplateMatch

_MOST_REFERENCES = 20


class Place(NamedTuple):
    """Where selectors start, and whose fields they fill."""

    element: Element
    scope: DraftScope


class Gathering:
    """Applies the matching templates to a page, and holds what they found.

    `scopes` are the page and then its rows. `found` names the fields that gave a value, and `references` where each
    reference leads. All the gatherings of one page share its `budget`, those of earlier template versions too.
    """

    def __init__(
        self, page: PageTree, site: Site, match: TemplateMatch, budget: Budget, watch: DriftWatch | None = None
    ) -> None:
        self.page, self.site, self.plans = page, site, match.plans
        self.labels: list[Label] = []
        self.problems: list[Problem] = []
        self.found: set[Slot] = set()
        self.references: list[tuple[PlannedRule, Element, DraftScope]] = []
        self.row_slots: set[Slot] = set()
        self._watch = watch
        self._unfound: list[tuple[PlannedRule, Slot, list[Place]]] = []
        self.budget = budget
        top = DraftScope(
            [slot for plan in match.plans for slot in plan.own_slots] + [slot for slot, _ in match.captures]
        )
        self.scopes = [top]
        for slot, text in match.captures:
            top.add(slot, Found([Value(text, text)], None))
            self.found.add(slot)
        for plan in match.plans:
            self._apply(plan.rules, [Place(page.root, top)], None, (plan,))
        if watch:
            self._find_again(watch)
        drop_slipped(self.scopes[1:])

    @cached_property
    def rows(self) -> dict[Element | None, DraftScope]:
        return {scope.element: scope for scope in self.scopes[1:]}

    def drafts(self) -> Iterator[Draft]:
        return (draft for scope in self.scopes for draft in scope.drafts.values())

    def _apply(
        self, rules: list[PlannedRule], places: list[Place], anchor: Anchor | None, active: tuple[Plan, ...]
    ) -> None:
        """Runs the rules in each place. `active` is the template and those that references have led into."""
        for planned in rules:
            rule = planned.rule
            try:
                if self.budget.is_spent():
                    raise PagetrailError(f"the page's templates have taken their {PAGE_SECONDS:.0f} s")
                query = compile_query(rule.selector, anchor, rule.kind != "tag")
                found = query.run(self.page, [place.element for place in places])
                if rule.kind == "tag":
                    self._tag(planned, query, places, found, active)
                else:
                    self._descend(planned, places, _inside(places, found), anchor, active)
            except (RunawayError, PagetrailError) as error:
                cause = str(error) or f"it ran for over {RULE_SECONDS:.0f} s"
                self.problems.append(Problem(rule.file, rule.line, f'"{rule.selector.text[:80]}" was stopped: {cause}'))

    def _tag(
        self, planned: PlannedRule, query: Query, places: list[Place], found: list[list[Node]], active: tuple[Plan, ...]
    ) -> None:
        """Takes what an `<html_tag>` found: as values or as a label, and as the place of a referenced template."""
        if planned.slot:
            self._fill(planned, planned.slot, query, places, found, watched=len(active) == 1)
        elif planned.concept:
            self._label(planned.concept.name, places, found, begins=False)
        if planned.rule.label:
            self._label(planned.rule.label, places, found, begins=True)
        if plan := planned.reference:
            inner = _inside(places, found)
            self.references += [(planned, element, scope) for element, scope in inner]
            if inner and plan not in active and len(active) < _MOST_REFERENCES:
                self._apply(plan.rules, inner, (), (*active, plan))

    def _label(self, name: str, places: list[Place], found: list[list[Node]], *, begins: bool) -> None:
        numbers = self.page.numbers
        self.labels += [Label(numbers[each], name, begins) for each, _ in _inside(places, found) if each in numbers]

    def _fill(
        self,
        planned: PlannedRule,
        slot: Slot,
        query: Query,
        places: list[Place],
        found: list[list[Node]],
        *,
        watched: bool,
    ) -> None:
        rule = planned.rule
        results = [
            read_values(self.page, nodes, rule.regex, every=rule.every, is_address=query.is_address) for nodes in found
        ]
        if slip := slipped_column(rule.selector.text, results):
            self.problems.append(Problem(rule.file, rule.line, f"{planned.name} {slip}"))
        if watched and len(places) == 1 and places[0].element is self.page.root:
            results = [self._own_values(planned, results[0])]
        repaired: Collection[Element] = ()
        if self._watch and watched and any(results):
            results, repaired = self._watch.review(planned, [place.element for place in places], results)
        elif watched:
            self._unfound.append((planned, slot, places))
        self._add(planned, slot, places, results, repaired)

    def _own_values(self, planned: PlannedRule, values: list[Value]) -> list[Value]:
        if self._watch:
            return self._watch.own_values(planned, values)
        return without_foreign(self.page, planned.evidence, values)

    def _find_again(self, watch: DriftWatch) -> None:
        """Looks for the fields that found nothing. It comes last, since another selector may be meant for this page."""
        found = set(self.found)
        watch.lost = [planned for planned, slot, _ in self._unfound if slot not in found]
        for planned, slot, places in self._unfound:
            if self.budget.is_spent():
                return
            start_clock()
            with suppress(RunawayError):
                scopes = [place.element for place in places]
                results = watch.find_again(planned, scopes, found_otherwise=slot in found)
                self._add(planned, slot, places[: len(results)], results, set(scopes))

    def _add(
        self,
        planned: PlannedRule,
        slot: Slot,
        places: list[Place],
        results: list[list[Value]],
        repaired: Collection[Element],
    ) -> None:
        """`repaired` are the places whose values are not what the selector found."""
        mended = {scope for element, scope in places if element in repaired} if repaired else ()
        joined: dict[DraftScope, list[Value]] = {}
        for (_, scope), values in zip(places, results, strict=True):
            if values:
                joined.setdefault(scope, []).extend(values)
        for scope, values in joined.items():
            scope.add(slot, Found(values, planned, "repaired" if scope in mended else "found"))
            self.found.add(slot)

    def _descend(
        self,
        planned: PlannedRule,
        places: list[Place],
        inner: list[Place],
        anchor: Anchor | None,
        active: tuple[Plan, ...],
    ) -> None:
        """Applies the children of a container or a repeating rule in the `inner` places that it found."""
        outer = places[0]
        may_repair = not inner and len(active) == 1 and len(places) == 1
        if may_repair and self._watch and (moved := self._watch.find_rows(planned, outer.element)):
            planned, rows = moved
            inner = [Place(row, outer.scope) for row in rows]
        if planned.rule.repeats:
            inner = self._open_rows(planned, outer.scope, inner)
        elif not inner:
            self.row_slots.update(slot for child in planned.children if not child.only_slot for slot in child.own_slots)
        if inner:
            self._apply(planned.children, inner, anchor_of(planned.rule.selector, anchor), active)

    def _open_rows(self, planned: PlannedRule, outer: DraftScope, rows: list[Place]) -> list[Place]:
        """Gives each row a scope of its own, unless the rows only list one field of an object around them."""
        only = planned.only_slot
        if only and outer.naming(only.concept):
            return [Place(element, scope.naming(only.concept) or scope) for element, scope in rows]
        self.row_slots.update(planned.own_slots)
        opened = [Place(element, DraftScope(planned.own_slots, element, scope, planned)) for element, scope in rows]
        self.scopes += [place.scope for place in opened]
        return opened


def _inside(places: list[Place], found: list[list[Node]]) -> list[Place]:
    """The places that a selector found. Each comes once, though containers that lie in one another both find it."""
    scopes = {holder(node): place.scope for place, nodes in zip(places, found, strict=True) for node in nodes}
    return [Place(element, scope) for element, scope in scopes.items() if element is not None]
