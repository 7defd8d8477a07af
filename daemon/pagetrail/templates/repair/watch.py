"""Checks what each selector finds on one page against its evidence, and decides what to keep, refuse or repair."""

from collections.abc import Callable
from functools import cached_property
lazy from statistics import fmean

from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Drift
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.attributes import to_attributes
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.repair.glance import looks_as_before
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.plans import PlannedRule
lazy from pagetrail.templates.evidence.outline import TextOutline
lazy from pagetrail.templates.learn.choose import Lesson, SelectorChoice, describe_matches
lazy from pagetrail.templates.learn.listing import rows_path
lazy from pagetrail.templates.learn.rows import RowFinder
lazy from pagetrail.templates.learn.running import spot_of
lazy from pagetrail.templates.repair import judge
lazy from pagetrail.templates.repair.clues.expectation import Expectation, PageIndex
lazy from pagetrail.templates.repair.search import RepairCandidate, candidates

# Scores, in the log-odds of clues/weights.py.
# What a selector finds is refused below this.
_WRONG_BELOW = 1.0
# What a candidate needs in order to replace it. A field that may be absent needs more.
_STRONG = 5.5
_STRONG_IF_OPTIONAL = 8.0
_STRONG_LISTING = 3.5
# How far the best candidate must be ahead of the next, and of what the selector finds.
_CLEAR_LEAD = 1.5
_OVERRULING_LEAD = 2.5
# How far one of several values must be behind the best of them to be dropped.
_ODD_ONE_OUT = 2.4

_ROWS_SAMPLED = 3
_ROWS_FITTED = 2
_MOST_LISTINGS = 50

# The values of one rule, in each of its scopes.
ValuesByScope = list[list[Value]]


class DriftWatch:
    """Watches over the rules that are applied to one page, and collects in `drifts` those that no longer fit it.

    `was_edited` tells the rules that their author changed after the page was seen, which are taken at their word.
    """

    def __init__(self, page: PageTree, memory: Memory | None, was_edited: Callable[[PlannedRule], bool]) -> None:
        self.drifts: list[Drift] = []
        self._page, self._memory, self._was_edited = page, memory, was_edited
        self._moved_rows: set[Element] = set()
        # What selectors have found, which cannot also stand in for a field that is missing.
        self._accepted: list[ValuesByScope] = []
        self._taken: set[tuple[Element | None, str]] = set()

    def review(self, planned: PlannedRule, scopes: list[Element], found: ValuesByScope) -> tuple[ValuesByScope, bool]:
        """For a rule that found something: the values to use in each scope, and whether they were repaired."""
        scope, values = next((scope, values) for scope, values in zip(scopes, found, strict=True) if values)
        evidence = self._evidence(planned)
        is_suspect = evidence and not looks_as_before(evidence, values) and not self._was_edited(planned)
        if evidence and is_suspect and (corrected := self._corrected(planned, evidence, scopes, found)):
            return corrected, True
        self._take_sample(planned, scope, values)
        self._accepted.append(found)
        return found, scope in self._moved_rows

    def find_again(self, planned: PlannedRule, scopes: list[Element], *, found_otherwise: bool) -> ValuesByScope:
        """For a rule that found nothing: what stands in its place in each scope, or an empty list.

        `found_otherwise` says that another selector of its field found something.
        """
        evidence = self._evidence(planned)
        if not evidence or (found_otherwise and "optional" in evidence.marks) or self._was_edited(planned):
            return []
        successors = [self._successor(planned, evidence, scope) for scope in scopes[:_ROWS_SAMPLED]]
        if sum(1 for each in successors if each.values) <= len(successors) / 2:
            return []
        successors += [self._successor(planned, evidence, scope) for scope in scopes[_ROWS_SAMPLED:]]
        self._report(planned, scopes, successors)
        return [each.values for each in successors]

    def find_rows(self, planned: PlannedRule, scope: Element) -> tuple[PlannedRule, list[Element]] | None:
        """For a container or repeating rule that found nothing: the rule that repeats, and the rows that fit it."""
        repeating = next((each for each in (planned, *planned.children) if each.rule.repeats), None)
        if repeating is None:
            return None
        fields = {field: evidence for field in repeating.children if (evidence := self._evidence(field))}
        if not fields or self._was_edited(next(iter(fields))) or not (rows := self._best_listing(fields, scope)):
            return None
        self._moved_rows.update(rows)
        outline = self._index.outline
        wanted = rows if repeating is planned else [outline.meeting(rows[0], rows[-1])]
        self.drifts.append(_drift(planned, rows_path(outline, scope, wanted), {}, repaired=True))
        return repeating, rows

    @cached_property
    def _index(self) -> PageIndex:
        return PageIndex(TextOutline(self._page))

    def _evidence(self, planned: PlannedRule) -> Evidence | None:
        return planned.evidence or (self._memory.recall(planned.key) if self._memory else None)

    def _expectation(self, planned: PlannedRule, evidence: Evidence, scope: Element) -> Expectation:
        return Expectation(self._index, evidence, planned.attribute_name, scope)

    def _take_sample(self, planned: PlannedRule, scope: Element, values: list[Value]) -> None:
        """Gathers evidence for a rule that was written without any."""
        memory = self._memory
        if memory and not planned.evidence and memory.wants(planned.key) and holder(values[0].node) is not None:
            memory.fresh[planned.key] = describe_matches(self._index.outline, scope, values)

    def _is_taken(self, value: Value) -> bool:
        # Indexed only now, since a healthy page never asks.
        while self._accepted:
            self._taken.update((holder(each.node), each.text) for values in self._accepted.pop() for each in values)
        return (holder(value.node), value.text) in self._taken

    def _corrected(
        self, planned: PlannedRule, evidence: Evidence, scopes: list[Element], found: ValuesByScope
    ) -> ValuesByScope | None:
        """The values to give instead, if the selector has drifted. Rows differ, so it must be wrong in all sampled."""
        pairs = list(zip(scopes, found, strict=True))
        sample = [(scope, values) for scope, values in pairs if values][:_ROWS_SAMPLED]
        if any(self._correction(planned, evidence, scope, values) is None for scope, values in sample):
            return None
        corrections = [self._correction(planned, evidence, scope, values) for scope, values in pairs]
        self._report(planned, scopes, [each or RepairCandidate(0, [], []) for each in corrections])
        return [old if new is None else new.values for old, new in zip(found, corrections, strict=True)]

    def _correction(
        self, planned: PlannedRule, evidence: Evidence, scope: Element, values: list[Value]
    ) -> RepairCandidate | None:
        """What to give in place of these values, if they are not the field's."""
        if not values:
            return self._successor(planned, evidence, scope)
        expected = self._expectation(planned, evidence, scope)
        current = _without_strangers(expected, values)
        best = _clear_winner(expected, planned, scope)
        is_confirmed = best.values and set(best.texts) <= set(current.texts)
        is_overruled = best.values and best.score - current.score >= _OVERRULING_LEAD
        is_wrong = not is_confirmed and (current.score < _WRONG_BELOW or is_overruled)
        chosen = best if is_wrong else current
        return None if set(chosen.texts) == {value.text for value in values} else chosen

    def _successor(self, planned: PlannedRule, evidence: Evidence, scope: Element) -> RepairCandidate:
        """What stands in place of a value that the selector no longer finds."""
        expected = self._expectation(planned, evidence, scope)
        best = _clear_winner(expected, planned, scope)
        if not best.values or judge.is_neighbour(expected, best.spots, best.texts):
            return RepairCandidate(0, [], [])
        return RepairCandidate(0, [], []) if any(map(self._is_taken, best.values)) else best

    def _best_listing(self, fields: dict[PlannedRule, Evidence], scope: Element) -> list[Element]:
        """The rows of the one listing in the scope that clearly holds these fields, or none."""

        def best_score(field: PlannedRule, row: Element) -> float:
            found = candidates(self._expectation(field, fields[field], row), field.rule, row)
            return found[0].score if found else 0

        outline = self._index.outline
        start, end = outline.span(scope)
        listings = [rows for rows in RowFinder(outline).listings() if start <= outline.start(rows[0]) < end]
        fits = [
            fmean(best_score(field, row) for field in fields for row in rows[:_ROWS_FITTED])
            for rows in listings[:_MOST_LISTINGS]
        ]
        if not fits:
            return []
        best, *others = sorted(fits, reverse=True)
        is_clear = best >= _STRONG_LISTING and all(best - other >= _CLEAR_LEAD for other in others)
        return listings[fits.index(best)] if is_clear else []

    def _report(self, planned: PlannedRule, scopes: list[Element], replacements: list[RepairCandidate]) -> None:
        """Notes the drift, with a selector learned from the replacements for its author to accept."""
        lessons = [
            Lesson(self._index.outline, scope, {comparable(text): each.spots for text in each.texts})
            for scope, each in zip(scopes, replacements, strict=True)
            if each.values
        ][:_ROWS_SAMPLED]
        regex = planned.rule.regex
        xpath, evidence = "", {}
        if learned := SelectorChoice(planned.attribute_name, lessons, regex=regex).selectors():
            xpath = learned[0].xpath
            if planned.evidence:
                evidence = to_attributes(learned[0].evidence, xpath, regex)
        self.drifts.append(_drift(planned, xpath, evidence, repaired=bool(lessons)))


def _without_strangers(expected: Expectation, values: list[Value]) -> RepairCandidate:
    """What a selector found as a candidate, less any value that is plainly not like the others."""
    spots = [spot_of(expected.outline, value) for value in values]
    merits = [judge.merit(expected, spot, value.text) for spot, value in zip(spots, values, strict=True)]
    least = max(merits) - _ODD_ONE_OUT
    run, kept = [], []
    for spot, value, merit in zip(spots, values, merits, strict=True):
        if merit >= least or not judge.is_stranger(expected, spot, value.text):
            run.append(spot)
            kept.append(value)
    return RepairCandidate(judge.score(expected, run, [value.text for value in kept]), run, kept)


def _clear_winner(expected: Expectation, planned: PlannedRule, scope: Element) -> RepairCandidate:
    """The one candidate that the evidence speaks for, or one without values."""
    best, *others = [*candidates(expected, planned.rule, scope), RepairCandidate(0, [], [])]
    rival = next((other for other in others if set(other.texts).isdisjoint(best.texts)), RepairCandidate(0, [], []))
    lead = best.score - rival.score
    # A redesign takes clues away, so there a long lead makes up for a few.
    allowance = min(lead - _CLEAR_LEAD, _CLEAR_LEAD) if expected.intact < 1 else 0
    enough = _STRONG_IF_OPTIONAL if "optional" in expected.evidence.marks else _STRONG
    return best if lead >= _CLEAR_LEAD and best.score + allowance >= enough else RepairCandidate(0, [], [])


def _drift(planned: PlannedRule, xpath: str, evidence: dict[str, str], *, repaired: bool) -> Drift:
    return Drift(
        file=planned.rule.file,
        line=planned.rule.line,
        template=planned.template,
        field=planned.name,
        key=planned.key,
        state="repaired" if repaired else "wrong",
        selector=planned.rule.selector.text,
        xpath=xpath,
        evidence=evidence,
    )
