"""Runs a site's templates on a page, and gathers what they find by repetition."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Label, Problem
from pagetrail.selectors.paths.limit import PAGE_SECONDS, RULE_SECONDS, Budget, RunawayError, start_clock
from pagetrail.selectors.paths.query import Node, Query, anchor_of, compile_query, holder
from pagetrail.selectors.paths.rebase import Anchor
from pagetrail.selectors.values import Value, read_values
from pagetrail.templates.apply.drafts import Draft, DraftScope, Found
from pagetrail.templates.repair.watch import DriftWatch
from pagetrail.templates.resolve.plans import Plan, PlannedRule, Slot
from pagetrail.templates.resolve.site import Site, TemplateMatch

# Where selectors start, and whose fields they fill.
Place = tuple[Element, DraftScope]
_MOST_REFERENCES = 20


class Gathering:
    """`scopes[0]` is the page. `found` names the fields that gave a value, and `references` where each one leads.

    All the gatherings of one page share its `budget`, those of earlier template versions too.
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
            self._apply(plan.steps, [(page.root, top)], None, (plan,))
        if watch:
            self._find_again(watch)

    @cached_property
    def rows(self) -> dict[Element | None, DraftScope]:
        return {scope.element: scope for scope in self.scopes[1:]}

    def drafts(self) -> Iterator[Draft]:
        return (draft for scope in self.scopes for draft in scope.drafts.values())

    def _apply(
        self, steps: list[PlannedRule], places: list[Place], anchor: Anchor | None, active: tuple[Plan, ...]
    ) -> None:
        for step in steps:
            rule = step.rule
            try:
                if self.budget.is_spent():
                    raise PagetrailError(f"the page's templates have taken their {PAGE_SECONDS:.0f} s")
                query = compile_query(rule.selector, anchor, rule.kind != "tag")
                found = query.run(self.page, [element for element, _ in places])
                run: Callable[..., None] = self._tag if rule.kind == "tag" else self._repeat
                run(step, query, places, found, anchor, active)
            except (RunawayError, PagetrailError) as error:
                cause = str(error) or f"it ran for over {RULE_SECONDS:.0f} s"
                self.problems.append(Problem(rule.file, rule.line, f'"{rule.selector.text[:80]}" was stopped: {cause}'))

    def _tag(
        self,
        step: PlannedRule,
        query: Query,
        places: list[Place],
        found: list[list[Node]],
        anchor: Anchor | None,
        active: tuple[Plan, ...],
    ) -> None:
        if step.slot:
            self._fill(step, step.slot, query, places, found, watched=len(active) == 1)
        elif step.concept:
            numbers, name = self.page.numbers, step.concept.name
            self.labels += [
                Label(numbers[element], name) for element, _ in _inside(places, found) if element in numbers
            ]
        if plan := step.reference:
            inner = _inside(places, found)
            self.references += [(step, element, scope) for element, scope in inner]
            if inner and plan not in active and len(active) < _MOST_REFERENCES:
                self._apply(plan.steps, inner, (), (*active, plan))

    def _fill(
        self,
        step: PlannedRule,
        slot: Slot,
        query: Query,
        places: list[Place],
        found: list[list[Node]],
        *,
        watched: bool,
    ) -> None:
        rule = step.rule
        results = [
            read_values(self.page, nodes, rule.regex, every=rule.every, is_address=query.is_address) for nodes in found
        ]
        repaired = False
        if self._watch and watched and any(results):
            results, repaired = self._watch.review(step, [element for element, _ in places], results)
        elif watched:
            self._unfound.append((step, slot, places))
        self._add(step, slot, places, results, repaired=repaired)

    def _find_again(self, watch: DriftWatch) -> None:
        """Done last, since a field's other selectors may be the ones meant for this page."""
        found = set(self.found)
        for step, slot, places in self._unfound:
            if self.budget.is_spent():
                return
            start_clock()
            with suppress(RunawayError):
                results = watch.find_again(step, [element for element, _ in places], found_otherwise=slot in found)
                self._add(step, slot, places[: len(results)], results, repaired=True)

    def _add(
        self, step: PlannedRule, slot: Slot, places: list[Place], results: list[list[Value]], *, repaired: bool
    ) -> None:
        joined: dict[DraftScope, list[Value]] = {}
        for (_, scope), values in zip(places, results, strict=True):
            if values:
                joined.setdefault(scope, []).extend(values)
        for scope, values in joined.items():
            scope.add(slot, Found(values, step, "repaired" if repaired else "found"))
            self.found.add(slot)

    def _repeat(
        self,
        step: PlannedRule,
        query: Query,
        places: list[Place],
        found: list[list[Node]],
        anchor: Anchor | None,
        active: tuple[Plan, ...],
    ) -> None:
        inner, is_block = _inside(places, found), step.rule.kind == "block"
        if not inner and self._watch and len(active) == 1 and len(places) == 1:
            rows = self._watch.find_rows(step, places[0][0])
            if rows:
                step, inner, is_block = rows[0], [(row, places[0][1]) for row in rows[1]], True
        only = step.only_slot if is_block else None
        if is_block and not (only and places[0][1].naming(only[0])):
            self.row_slots.update(step.own_slots)
            inner = [(element, DraftScope(step.own_slots, element, scope, step)) for element, scope in inner]
            self.scopes += [scope for _, scope in inner]
        elif only:
            inner = [(element, scope.naming(only[0]) or scope) for element, scope in inner]
        if inner:
            self._apply(step.steps, inner, anchor_of(step.rule.selector, anchor), active)
        elif not is_block:
            self.row_slots.update(slot for block in step.steps for slot in block.own_slots if not block.only_slot)


def _inside(places: list[Place], found: list[list[Node]]) -> list[Place]:
    """Each element once, though containers that lie in one another both find it."""
    pairs = ((holder(node), scope) for (_, scope), nodes in zip(places, found, strict=True) for node in nodes)
    return list({element: scope for element, scope in pairs if element is not None}.items())
