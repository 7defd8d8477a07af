"""What was true of a field's value wherever it was seen, by which it is known again. No value is written down."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from pagetrail.templates.evidence.digests import label_digest, text_digest

# Stands for a text that varies, or for steps that are left out.
GAP = "…"
# Stands for a tag that varies.
ANY_TAG = "*"
HEADING_TAGS = ("h1", "title")
# How many texts are kept on each side of a value, steps above it, and shapes of it.
REACH = 6
NEAR_STEPS = 5
MOST_SHAPES = 4
STEP_NAME = re.compile(r"[#.@][^#.@]+")


class Evidence(Struct, frozen=True, omit_defaults=True):
    """What is known of one field. Its texts may be given as words, and are held as digests."""

    # The steps down to the value's element, such as `td.price`.
    path: tuple[str, ...]
    # The part of that element, as in `Spot`.
    part: str = ""
    label: str = ""
    # The landmarks: the fixed texts that the value stands after and before, nearest first.
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    # The shapes that the value has had. See shapes.py.
    like: tuple[str, ...] = ()
    font: str = ""
    # The element's position among siblings of its tag, and the value's among the texts. Both count from 1.
    place: int = 0
    at: int = 0
    # Any of `several`, `optional`, `composite` (made of several texts), `hidden`, `titled` (in the page's title),
    # `struck` (struck out), `inline` (its text begins with its label), its role (see roles/reading.py), and how far
    # from the page's subject it lay (see bounds.py).
    marks: tuple[str, ...] = ()
    # How many pages or rows are behind all this.
    seen: int = 1
    # Digests of the values themselves. Only a sample has them, which is stored and erased with its page.
    known: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "label", label_digest(self.label))
        for side in ("after", "before"):
            force_setattr(self, side, tuple(GAP if text == GAP else text_digest(text) for text in getattr(self, side)))


class PathStep(NamedTuple):
    """One step of an evidence's path: `td#total.price` has the tag `td` and two names."""

    tag: str
    names: frozenset[str]


@lru_cache(maxsize=4096)
def read_step(step: str) -> PathStep:
    names = STEP_NAME.findall(step)
    return PathStep(step[: len(step) - sum(map(len, names))], frozenset(names))


def with_mark(evidence: Evidence, mark: str) -> Evidence:
    return evidence if mark in evidence.marks else replace(evidence, marks=(*evidence.marks, mark))


def without_last_gaps(texts: Iterable[str]) -> tuple[str, ...]:
    kept = list(texts)
    while kept and kept[-1] == GAP:
        kept.pop()
    return tuple(kept)
