"""Checks what each selector finds on one page against its evidence, and decides what to keep, refuse or repair."""

from collections.abc import Callable
from functools import cached_property
from statistics import fmean

from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import Drift
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.model import Evidence, to_attributes
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.choose import Lesson, SelectorChoice, describe_matches
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.rows import Rows
from pagetrail.templates.learn.running import spot_of
from pagetrail.templates.repair.clues import Judge, PageClues
from pagetrail.templates.repair.glance import looks_as_before
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.repair.search import Candidate, candidates
from pagetrail.templates.resolve.plans import PlannedRule

# Scores, in the log-odds of `clues.WEIGHTS`.
WRONG_BELOW = 1.0
STRONG = 5.5
STRONG_IF_OPTIONAL = 8.0
CLEAR_LEAD = 1.5
OVERRULING_LEAD = 2.5
ODD_ONE_OUT = 2.4
_SAMPLED_ROWS = 3

Results = list[list[Value]]


class DriftWatch:
    """`was_edited` tells the steps that their author changed after the page was seen, which are taken at their word."""

    def __init__(self, page: PageTree, memory: Memory | None, was_edited: Callable[[PlannedRule], bool]) -> None:
        self.drifts: list[Drift] = []
        self._page, self._memory, self._was_edited = page, memory, was_edited
        self._moved_rows: set[Element] = set()
        # What selectors have found, which cannot also stand in for a field that is missing.
        self._taken: list[Results] = []
        self._noted: set[tuple[Element | None, str]] = set()

    def review(self, step: PlannedRule, scopes: list[Element], results: Results) -> tuple[Results, bool]:
        """For a step that found something: the values to use in each scope, and whether they were repaired."""
        scope, values = next(pair for pair in zip(scopes, results, strict=True) if pair[1])
        evidence = self._evidence(step)
        if evidence and not looks_as_before(evidence, values) and not self._was_edited(step):
            # Rows differ among themselves, so a selector has drifted only if it is wrong in every one sampled.
            filled = [pair for pair in zip(scopes, results, strict=True) if pair[1]][:_SAMPLED_ROWS]
            if all(self._correction(step, evidence, *pair) is not None for pair in filled):
                pairs = zip(scopes, results, strict=True)
                corrections = [self._correction(step, evidence, *pair) for pair in pairs]
                self._report(step, scopes, corrections)
                return [old if new is None else new.values for old, new in zip(results, corrections, strict=True)], True
        if self._memory and not step.evidence and self._memory.wants(step.key) and holder(values[0].node) is not None:
            self._memory.fresh[step.key] = describe_matches(self._reading.outline, scope, values)
        self._taken.append(results)
        return results, scope in self._moved_rows

    def find_again(self, step: PlannedRule, scopes: list[Element], *, found_otherwise: bool) -> Results:
        """For a step that found nothing. Another selector of its field may have found something."""
        evidence = self._evidence(step)
        if not evidence or (found_otherwise and "optional" in evidence.marks) or self._was_edited(step):
            return []
        sampled = [self._successor(step, evidence, scope) for scope in scopes[:_SAMPLED_ROWS]]
        if 2 * sum(bool(each.values) for each in sampled) <= len(sampled):
            return []
        rest = [self._successor(step, evidence, scope) for scope in scopes[_SAMPLED_ROWS:]]
        self._report(step, scopes, [*sampled, *rest])
        return [each.values for each in sampled + rest]

    def find_rows(self, step: PlannedRule, scope: Element) -> tuple[PlannedRule, list[Element]] | None:
        """For a container or block that found nothing: the block, and the listing that holds its fields."""
        block = step if step.rule.kind == "block" else next((s for s in step.steps if s.rule.kind == "block"), None)
        fields = [(each, evidence) for each in (block.steps if block else []) if (evidence := self._evidence(each))]
        if not block or not fields or self._was_edited(fields[0][0]):
            return None
        outline = self._reading.outline
        start, end = outline.span(scope)

        def fit(rows: list[Element]) -> float:
            pairs = [(self._judge(each, evidence, row), each, row) for each, evidence in fields for row in rows[:2]]
            return fmean(max((c.score for c in candidates(j, s.rule, row)), default=0) for j, s, row in pairs)

        listings = [rows for rows in Rows(outline).listings() if start <= outline.span(rows[0])[0] < end]
        fits = sorted(((fit(rows), n) for n, rows in enumerate(listings[:50])), reverse=True)
        if not fits or fits[0][0] < STRONG - 2 or (fits[1:] and fits[0][0] - fits[1][0] < CLEAR_LEAD):
            return None
        rows = listings[fits[0][1]]
        self._moved_rows.update(rows)
        holders = rows if block is step else [outline.meeting(rows[0], rows[-1])]
        self.drifts.append(self._drift(step, rows_path(outline, scope, holders), repaired=True))
        return block, rows

    @cached_property
    def _reading(self) -> PageClues:
        return PageClues(TextOutline(self._page))

    @property
    def _taken_values(self) -> set[tuple[Element | None, str]]:
        while self._taken:
            self._noted.update((holder(value.node), value.text) for values in self._taken.pop() for value in values)
        return self._noted

    def _evidence(self, step: PlannedRule) -> Evidence | None:
        return step.evidence or (self._memory.recall(step.key) if self._memory else None)

    def _judge(self, step: PlannedRule, evidence: Evidence, scope: Element) -> Judge:
        return Judge(self._reading, evidence, step.attribute.name if step.attribute else "", scope)

    def _correction(
        self, step: PlannedRule, evidence: Evidence, scope: Element, values: list[Value]
    ) -> Candidate | None:
        """What to give in place of these values, if they are not the field's."""
        if not values:
            return self._successor(step, evidence, scope)
        judge = self._judge(step, evidence, scope)
        spots = [spot_of(judge.outline, value) for value in values]
        merits = [judge.merit(spot, value.text) for spot, value in zip(spots, values, strict=True)]
        least = max(merits) - ODD_ONE_OUT
        kept = [
            n for n, merit in enumerate(merits) if merit >= least or not judge.is_stranger(spots[n], values[n].text)
        ]
        run, run_values = [spots[n] for n in kept], [values[n] for n in kept]
        score = judge.score(run, [value.text for value in run_values])
        best = self._strong(judge, step, scope)
        is_confirmed = best.values and _texts(best.values) <= _texts(run_values)
        if not is_confirmed and (score < WRONG_BELOW or (best.values and best.score - score >= OVERRULING_LEAD)):
            return None if _texts(best.values) == _texts(values) else best
        return None if _texts(run_values) == _texts(values) else Candidate(score, run, run_values)

    def _successor(self, step: PlannedRule, evidence: Evidence, scope: Element) -> Candidate:
        """What stands in place of a value that the selector no longer finds."""
        best = self._strong(judge := self._judge(step, evidence, scope), step, scope)
        is_neighbour = best.values and judge.is_neighbour(best.spots, [value.text for value in best.values])
        is_taken = any((holder(value.node), value.text) in self._taken_values for value in best.values)
        return Candidate(0, [], []) if is_neighbour or is_taken else best

    def _strong(self, judge: Judge, step: PlannedRule, scope: Element) -> Candidate:
        """The one candidate that the evidence speaks for, or one without values."""
        best, *others = [*candidates(judge, step.rule, scope), Candidate(0, [], [])]
        rival = next((other.score for other in others if not _texts(other.values) & _texts(best.values)), 0)
        enough = STRONG_IF_OPTIONAL if "optional" in judge.evidence.marks else STRONG
        lead = best.score - rival
        # A redesign takes clues away, so there a long lead makes up for a few.
        allowance = min(lead - CLEAR_LEAD, CLEAR_LEAD) if judge.unchanged < 1 else 0
        is_strong = lead >= CLEAR_LEAD and best.score + allowance >= enough
        return best if is_strong else Candidate(0, [], [])

    def _report(self, step: PlannedRule, scopes: list[Element], found: list[Candidate | None]) -> None:
        outline = self._reading.outline
        lessons = [
            Lesson(outline, scope, {comparable(value.text): each.spots for value in each.values})
            for scope, each in zip(scopes, found, strict=True)
            if each and each.values
        ][:_SAMPLED_ROWS]
        learned = SelectorChoice(
            step.attribute.name if step.attribute else "", lessons, regex=step.rule.regex
        ).selectors()
        xpath, evidence = (learned[0].xpath, learned[0].evidence) if learned else ("", None)
        written = to_attributes(evidence, xpath, step.rule.regex) if evidence and step.evidence else {}
        self.drifts.append(self._drift(step, xpath, written, repaired=bool(lessons)))

    def _drift(self, step: PlannedRule, xpath: str, evidence: dict[str, str] | None = None, *, repaired: bool) -> Drift:
        rule = step.rule
        place = (rule.file, rule.line, step.template, step.name, step.key)
        return Drift(*place, "repaired" if repaired else "wrong", rule.selector.text, xpath, evidence or {})


def _texts(values: list[Value]) -> set[str]:
    return {value.text for value in values}
