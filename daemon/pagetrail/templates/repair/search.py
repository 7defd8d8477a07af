"""Looks through a page or a row for what a field's evidence describes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Node
from pagetrail.selectors.paths.regexes import compile_regex
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.describing import font_of
from pagetrail.templates.evidence.model import REACH
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.evidence.roles.model import Answer
from pagetrail.templates.evidence.shapes import kind_of, shape_of
from pagetrail.templates.learn.locate import attribute_spot
from pagetrail.templates.learn.steps import own_texts, text_place
from pagetrail.templates.read.model import Rule
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.value import holds_boxes
from pagetrail.templates.repair.clues.wording import is_label
from pagetrail.templates.repair.judge import score
from pagetrail.templates.repair.other_labels import is_other_field

# In a scope with no more texts than this, all are tried.
_FEW_TEXTS = 40
_MOST_LOOKALIKES = 60
_MOST_PLACES_OF_WORDING = 4
_MOST_VALUES = 200
_MOST_WRAPPERS = 3
# The elements whose value is an attribute, though the selector names none.
_VALUE_ATTRIBUTES = {"img": "src", "meta": "content"}


class RepairCandidate(NamedTuple):
    """A run of spots that may be the field, with the values read from them."""

    score: float
    spots: list[Spot]
    values: list[Value]

    @property
    def texts(self) -> list[str]:
        return [value.text for value in self.values]


NOTHING = RepairCandidate(0, [], [])


def candidates(expected: Expectation, rule: Rule, scope: Element) -> list[RepairCandidate]:
    """All in the scope that may be the rule's field, the best first."""
    is_list = "several" in expected.evidence.marks and not rule.every
    found, taken = [], set()
    for spot in _spots(expected, scope):
        if spot in taken or not values_of(spot, rule) or is_other_field(expected, spot):
            continue
        run = _with_fellows(expected, spot) if is_list else [spot]
        taken.update(run)
        values = [value for each in run for value in values_of(each, rule)]
        found.append(RepairCandidate(score(expected, run, [value.text for value in values]), run, values))
    return sorted(found, key=lambda candidate: -candidate.score)


def candidate_from(answer: Answer, rule: Rule) -> RepairCandidate:
    """What plays a role as a candidate. The rule's regex was written for other wording, so it may no longer apply."""
    values = [
        value
        for spot, text in zip(answer.spots, answer.texts, strict=True)
        for value in values_of(spot._replace(text=text), rule) or [Value(text, node_of(spot))]
    ]
    return RepairCandidate(0, answer.spots, values)


def _spots(expected: Expectation, scope: Element) -> Iterator[Spot]:
    part = expected.evidence.part
    if part.startswith("@") or expected.tag in _VALUE_ATTRIBUTES:
        name = part[1:] or _VALUE_ATTRIBUTES[expected.tag]
        holders = (element for element in scope.iter(expected.tag) if element.get(name))
        return (attribute_spot(expected.outline, element, name) for element in islice(holders, _MOST_VALUES))
    return (_spot_from(expected, index) for index in sorted(_likely_texts(expected)))


def _spot_from(expected: Expectation, index: int) -> Spot:
    """The text at the index, widened to a whole element where the field was one."""
    outline, evidence = expected.outline, expected.evidence
    spot = outline.spots[index]
    if "composite" in evidence.marks:
        for element in islice(outline.lineage(spot.element), _MOST_WRAPPERS + 1):
            if element.tag == expected.tag and outline.start(element) == index and outline.size(element) > 1:
                return outline.whole(element)
    elif spot.part and not evidence.part and "words" in expected.kinds and not holds_boxes(outline.page, spot.element):
        return outline.whole(spot.element)
    return spot


def _likely_texts(expected: Expectation) -> set[int]:
    """The texts near the field's wording or its old position, in an element of its name, or that look like it."""
    start, end = expected.start, expected.end
    if end - start <= _FEW_TEXTS:
        return set(range(start, end))
    near = (place for digest in expected.wording for place in expected.places(digest)[:_MOST_PLACES_OF_WORDING])
    indexes = {index for place in near for index in range(place - REACH - 1, place + REACH + 2)}
    for name in expected.own_names:
        indexes.update(map(expected.outline.start, expected.index.named.get(name, [])[:_MOST_LOOKALIKES]))
    old_position = start + expected.evidence.at
    indexes.update(_lookalikes(expected, old_position), range(old_position - REACH, old_position + REACH))
    return {index for index in indexes if start <= index < end}


def _lookalikes(expected: Expectation, position: int) -> list[int]:
    """Texts of the field's tag and kind: first those in its font, and then the nearest to the position."""
    outline, font = expected.outline, expected.evidence.font
    alike = [
        index
        for index in range(expected.start, expected.end)
        if outline.owners[index].tag == expected.tag and kind_of(shape_of(outline.texts[index])) in expected.kinds
    ]
    alike.sort(key=lambda index: (font_of(outline, outline.owners[index]) != font, abs(index - position)))
    return alike[:_MOST_LOOKALIKES]


def _with_fellows(expected: Expectation, first: Spot) -> list[Spot]:
    """The spot and those that continue its list. Punctuation may stand between them, and nothing else."""
    outline, run = expected.outline, [first]
    look = (first.element.tag, first.element.get("class"), bool(first.part))
    group = None
    for spot in outline.spots[first.end : min(first.end + _MOST_VALUES, expected.end)]:
        if not any(map(str.isalnum, spot.text)):
            continue
        meeting = outline.meeting(run[-1].element, spot.element)
        is_near = len(outline.way(meeting, spot.element)) <= _MOST_WRAPPERS and group in (None, meeting)
        is_alike = (spot.element.tag, spot.element.get("class"), bool(spot.part)) == look
        if not is_near or not is_alike or is_label(expected, spot.start):
            break
        run.append(spot)
        group = meeting
    return run


def values_of(spot: Spot, rule: Rule) -> list[Value]:
    """What the rule would read from the spot."""
    parts = compile_regex(rule.regex).parts(spot.text, every=rule.every) if rule.regex else [spot.text]
    return [Value(part, node_of(spot)) for part in parts if any(map(str.isalnum, part))]


def node_of(spot: Spot) -> Node:
    """What a selector for the spot would find."""
    if not spot.is_own_text:
        return spot.element
    position = sum(1 for text in own_texts(spot.element)[: text_place(spot) + 1] if text)
    node: Node = spot.element.xpath("text()[$n]", n=position)[0]
    return node
