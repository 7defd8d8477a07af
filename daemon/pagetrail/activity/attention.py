"""How long each part of a page was in view, how much attention it got, and what interest that shows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from pagetrail.activity.reading import Regions
from pagetrail.protocol.messages import View

Interest = Literal["low", "medium", "high"]
# In milliseconds.
SEEN = 1_000
LOW_INTEREST = 2_000
MEDIUM_INTEREST = 5_000
HIGH_INTEREST = 15_000
READING_TIME_PER_CHARACTER = 50
# A part is in view when this share of it shows, or when it fills this share of the window.
_SHOWING_SHARE, _WINDOW_SHARE = 1 / 2, 1 / 3
# While the pointer moves over a part, its area counts this many times.
_POINTED_WEIGHT = 2


@dataclass(slots=True)
class Attention:
    """One block's or record's totals for one visit, in milliseconds."""

    in_view: int = 0
    attention: float = 0
    actions: int = 0
    clicks: int = 0
    characters: int | None = None
    quoted: bool = False

    @property
    def interest(self) -> Interest | None:
        attention = round(self.attention)
        was_read = self.characters is not None and attention >= self.characters * READING_TIME_PER_CHARACTER
        if attention >= HIGH_INTEREST or (attention >= MEDIUM_INTEREST and was_read):
            return "high"
        if attention >= MEDIUM_INTEREST or self.quoted:
            return "medium"
        return "low" if attention >= LOW_INTEREST else None


def share_attention(view: View, regions: Regions) -> dict[int, float]:
    """The parts in view, each with its share of the view's duration. A part's share includes its inner parts'."""
    own_areas: defaultdict[int, int] = defaultdict(int)
    for element, area in zip(view.elements, view.areas, strict=True):
        own_areas[regions.owner(element)] += area
    showing: defaultdict[int, int] = defaultdict(int)
    for owner, area in own_areas.items():
        for position in regions.outwards(owner):
            showing[position] += area
    in_view = {
        position
        for position, area in showing.items()
        if area and (area >= _SHOWING_SHARE * regions.areas[position] or area >= _WINDOW_SHARE * view.window_area)
    }

    def innermost_in_view(owner: int) -> int | None:
        return next((position for position in regions.outwards(owner) if position in in_view), None)

    weights: defaultdict[int, int] = defaultdict(int)
    for owner, area in own_areas.items():
        if area and (counted := innermost_in_view(owner)) is not None:
            weights[counted] += area
    pointed = None if view.pointer is None else innermost_in_view(regions.owner(view.pointer))
    pointing = min(view.pointer_duration, view.duration)
    total = sum(weights.values())
    total_pointing = total + (0 if pointed is None else (_POINTED_WEIGHT - 1) * weights.get(pointed, 0))

    shares = dict.fromkeys(sorted(in_view), 0.0)
    for owner, weight in weights.items():
        emphasis = _POINTED_WEIGHT if owner == pointed else 1
        share = weight * ((view.duration - pointing) / total + pointing * emphasis / total_pointing)
        for position in in_view.intersection(regions.outwards(owner)):
            shares[position] += share
    return shares
