"""Where a template's other fields are as they were, a missing one can only be where it was among them."""

from collections.abc import Sequence
from typing import NamedTuple

# By how many texts a field may have moved from its nearest neighbour.
_SLACK = 3


class Bearing(NamedTuple):
    """Another field's position among the page's texts, as `Evidence.at` counts it."""

    was: int
    now: int


def is_in_its_place(bearings: Sequence[Bearing], was: int, now: int) -> bool:
    """Whether a text has kept its side of each bearing, and about its distance from one."""
    has_crossed = any((was - bearing.was) * (now - bearing.now) < 0 for bearing in bearings)
    return not has_crossed and any(abs((now - bearing.now) - (was - bearing.was)) <= _SLACK for bearing in bearings)
