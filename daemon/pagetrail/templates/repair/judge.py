"""Weighs the clues of a candidate: a run of spots, and the values read from them."""

from collections.abc import Iterator, Sequence

from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.setting import setting_clues
from pagetrail.templates.repair.clues.value import value_clues
from pagetrail.templates.repair.clues.weights import Clue, Observation, log_odds
from pagetrail.templates.repair.clues.wording import label_clues, landmark_clues

_VALUES_SAMPLED = 5
_UNDER_ITS_LABEL = frozenset({Clue.LABEL, Clue.SIMILAR_LABEL})
_SHIFTED = frozenset({Clue.LANDMARK_FURTHER, Clue.LANDMARK_CLOSER})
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


def is_neighbour(expected: Expectation, run: Sequence[Spot], values: Sequence[str]) -> bool:
    """Whether the candidate only stands beside where the field was.

    Where all around a field is as it was, the field has not moved, so what stands a little off is something else.
    """
    clues = {clue for clue, strength in observe(expected, run, values) if strength}
    is_off = Clue.LABEL_NEARBY in clues or (bool(clues & _SHIFTED) and not clues & _UNDER_ITS_LABEL)
    is_known_by_name = Clue.OWN_NAME in clues and Clue.LEFT_ITS_HOLDER not in clues
    return expected.intact == 1 and is_off and not is_known_by_name
