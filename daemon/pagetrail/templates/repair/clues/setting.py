"""Clues in where a candidate stands: the elements that hold it, and its position."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from pagetrail.templates.evidence.describing import place_of
from pagetrail.templates.evidence.model import NEAR_STEPS
from pagetrail.templates.evidence.names import names_of
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.weights import Clue, Observation

_MOST_LEVELS = 40
# Ancestors that repeat less than this share of the field's tags speak against a candidate.
_NEUTRAL_LIKENESS = 0.6
_MATCH_BEYOND_A_DIV = 0.9
# Added to both positions, so that moving from the first text to the third is not a long way.
_POSITION_SLACK = 10
_MOST_DISTANCE = 2


def setting_clues(expected: Expectation, spot: Spot) -> Iterator[Observation]:
    evidence = expected.evidence
    lineage = islice(expected.outline.lineage(spot.element), 1, _MOST_LEVELS)
    ancestors = [ancestor for ancestor in lineage if ancestor.tag != "tbody"]
    if surviving := expected.surviving_names:
        kept = len(surviving.intersection(name for ancestor in ancestors for name in names_of(ancestor)))
        yield Clue.NAMES_ABOVE, kept / len(expected.names_above)
        yield Clue.NAMES_ABOVE_LOST, 1 - kept / len(surviving)
        if kept < len(surviving) and expected.intact == 1:
            yield Clue.LEFT_ITS_HOLDER, expected.confidence
    tags = tuple(str(ancestor.tag) for ancestor in ancestors[: NEAR_STEPS + 1])
    yield Clue.PATH, _path_likeness(expected.tags_above, tags) - _NEUTRAL_LIKENESS
    if evidence.place:
        yield Clue.PLACE, 1 if place_of(spot.element) == evidence.place else -1
    if spot.part != evidence.part:
        yield Clue.OTHER_PART, 1
    if evidence.at:
        at = spot.start - expected.start + 1
        ratio = (at + _POSITION_SLACK) / (evidence.at + _POSITION_SLACK)
        yield Clue.DISTANCE, min(abs(math.log(ratio)), _MOST_DISTANCE)


@lru_cache(maxsize=4096)
def _path_likeness(known: tuple[str, ...], upwards: tuple[str, ...]) -> float:
    """The share of the known tags, outermost first, that the ancestors repeat. A `div` may be added or dropped."""
    if not known:
        return 1.0
    matched, rest = 0.0, upwards
    for tag in reversed(known):
        if rest[:1] == (tag,):
            matched, rest = matched + 1, rest[1:]
        elif rest[:2] == ("div", tag):
            matched, rest = matched + _MATCH_BEYOND_A_DIV, rest[2:]
        elif tag != "div":
            rest = rest[1:]
    return matched / len(known)
