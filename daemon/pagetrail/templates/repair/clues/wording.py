"""Clues in the site's fixed wording around a candidate: its label, and the landmarks on either side."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import label_words, text_digest
from pagetrail.templates.evidence.model import GAP, REACH
from pagetrail.templates.evidence.names import overlap, resemblance
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.weights import Clue, Observation

_LABEL_REACH = 4
_BACKWARDS, _FORWARDS = -1, 1
# A landmark with this many texts between it and the value counts half.
_HALVING_GAP = 4

# Strengths.
_LABEL_WHERE_THERE_WAS_NONE = 0.5
_UNDER_ANOTHER_LABEL = 5


class _Shift(NamedTuple):
    """By how many texts a landmark has moved away from the value, and how much that counts."""

    texts: float
    strength: float


def is_label(expected: Expectation, index: int) -> bool:
    """Whether the text at the index is marked as a label, or is known as the wording around the field."""
    outline = expected.outline
    return text_digest(outline.texts[index]) in expected.wording or labels.is_marked_label(outline, index)


def label_clues(expected: Expectation, spot: Spot) -> Iterator[Observation]:
    label, marked = expected.label_of(spot)
    digest = text_digest(label)
    like_field_name = resemblance(label, expected.field)
    if like_field_name and digest != expected.label:
        yield Clue.LABEL_LIKE_FIELD_NAME, like_field_name
    if not expected.label:
        if marked and digest not in expected.wording and not like_field_name:
            yield Clue.OTHER_LABEL, _LABEL_WHERE_THERE_WAS_NONE
        return
    places = expected.places(expected.label)
    if digest == expected.label or (spot.start - 1 in places and "inline" not in expected.evidence.marks):
        yield Clue.LABEL, 1
    elif follows_label_closely(expected, spot):
        yield Clue.LABEL_NEARBY, 1
    elif places:
        yield Clue.LABEL_ELSEWHERE, _UNDER_ANOTHER_LABEL if marked else 1
    elif digest in expected.wording:
        yield Clue.NEIGHBOURS_LABEL, 1
    elif likeness := overlap(label_words(label), label_words(expected.evidence.label)):
        yield Clue.SIMILAR_LABEL, likeness
    else:
        yield Clue.OTHER_LABEL if marked else Clue.LABEL_LOST, expected.confidence


def follows_label_closely(expected: Expectation, spot: Spot) -> bool:
    """Whether the field's label stands shortly before the spot, with no other label between them."""
    return "inline" not in expected.evidence.marks and any(
        0 < spot.start - place <= _LABEL_REACH
        and not any(is_label(expected, index) for index in range(place + 1, spot.start))
        for place in expected.places(expected.label)
    )


def landmark_clues(expected: Expectation, start: int, end: int) -> Iterator[Observation]:
    """Compares the landmarks around the texts from `start` up to `end` with where they used to be.

    An insertion moves a landmark away. A removal brings the two sides together, around a neighbour.
    """
    evidence = expected.evidence
    leading = _shift(expected, evidence.after, start - 1, _BACKWARDS)
    trailing = _shift(expected, evidence.before, end, _FORWARDS)
    for shift in filter(None, (leading, trailing)):
        if shift.texts > REACH:
            yield Clue.LANDMARK_ELSEWHERE, expected.confidence
        elif shift.texts > 0:
            yield Clue.LANDMARK_FURTHER, shift.strength / math.sqrt(shift.texts)
        elif shift.texts < 0:
            yield Clue.LANDMARK_CLOSER, shift.strength
        else:
            yield Clue.LANDMARK, shift.strength
    label = "" if "inline" in evidence.marks else evidence.label
    opening = _shift(expected, (label or GAP,), start - 1, _BACKWARDS) or leading
    if opening and trailing and opening.texts + trailing.texts < 0 and "several" not in evidence.marks:
        yield Clue.SQUEEZED, expected.confidence


def _shift(expected: Expectation, landmarks: tuple[str, ...], adjacent: int, direction: int) -> _Shift | None:
    """The shift of the nearest landmark that the page still has. It counts less if it is common, or was far off."""
    for old_gap, landmark in enumerate(landmarks):
        if landmark != GAP and (places := expected.places(text_digest(landmark))):
            gaps = [(place - adjacent) * direction for place in places]
            moved = min((gap - old_gap for gap in gaps if gap >= 0), key=abs, default=math.inf)
            rarity = 1 / math.sqrt(max(len(places) - 1, 1))
            return _Shift(moved, rarity / (1 + old_gap / _HALVING_GAP))
    return None
