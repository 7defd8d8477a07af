"""Runs the decision trees of models.json, which scripts/segmentation/train.py makes."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

# A tree is a number, or [feature, threshold, the tree for at most that, the tree for more].
Forest = list[Any]


class Models(msgspec.Struct):
    """Whether a span holds several `regions` or several `parts`, and whether a region is a header or a footer."""

    credit: str
    regions: Forest
    parts: Forest
    header: Forest
    footer: Forest


@cache
def shipped_models() -> Models:
    return msgspec.json.decode(files(__package__).joinpath("models.json").read_bytes(), type=Models)


def says_yes(forest: Forest, features: Sequence[float]) -> bool:
    total = 0.0
    for tree in forest:
        while type(tree) is list:
            tree = tree[2] if features[tree[0]] <= tree[1] else tree[3]
        total += tree
    return total > 0
