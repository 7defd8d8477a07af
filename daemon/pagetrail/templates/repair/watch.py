"""Checks what each selector finds on one page against its evidence, and decides what to keep, refuse or repair."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from pagetrail.page.asides import Remoteness
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Drift
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.bounds import seen_bound, within, without_foreign
from pagetrail.templates.evidence.model import HEADING_TAGS, Evidence, with_mark
from pagetrail.templates.repair.bearings import Bearing
from pagetrail.templates.repair.glance import follows_label, looks_as_before
from pagetrail.templates.repair.known import MOST_KNOWN, value_digests
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.repair.sales import SaleCheck, is_current_price
from pagetrail.templates.resolve.plans import PlannedRule
lazy from pagetrail.templates.evidence.merging import merge_for
lazy from pagetrail.templates.evidence.outline import TextOutline
lazy from pagetrail.templates.evidence.roles.reading import read_role
lazy from pagetrail.templates.learn.choose import describe_matches
lazy from pagetrail.templates.learn.running import spot_of
lazy from pagetrail.templates.repair.clues.expectation import PageIndex
lazy from pagetrail.templates.repair.field import ROWS_SAMPLED, FieldSearch
lazy from pagetrail.templates.repair.listings import best_listing, listings_in, may_hold_any
lazy from pagetrail.templates.repair.proposals import field_drift, lost_rows_drift, rows_drifts
lazy from pagetrail.templates.repair.search import NOTHING, RepairCandidate

_ROWS_DESCRIBED = 5

# The values of one rule, in each of its scopes.
ValuesByScope = list[list[Value]]


class DriftWatch:
    """Watches over the rules that are applied to one page, and collects in `drifts` those that no longer fit it.

    `was_edited` tells the rules that their author changed after the page was seen, which are taken at their word.
    `lost` are the rules whose fields found nothing, once all have been tried.
    """

    def __init__(self, page: PageTree, memory: Memory | None, was_edited: Callable[[PlannedRule], bool]) -> None:
        self.drifts: list[Drift] = []
        self.lost: list[PlannedRule] = []
        self._page, self._memory, self._was_edited = page, memory, was_edited
        self._moved_rows: set[Element] = set()
        # What selectors have found, which cannot also stand in for a field that is missing.
        self._accepted: list[ValuesByScope] = []
        self._on_page: list[tuple[PlannedRule, Evidence, list[Value]]] = []
        self._taken: set[tuple[Element | None, str]] = set()

    def own_values(self, planned: PlannedRule, values: list[Value]) -> list[Value]:
        """What a selector found on the page, less what lies further from its subject than the field ever did."""
        evidence = self._evidence(planned)
        values = without_foreign(self._page, evidence, values)
        if not evidence or seen_bound(evidence) is not Remoteness.CENTRAL or "several" in evidence.marks:
            return values
        central = within(self._page, values, Remoteness.CENTRAL)
        if central or not values:
            return central
        # A redesign may have moved it into a margin.
        return values if self._search(planned, evidence).expectation(self._page.root).is_changed else []

    def review(
        self, planned: PlannedRule, scopes: list[Element], found: ValuesByScope
    ) -> tuple[ValuesByScope, set[Element]]:
        """For a rule that found something: the values to use in each scope, and the scopes where they are repaired."""
        evidence = self._evidence(planned)
        has_moved = scopes[0] in self._moved_rows
        # A sale or a missing fact is no redesign, so neither of these is a drift in itself.
        own = self._without_other_fields(planned, evidence, scopes, found)
        sale = self._sale_check(planned, evidence)
        current = list(map(sale.current, scopes, own, strict=True)) if sale else own
        unchanged = [values if values is old else [] for values, old in zip(current, found, strict=True)]
        corrected = None
        if evidence and own is found:
            corrected = self._corrected(planned, evidence, scopes, unchanged, current)
        if has_moved and evidence and not corrected and own is found:
            corrected = self._in_moved_rows(planned, evidence, scopes, current)
        if not corrected and not has_moved and any(unchanged):
            self._take_sample(planned, scopes, unchanged)
        self._accepted.append(results := corrected or current)
        if evidence and scopes == [self._page.root]:
            self._on_page.append((planned, evidence, results[0]))
        changed = (scope for scope, new, old in zip(scopes, results, found, strict=True) if new is not old)
        return results, set(scopes if corrected or has_moved else changed)

    def find_again(self, planned: PlannedRule, scopes: list[Element], *, found_otherwise: bool) -> ValuesByScope:
        """For a rule that found nothing: what stands in its place in each scope, or an empty list.

        `found_otherwise` says that another selector of its field found something.
        """
        evidence = self._evidence(planned)
        if not evidence or (found_otherwise and "optional" in evidence.marks) or self._was_edited(planned):
            return []
        search = self._search(planned, evidence)
        if scopes == [self._page.root]:
            sale = None if found_otherwise else self._sale_check(planned, evidence)
            if sale and (former := search.former_on_page()) is not None:
                return [sale.successor(self._page.root, former)]
            found = [search.on_page(self._bearings(), by_role=not found_otherwise and self._is_of_its_kind(search))]
        else:
            found = search.in_rows(scopes, have_moved=scopes[0] in self._moved_rows)
        free = [NOTHING if any(map(self._is_taken, each.values)) else each for each in found]
        if 2 * sum(bool(each.values) for each in free) <= sum(bool(each.values) for each in found):
            return []
        return self._report(planned, scopes, free)

    def find_rows(self, planned: PlannedRule, scope: Element) -> tuple[PlannedRule, list[Element]] | None:
        """For a container or repeating rule that found nothing: the rule that repeats, and the rows that fit it."""
        repeating = next((each for each in (planned, *planned.children) if each.rule.repeats), None)
        if repeating is None:
            return None
        fields = {field: evidence for field in repeating.children if (evidence := self._evidence(field))}
        if not fields or self._was_edited(next(iter(fields))):
            return None
        outline, searches = self._index.outline, [self._search(*each) for each in fields.items()]
        listings = listings_in(outline, scope, searches)
        if not (rows := best_listing(outline, listings, searches)):
            if may_hold_any(listings, searches):
                self.drifts.append(lost_rows_drift(planned))
            return None
        self._moved_rows.update(rows)
        self.drifts += rows_drifts(outline, scope, planned, repeating, rows)
        return repeating, rows

    @cached_property
    def _index(self) -> PageIndex:
        return PageIndex(TextOutline(self._page))

    def _bearings(self) -> list[Bearing]:
        """The other fields, if all are as they were. Any design has a heading, so that alone shows nothing."""
        bearings, has_more_than_heading = [], False
        for planned, evidence, values in self._on_page:
            expected = self._search(planned, evidence).expectation(self._page.root)
            if not values or expected.is_changed or not looks_as_before(evidence, values):
                return []
            if evidence.at and (spots := self._as_found(values[:1]).spots):
                bearings.append(Bearing(evidence.at, spots[0].start + 1))
                has_more_than_heading |= expected.tag not in (*HEADING_TAGS, "meta")
        return bearings if has_more_than_heading else []

    def _evidence(self, planned: PlannedRule) -> Evidence | None:
        return planned.evidence or (self._memory.recall(planned.key, planned.attribute_name) if self._memory else None)

    def _is_trusted(self, planned: PlannedRule, value: Value) -> bool:
        """Whether what the selector finds stands.

        `price()` chooses among amounts whose markup each sale changes, and `column()` has read the heading itself.
        """
        text = planned.rule.selector.text
        is_chosen_amount = "price(" in text and any(map(str.isdigit, value.text))
        return is_chosen_amount or text.startswith("column('") or self._was_edited(planned)

    def _search(self, planned: PlannedRule, evidence: Evidence) -> FieldSearch:
        known = self._memory.known(planned.key) if self._memory else frozenset()
        return FieldSearch(self._index, planned, evidence, known)

    def _without_other_fields(
        self, planned: PlannedRule, evidence: Evidence | None, scopes: list[Element], found: ValuesByScope
    ) -> ValuesByScope:
        """Where the selector found another label's value: that of the field's own label, if it is there."""
        if self._memory and not planned.evidence and not (evidence and evidence.label):
            evidence = self._memory.under_its_name(planned.key, planned.attribute_name)
        if not evidence or not evidence.label:
            return found
        pairs = list(zip(scopes, found, strict=True))
        suspects = [(scope, values[0]) for scope, values in pairs if values and not follows_label(evidence, values[0])]
        if not suspects or self._is_trusted(planned, suspects[0][1]):
            return found
        search = self._search(planned, evidence)
        if not (strayed := {scope for scope, value in suspects if search.has_strayed(scope, value)}):
            return found
        own = [search.by_clues(scope) if scope in strayed or not old else self._as_found(old) for scope, old in pairs]
        if any(each.values and each.values is not old for each, old in zip(own, found, strict=True)):
            self._report(planned, scopes, own)
        return [each.values for each in own]

    def _sale_check(self, planned: PlannedRule, evidence: Evidence | None) -> SaleCheck | None:
        is_checked = is_current_price(planned, evidence)
        return SaleCheck(self._page, lambda: self._index.outline, planned, evidence) if is_checked else None

    def _corrected(
        self,
        planned: PlannedRule,
        evidence: Evidence,
        scopes: list[Element],
        judged: ValuesByScope,
        found: ValuesByScope,
    ) -> ValuesByScope | None:
        """The values to give instead, if the selector has drifted. Rows differ, so it must be wrong in all sampled."""
        first = next(filter(None, judged), None)
        if not first or looks_as_before(evidence, first) or self._is_trusted(planned, first[0]):
            return None
        search = self._search(planned, evidence)
        sample = islice(((scope, values) for scope, values in zip(scopes, judged, strict=True) if values), ROWS_SAMPLED)
        if any(search.correction(scope, values) is None for scope, values in sample):
            return None
        corrections = [
            (search.correction(scope, values) or self._as_found(values)) if values else search.by_clues(scope)
            for scope, values in zip(scopes, found, strict=True)
        ]
        if scopes[0] in self._moved_rows and not any(each.values for each in corrections):
            corrections = search.in_rows(scopes, have_moved=True)
        return self._report(planned, scopes, corrections)

    def _in_moved_rows(
        self, planned: PlannedRule, evidence: Evidence, rows: list[Element], found: ValuesByScope
    ) -> ValuesByScope | None:
        """A selector that finds something in new rows may do so by chance, or only by way of the old rows' path."""
        search = self._search(planned, evidence)
        sought = search.in_rows(rows, have_moved=True)
        gain = sum(
            search.known.has(row, new.values) - search.known.has(row, old)
            for row, new, old in zip(rows, sought, found, strict=True)
        )
        if gain > 0:
            return self._report(planned, rows, sought)
        if planned.rule.selector.text.lstrip("( ").startswith("/"):
            return self._report(planned, rows, list(map(self._as_found, found)))
        return None

    def _is_of_its_kind(self, search: FieldSearch) -> bool:
        """Any page has a headline. One that lacks all else is no redesign of the template's pages, but another page."""
        others = [self._search(each, known) for each in self.lost if (known := self._evidence(each))]
        needed = {each.role for each in others if each.planned is not search.planned and not each.is_optional}
        outline = self._index.outline
        if search.role != "headline" or not needed or self._accepted or self._taken or outline.claims.has_subject:
            return True
        return any(role and read_role(outline, self._page.root, role) for role in needed)

    def _take_sample(self, planned: PlannedRule, scopes: list[Element], found: ValuesByScope) -> None:
        """Notes the rule's values, and gathers evidence for one that was written without any."""
        if not self._memory or not self._memory.wants(planned.key):
            return
        pairs = zip(scopes, found, strict=True)
        filled = [(scope, values) for scope, values in pairs if values and holder(values[0].node) is not None]
        if not filled:
            return
        if not (evidence := planned.evidence):
            outline, field = self._index.outline, planned.attribute_name
            samples = [describe_matches(outline, *each, field=field) for each in filled[:_ROWS_DESCRIBED]]
            evidence = merge_for(field, samples)
            evidence = evidence if all(found) else with_mark(evidence, "optional")
        known = (digest for scope, values in filled for digest in value_digests(self._page, scope, values))
        self._memory.fresh[planned.key] = replace(evidence, known=tuple(islice(known, MOST_KNOWN)))

    def _is_taken(self, value: Value) -> bool:
        # Indexed only now, since a healthy page never asks.
        while self._accepted:
            self._taken.update((holder(each.node), each.text) for values in self._accepted.pop() for each in values)
        return (holder(value.node), value.text) in self._taken

    def _as_found(self, values: list[Value]) -> RepairCandidate:
        spots = [spot_of(self._index.outline, value) for value in values if holder(value.node) is not None]
        return RepairCandidate(0, spots, values)

    def _report(self, planned: PlannedRule, scopes: list[Element], found: list[RepairCandidate]) -> ValuesByScope:
        """Notes the drift, with a selector for its author to accept, and gives the values."""
        self.drifts.append(field_drift(self._index.outline, planned, scopes, found))
        return [each.values for each in found]
