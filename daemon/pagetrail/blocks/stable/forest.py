"""Runs the decision trees of models.json, which scripts/segmentation/train.py makes."""

import sys
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import asdict

from pagetrail.blocks.stable.features import PlaceFeatures, ShapeFeatures

# The remaining trees all but never overturn a lead of this size, and asking them doubles the time.
_DECISIVE_LEAD = 1.0


class Fork(msgspec.Struct, array_like=True, gc=False):
    """A tree's question: is this feature at most the threshold? Each answer leads to another, or to the tree's vote."""

    feature: str
    threshold: float
    at_most: Fork | float
    above: Fork | float

    def __post_init__(self) -> None:
        # An interned name is looked up faster.
        self.feature = sys.intern(self.feature)


Forest = list[Fork | float]


class Models(msgspec.Struct):
    """The four forests of the stable method.

    Two judge by `ShapeFeatures` whether a span holds several `regions` or several `parts`.
    Two judge by `PlaceFeatures` whether it is a `header` or a `footer`.
    """

    credit: str
    regions: Forest
    parts: Forest
    header: Forest
    footer: Forest


@cache
def shipped_models() -> Models:
    return msgspec.json.decode(files(__package__).joinpath("models.json").read_bytes(), type=Models)


def says_yes(forest: Forest, features: ShapeFeatures | PlaceFeatures) -> bool:
    """Whether the trees' votes add up to more than nothing."""
    values, total = asdict(features), 0.0
    for tree in forest:
        while type(tree) is Fork:
            tree = tree.at_most if values[tree.feature] <= tree.threshold else tree.above
        total += tree  # type: ignore[operator]
        if abs(total) > _DECISIVE_LEAD:
            break
    return total > 0
