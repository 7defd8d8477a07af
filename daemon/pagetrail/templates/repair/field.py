"""Looks for one rule's field on a page that its selector no longer fits."""

from collections.abc import Sequence
from functools import cached_property

from pagetrail.page.asides import Remoteness, remoteness
from pagetrail.page.tree import Element
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.bounds import likely_bound
from pagetrail.templates.evidence.digests import text_digest
from pagetrail.templates.evidence.former import is_former, was_former
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.roles.model import Answer
from pagetrail.templates.evidence.roles.other_amounts import is_other_amount
from pagetrail.templates.evidence.roles.reading import agrees, read_role, role_of
from pagetrail.templates.evidence.shapes import shape_of
from pagetrail.templates.learn.running import spot_of
from pagetrail.templates.repair import judge
from pagetrail.templates.repair.bearings import Bearing, is_in_its_place
from pagetrail.templates.repair.clues.expectation import Expectation, PageIndex
from pagetrail.templates.repair.clues.weights import Clue
from pagetrail.templates.repair.known import KnownValues
from pagetrail.templates.repair.other_labels import has_strayed
from pagetrail.templates.repair.search import NOTHING, RepairCandidate, candidate_from, candidates
from pagetrail.templates.resolve.plans import PlannedRule

# Scores, in the log-odds of clues/weights.py.
# What a selector finds is refused below this.
_WRONG_BELOW = 0.0
# What a candidate needs in order to replace it. A field that may be absent needs more.
STRONG = 5.5
_STRONG_IF_OPTIONAL = 8.0
_STRONG_IF_FORMER = 3.0
_ALLOWANCE_IF_REDESIGNED = 3.0
_ALLOWANCE_IF_IN_ROLE = 1.0
# How far the best candidate must be ahead of the next, and of what the selector finds.
CLEAR_LEAD = 1.5
_OVERRULING_LEAD = 2.5
# How far one of several values must be behind the best of them to be dropped.
_ODD_ONE_OUT = 2.4

# The share of the names around a field that a rebuilt page may still have.
_MOST_INTACT_IF_REBUILT = 0.5

ROWS_SAMPLED = 3


class FieldSearch:
    """It has three ways: the weighed clues of the evidence, the values known before, and the field's role."""

    def __init__(self, index: PageIndex, planned: PlannedRule, evidence: Evidence, known: frozenset[int]) -> None:
        self.planned, self.evidence = planned, evidence
        self.known = KnownValues(index.outline, planned.rule, known)
        self._index, self._outline = index, index.outline
        self.is_optional = "optional" in evidence.marks

    @cached_property
    def role(self) -> str:
        return role_of(self.evidence, self.planned.attribute_name)

    def expectation(self, scope: Element) -> Expectation:
        return Expectation(self._index, self.evidence, self.planned.attribute_name, scope)

    def has_strayed(self, scope: Element, value: Value) -> bool:
        """Whether what the selector found is another label's value."""
        return has_strayed(self.expectation(scope), spot_of(self._outline, value))

    def on_page(self, bearings: Sequence[Bearing], *, by_role: bool) -> RepairCandidate:
        """What stands in place of a value that the selector no longer finds.

        There are `bearings` if the template's other fields are where they were.
        """
        expected = self.expectation(self._outline.page.root)
        best = self.by_clues(expected.scope)
        if by_role and expected.is_changed:
            best = self._by_role(expected, best) or (best if best.values else self._as_known(expected))
        return NOTHING if bearings and best.values and self._is_astray(expected, bearings, best) else best

    def former_on_page(self) -> Element | None:
        """What would be the field on a page that is otherwise as it was, had it not become a former value."""
        expected = self.expectation(self._outline.page.root)
        if expected.is_changed:
            return None
        enough = _STRONG_IF_FORMER + Clue.STRUCK_OUT.weight
        found = (each.spots[0].element for each in self._candidates(expected) if each.score >= enough)
        return next((each for each in found if is_former(self._outline.page, each)), None)

    def in_rows(self, rows: Sequence[Element], *, have_moved: bool) -> list[RepairCandidate]:
        """The same for each row, by the way that gives most known values, and then most values."""
        ways = [[NOTHING] * len(rows)]
        sample = [self.by_clues(row) for row in rows[:ROWS_SAMPLED]]
        if _count(sample) > len(sample) / 2 or (have_moved and self.is_optional):
            ways.append(sample + [self.by_clues(row) for row in rows[ROWS_SAMPLED:]])
        # A field that only some rows had is simply absent, unless the rows themselves have changed.
        if have_moved or not self.is_optional:
            by_role = [self.playing_role(row) for row in rows]
            ways += [by_role] if _count(by_role) > len(rows) / 2 else []
            ways += [[self._unless_strayed(*pair) for pair in zip(rows, self.known.column(rows), strict=True)]]

        def merit(found: list[RepairCandidate]) -> tuple[int, int]:
            return sum(self.known.has(row, each.values) for row, each in zip(rows, found, strict=True)), _count(found)

        return max(ways, key=merit)

    def by_clues(self, scope: Element) -> RepairCandidate:
        expected = self.expectation(scope)
        best = self._clear_winner(expected)
        return NOTHING if not best.values or judge.is_neighbour(expected, best.spots, best.texts) else best

    def playing_role(self, row: Element) -> RepairCandidate:
        answer = read_role(self._outline, row, self.role) if self.role else None
        return self._unless_strayed(row, self._as_written(answer)) if answer else NOTHING

    def correction(self, scope: Element, values: list[Value]) -> RepairCandidate | None:
        """What to give in place of the values that the selector found, if they are not the field's."""
        expected = self.expectation(scope)
        current = _without_strangers(expected, values)
        best = self._clear_winner(expected)
        is_confirmed = best.values and set(best.texts) <= set(current.texts)
        is_overruled = best.values and best.score - current.score >= _OVERRULING_LEAD
        has_slid_in = judge.has_slid_in(expected, current.spots[0], current.texts[0])
        is_wrong = not is_confirmed and (has_slid_in or current.score < _WRONG_BELOW or is_overruled)
        chosen = best if is_wrong else current
        if scope is self._outline.page.root and expected.is_changed:
            chosen = self._by_role(expected, chosen) or chosen
        return None if set(chosen.texts) == {value.text for value in values} else chosen

    def _by_role(self, expected: Expectation, rival: RepairCandidate) -> RepairCandidate | None:
        """What plays the field's role on a changed page, unless the rival that the clues chose is as good."""
        answer = read_role(self._outline, expected.scope, self.role) if self.role else None
        if answer is None or not (expected.is_redesigned or (answer.certain and not self.is_optional)):
            return None
        # Where the field's label still stands, it says better than a role where the value is, or that it is gone.
        if expected.places(expected.label) and (rival.values or not answer.certain):
            return None
        if rival.values and agrees(self.role, answer, rival.texts):
            is_as_before = all(shape_of(text) in self.evidence.like for text in rival.texts)
            return None if is_as_before and len(set(rival.texts)) >= len(answer.texts) else self._as_written(answer)
        return self._as_written(answer) if answer.certain or not rival.values else None

    def _as_written(self, answer: Answer) -> RepairCandidate:
        """The answer with the words around it, such as `By`, if the field had those too."""
        wholes = [spot.text for spot in answer.spots]
        cut, whole = ({shape_of(text) for text in texts} <= set(self.evidence.like) for texts in (answer.texts, wholes))
        return candidate_from(answer._replace(texts=wholes) if whole and not cut else answer, self.planned.rule)

    def _as_known(self, expected: Expectation) -> RepairCandidate:
        return self._unless_strayed(expected.scope, self.known.on_page()) if expected.is_redesigned else NOTHING

    def _unless_strayed(self, scope: Element, found: RepairCandidate) -> RepairCandidate:
        return NOTHING if found.values and has_strayed(self.expectation(scope), found.spots[0]) else found

    def _candidates(self, expected: Expectation) -> list[RepairCandidate]:
        """On a page, only those as near to its subject as the field was. A redesign may move it into a margin."""
        page, found = self._outline.page, candidates(expected, self.planned.rule, expected.scope)
        if expected.scope is not page.root:
            return found
        bound = likely_bound(self.evidence, self.planned.rule.selector.text)
        bound = max(bound, Remoteness.MARGIN) if expected.is_redesigned else bound
        return [each for each in found if remoteness(page, each.spots[0].element) <= bound]

    def _is_plainly_labelled(self, expected: Expectation, found: RepairCandidate) -> bool:
        """Whether a rebuilt page has the field's label once, marked as one, before a value of the field's shape."""
        if (
            found.score <= _WRONG_BELOW
            or expected.intact > _MOST_INTACT_IF_REBUILT
            or len(expected.places(expected.label)) != 1
        ):
            return False
        label, is_marked = expected.label_of(found.spots[0])
        return is_marked and text_digest(label) == expected.label and shape_of(found.texts[0]) in self.evidence.like

    def _is_other_amount(self, expected: Expectation, found: RepairCandidate) -> bool:
        if self.role != "price" or expected.scope is not self._outline.page.root:
            return False
        return is_other_amount(self._outline, found.spots[0]) and not self._is_vouched_for(expected, found)

    def _is_astray(self, expected: Expectation, bearings: Sequence[Bearing], found: RepairCandidate) -> bool:
        was, now = self.evidence.at, found.spots[0].start + 1
        return bool(was) and not is_in_its_place(bearings, was, now) and not self._is_vouched_for(expected, found)

    def _is_vouched_for(self, expected: Expectation, found: RepairCandidate) -> bool:
        """Whether the field's label, or the page's own data, says that this is the field."""
        if judge.is_under_its_label(expected, found.spots[0]):
            return True
        answer = read_role(self._outline, expected.scope, self.role) if self.role else None
        return bool(answer and answer.certain and agrees(self.role, answer, found.texts))

    def _plays_role(self, expected: Expectation, found: RepairCandidate) -> bool:
        answer = read_role(self._outline, expected.scope, self.role) if self.role else None
        return answer is not None and agrees(self.role, answer, found.texts)

    def _clear_winner(self, expected: Expectation) -> RepairCandidate:
        """The one candidate that the evidence speaks for, or one without values."""
        found = self._candidates(expected)
        if not was_former(self.evidence):
            found = [each for each in found if not is_former(self._outline.page, each.spots[0].element)]
        best, *others = [*found, NOTHING]
        rival = next((other for other in others if set(other.texts).isdisjoint(best.texts)), NOTHING)
        lead = best.score - rival.score
        # A redesign takes clues away, so there a long lead makes up for a few.
        most = _ALLOWANCE_IF_REDESIGNED if expected.intact == 0 else CLEAR_LEAD
        allowance = min(lead - CLEAR_LEAD, most) if expected.intact < 1 else 0
        enough = _STRONG_IF_OPTIONAL if self.is_optional else STRONG
        if 0 < enough - best.score - allowance <= _ALLOWANCE_IF_IN_ROLE and self._plays_role(expected, best):
            allowance += _ALLOWANCE_IF_IN_ROLE
        if lead < CLEAR_LEAD or (best.score + allowance < enough and not self._is_plainly_labelled(expected, best)):
            return NOTHING
        is_other = judge.has_slid_in(expected, best.spots[0], best.texts[0])
        is_other = is_other or self._is_other_amount(expected, best)
        return NOTHING if is_other or judge.is_out_of_place(expected, best.spots, best.texts) else best


def _count(found: list[RepairCandidate]) -> int:
    return sum(1 for each in found if each.values)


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
