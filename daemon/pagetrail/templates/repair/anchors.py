"""Where a template's other fields are as they were, a missing one can only be where it was among them."""

from collections.abc import Sequence
from typing import NamedTuple

# By how many texts a field may have moved from its nearest neighbour.
_SLACK = 3


class Anchor(NamedTuple):
    """Another field's position among the page's texts, as `Evidence.at` counts it."""

    was: int
    now: int


def is_in_its_place(anchors: Sequence[Anchor], was: int, now: int) -> bool:
    """Whether a text has kept its side of each anchor, and about its distance from one."""
    has_crossed = any((was - anchor.was) * (now - anchor.now) < 0 for anchor in anchors)
    return not has_crossed and any(abs((now - anchor.now) - (was - anchor.was)) <= _SLACK for anchor in anchors)
