"""Weighs the clues of a candidate: a run of spots, and the values read from them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pagetrail.templates.evidence.digests import names_field, text_digest
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.setting import setting_clues
from pagetrail.templates.repair.clues.value import value_clues
from pagetrail.templates.repair.clues.weights import Clue, Observation, log_odds
from pagetrail.templates.repair.clues.wording import label_clues, landmark_clues

_VALUES_SAMPLED = 5
_UNDER_ITS_LABEL = frozenset({Clue.LABEL, Clue.SIMILAR_LABEL})
_SHIFTED = frozenset({Clue.LANDMARK_FURTHER, Clue.LANDMARK_CLOSER})
_OTHER_ELEMENT = frozenset({Clue.OTHER_TAG, Clue.CLASS_DIFFERS})
_LIKE_WORDING = frozenset({Clue.IS_WORDING, Clue.IS_A_LABEL})
_TIES_AT_ANY_STRENGTH = frozenset({Clue.SIMILAR_LABEL, Clue.LABEL_LIKE_FIELD_NAME, Clue.LANDMARK, Clue.SIMILAR_NAME})
_TIES_TO_A_LABEL = frozenset(
    {*_UNDER_ITS_LABEL, Clue.LABEL_NEARBY, Clue.LABEL_LIKE_FIELD_NAME, Clue.OWN_NAME, Clue.HEADING}
)
_TIES_TO_A_PLACE = frozenset({*_TIES_AT_ANY_STRENGTH, Clue.OWN_NAME, Clue.HEADING, Clue.TITLED})
_STRANGE = frozenset(
    {Clue.OWN_NAME_LOST, Clue.CLASS_DIFFERS, Clue.OTHER_TAG, Clue.STRUCK_OUT, Clue.IS_WORDING, Clue.IS_A_LABEL}
)


def observe(expected: Expectation, run: Sequence[Spot], values: Sequence[str]) -> Iterator[Observation]:
    """All the clues of a candidate. Those of its several values are averaged."""
    first, last = run[0], run[-1]
    yield from label_clues(expected, first)
    yield from landmark_clues(expected, first.start, last.end)
    yield from setting_clues(expected, first)
    sample = list(zip(run, values, strict=False))[:_VALUES_SAMPLED]
    for spot, value in sample:
        yield from ((clue, strength / len(sample)) for clue, strength in value_clues(expected, spot, value))


def score(expected: Expectation, run: Sequence[Spot], values: Sequence[str]) -> float:
    """The log-odds that the candidate is the field."""
    return log_odds(observe(expected, run, values))


def merit(expected: Expectation, spot: Spot, value: str) -> float:
    """The score of one among several values, whatever their setting."""
    return log_odds(value_clues(expected, spot, value))


def is_stranger(expected: Expectation, spot: Spot, value: str) -> bool:
    """Whether something sets this value apart from all that the field has had, other than its words."""
    clues = {clue for clue, _ in value_clues(expected, spot, value)}
    return bool(clues & _STRANGE) or (Clue.OTHER_KIND in clues and "several" not in expected.evidence.marks)


def is_under_its_label(expected: Expectation, spot: Spot) -> bool:
    """Whether the spot has the field's label, or one that is the field's name."""
    label, _ = expected.label_of(spot)
    return names_field(label, expected.field) or any(clue is Clue.LABEL for clue, _ in label_clues(expected, spot))


def has_slid_in(expected: Expectation, spot: Spot, value: str) -> bool:
    """Whether the selector found what followed the value before that was removed: another text in another element."""
    clues = {clue for clue, _ in value_clues(expected, spot, value)}
    is_other_element = bool(clues & _OTHER_ELEMENT) or (bool(expected.own_names) and Clue.OWN_NAME not in clues)
    if Clue.IS_WORDING in clues and _continues_as_before(expected, spot):
        return True
    if clues & _LIKE_WORDING:
        return (is_other_element and expected.intact == 1) or Clue.OTHER_KIND in clues
    return is_other_element and expected.intact == 1 and Clue.OTHER_LENGTH in clues


def _continues_as_before(expected: Expectation, spot: Spot) -> bool:
    """Whether the spot and the next text are two that used to follow the field."""
    texts = tuple(map(text_digest, expected.outline.texts[spot.start : spot.start + 2]))
    return any(texts == pair for pair in pairwise(expected.evidence.before))


def is_out_of_place(expected: Expectation, run: Sequence[Spot], values: Sequence[str]) -> bool:
    """Whether all around the field is as it was, and yet nothing ties the candidate to the field's place."""
    clues = {
        clue for clue, strength in observe(expected, run, values) if strength >= 1 or clue in _TIES_AT_ANY_STRENGTH
    }
    ties = _TIES_TO_A_LABEL if expected.label else _TIES_TO_A_PLACE
    return expected.intact == 1 and not clues & ties


def is_neighbour(expected: Expectation, run: Sequence[Spot], values: Sequence[str]) -> bool:
    """Whether the candidate only stands beside where the field was.

    Where all around a field is as it was, the field has not moved, so what stands a little off is something else.
    """
    clues = {clue for clue, strength in observe(expected, run, values) if strength}
    is_off = Clue.LABEL_NEARBY in clues or (bool(clues & _SHIFTED) and not clues & _UNDER_ITS_LABEL)
    is_known_by_name = Clue.OWN_NAME in clues and Clue.LEFT_ITS_HOLDER not in clues
    return expected.intact == 1 and is_off and not is_known_by_name
