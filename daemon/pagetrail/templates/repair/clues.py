"""Weighs how well a run of spots agrees with the evidence of a field."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import label_words, text_digest
from pagetrail.templates.evidence.model import (
    GAP,
    NEAR_STEPS,
    REACH,
    Evidence,
    font_of,
    has_class,
    is_titled,
    place_of,
    read_step,
)
from pagetrail.templates.evidence.names import SOME_CLASS, is_styling, names_of, overlap, resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import PROSE, kind_of, shape_of

Clue = tuple[str, float]

# Log-odds that a candidate is the field, for each clue at full strength.
WEIGHTS = {
    "label": 5.0,
    "label nearby": 4.0,
    "similar label": 3.0,
    "label lost": -1.0,
    "other label": -2.0,
    "label elsewhere": -2.0,
    "neighbour's label": -4.0,
    "named like the field": 1.5,
    "is wording": -11.0,
    "is a label": -4.0,
    "landmark": 2.5,
    "landmark further": 2.0,
    "landmark closer": -2.0,
    "squeezed": -8.0,
    "landmark elsewhere": -1.5,
    "own name": 4.0,
    "similar name": 1.5,
    "own name lost": -3.5,
    "class differs": -2.5,
    "names above": 2.0,
    "names above lost": -2.0,
    "left its holder": -3.0,
    "tag": 1.0,
    "heading": 2.0,
    "other tag": -1.0,
    "path": 3.0,
    "place": 0.5,
    "other part": -1.5,
    "holds boxes": -4.0,
    "distance": -1.0,
    "shape": 1.0,
    "figure's shape": 2.5,
    "other kind": -3.0,
    "other case": -1.0,
    "other shape": -2.5,
    "other length": -1.5,
    "titled": 3.0,
    "untitled": -2.0,
    "font": 0.7,
    "other font": -0.7,
    "struck out": -8.0,
    "hidden": -2.0,
    "repeated text": -1.5,
}
_STRUCK_TAGS = frozenset({"del", "s", "strike"})
_FORMER = re.compile(r"\b(old|was|strike\w*|compare|original|previous|line-through)\b", re.IGNORECASE)
_LABEL_REACH = 4
_SHIFTS = frozenset({"landmark further", "landmark closer"})
_STRANGE = frozenset({"own name lost", "class differs", "other tag", "struck out", "is wording", "is a label"})


class PageClues:
    """What is asked of a page for all its fields."""

    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline

    @cached_property
    def named(self) -> dict[str, list[Element]]:
        named: dict[str, list[Element]] = {}
        for element in self.outline.page.elements:
            for name in names_of(element):
                named.setdefault(name, []).append(element)
        return named

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each text stands, by its digest."""
        places: dict[str, list[int]] = {}
        for index, text in enumerate(self.outline.texts):
            places.setdefault(text_digest(text), []).append(index)
        return places


class Judge:
    """Compares candidates in one scope with one field's evidence."""

    def __init__(self, reading: PageClues, evidence: Evidence, field: str, scope: Element) -> None:
        self.reading, self.outline, self.evidence, self.field = reading, reading.outline, evidence, field
        self.start, self.end = self.outline.span(scope)
        self.tag, own = read_step(evidence.path[-1])
        self.classed = has_class(own)
        self.own = {name for name in own - {SOME_CLASS} if not is_styling(name)}
        self.above = {name for step in evidence.path[:-1] for name in read_step(step)[1]}
        self.remaining = {name for name in self.above if name in reading.named}
        # Where the names around a field are as they were, a change of its own says more.
        self.unchanged = len(self.remaining) / len(self.above) if self.above else 0.5
        self.tags = tuple(read_step(step)[0] for step in evidence.path[-NEAR_STEPS:-1] if step != GAP)
        self.kinds = set(map(kind_of, evidence.like))
        self.label = text_digest(evidence.label)
        self.wording = {self.label, *evidence.after, *evidence.before} - {"", GAP}
        self.sure = 1.0 if evidence.seen > 1 else 0.6

    def score(self, run: Sequence[Spot], values: Sequence[str]) -> float:
        return sum(WEIGHTS[clue] * strength for clue, strength in self.clues(run, values))

    def merit(self, spot: Spot, value: str) -> float:
        """The score of one among several values, whatever their setting."""
        return sum(WEIGHTS[clue] * strength for clue, strength in self.own_clues(spot, value))

    def is_stranger(self, spot: Spot, value: str) -> bool:
        """Whether something sets this value apart from all that the field has had, other than its words."""
        clues = {clue for clue, _ in self.own_clues(spot, value)}
        return not clues.isdisjoint(_STRANGE) or ("other kind" in clues and "several" not in self.evidence.marks)

    def is_neighbour(self, run: Sequence[Spot], values: Sequence[str]) -> bool:
        """Where all around a field is as it was, it has not moved: what stands a little off is something else."""
        clues = {clue for clue, strength in self.clues(run, values) if strength}
        is_off = "label nearby" in clues or (
            clues.isdisjoint(("label", "similar label")) and not clues.isdisjoint(_SHIFTS)
        )
        return self.unchanged == 1 and is_off and ("own name" not in clues or "left its holder" in clues)

    def is_label(self, spot: Spot) -> bool:
        return text_digest(spot.text) in self.wording or labels.is_marked_label(self.outline, spot.start)

    def clues(self, run: Sequence[Spot], values: Sequence[str]) -> Iterator[Clue]:
        first = run[0]
        yield from self._label_clues(first)
        yield from self._landmark_clues(first.start - 1, run[-1].end)
        yield from self._setting_clues(first)
        sample = list(zip(run, values, strict=False))[:5]
        for spot, value in sample:
            yield from ((clue, strength / len(sample)) for clue, strength in self.own_clues(spot, value))

    def _label_clues(self, spot: Spot) -> Iterator[Clue]:
        outline = self.outline
        label, marked = labels.label_of(outline, spot)
        key = text_digest(label)
        if (likeness := resemblance(label, self.field)) and key != self.label:
            yield "named like the field", likeness
        if not self.label:
            if marked and key not in self.wording and not likeness:
                yield "other label", 0.5
            return
        places = self.places(self.label)
        if key == self.label or spot.start - 1 in places:
            yield "label", 1
        elif any(self._leads_to(place, spot) for place in places):
            yield "label nearby", 1
        elif places:
            yield "label elsewhere", 1 + 4 * marked
        elif key in self.wording:
            yield "neighbour's label", 1
        elif likeness := overlap(label_words(label), label_words(self.evidence.label)):
            yield "similar label", likeness
        else:
            yield "other label" if marked else "label lost", self.sure

    def _leads_to(self, label: int, spot: Spot) -> bool:
        between = range(label + 1, spot.start)
        return 0 < spot.start - label <= _LABEL_REACH and not any(
            labels.is_marked_label(self.outline, index) or text_digest(self.outline.texts[index]) in self.wording
            for index in between
        )

    def places(self, key: str) -> list[int]:
        places = self.reading.places.get(key, [])
        return places[bisect_left(places, self.start) : bisect_left(places, self.end)][:50]

    def _landmark_clues(self, previous: int, following: int) -> Iterator[Clue]:
        """An insertion moves a landmark away. A removal brings the two sides together, around a neighbour."""
        sides = [self._shift(self.evidence.after, previous, -1), self._shift(self.evidence.before, following, 1)]
        for shift, strength in filter(None, sides):
            if shift > REACH:
                yield "landmark elsewhere", self.sure
            elif shift > 0:
                yield "landmark further", strength / math.sqrt(shift)
            else:
                yield "landmark closer" if shift else "landmark", strength
        start, end = self._shift((self.evidence.label or GAP,), previous, -1) or sides[0], sides[1]
        if start and end and start[0] + end[0] < 0 and "several" not in self.evidence.marks:
            yield "squeezed", self.sure

    def _shift(self, landmarks: tuple[str, ...], nearest: int, direction: int) -> tuple[float, float] | None:
        """How far the nearest landmark that the page still has is from its old place, and how much it counts."""
        for gap, text in enumerate(landmarks):
            if text != GAP and (places := self.places(text_digest(text))):
                gaps = [(place - nearest) * direction for place in places]
                shift = min((found - gap for found in gaps if found >= 0), key=abs, default=math.inf)
                return shift, 1 / math.sqrt(max(len(places) - 1, 1)) / (1 + gap / 4)
        return None

    def _setting_clues(self, spot: Spot) -> Iterator[Clue]:
        evidence = self.evidence
        ancestors = [step for step in islice(self.outline.lineage(spot.element), 1, 40) if step.tag != "tbody"]
        if self.remaining:
            kept = len(self.remaining.intersection(name for step in ancestors for name in names_of(step)))
            yield "names above", kept / len(self.above)
            yield "names above lost", 1 - kept / len(self.remaining)
            if kept < len(self.remaining) and self.unchanged == 1:
                yield "left its holder", self.sure
        yield "path", _likeness(self.tags, tuple(str(step.tag) for step in ancestors[: NEAR_STEPS + 1])) - 0.6
        if evidence.place:
            yield "place", 1 if place_of(spot.element) == evidence.place else -1
        if spot.part != evidence.part:
            yield "other part", 1
        if evidence.at:
            yield "distance", min(abs(math.log((spot.start - self.start + 11) / (evidence.at + 10))), 2)

    def own_clues(self, spot: Spot, value: str) -> Iterator[Clue]:
        """Those that hold for each of several values."""
        outline, evidence, element = self.outline, self.evidence, spot.element
        yield from self._name_clues(element)
        yield from self._shape_clues(value)
        if self.tag != "*":
            yield "other tag" if element.tag != self.tag else "heading" if self.tag in ("h1", "title") else "tag", 1
        if "composite" not in evidence.marks and spot.end > spot.start + 1 and holds_boxes(outline.page, element):
            yield "holds boxes", 1
        if evidence.font:
            yield "font" if font_of(outline, element) == evidence.font else "other font", 1
        if "titled" in evidence.marks:
            yield ("titled", 1) if is_titled(outline, value) else ("untitled", self.sure)
        elif len(self.places(text_digest(value))) > 2:
            yield "repeated text", 1
        if outline.shown(element) == ("hidden" in evidence.marks):
            yield "hidden", 1
        if is_struck(element) and self.tag not in _STRUCK_TAGS and not _FORMER.search(" ".join(evidence.path[-2:])):
            yield "struck out", 1
        if text_digest(value) in self.wording and not ("titled" in evidence.marks and is_titled(outline, value)):
            yield "is wording", self.sure
        elif spot.end == spot.start + 1 and labels.is_marked_label(outline, spot.start):
            yield "is a label", 3 if value.endswith(":") and shape_of(value) not in evidence.like else 1

    def _name_clues(self, element: Element) -> Iterator[Clue]:
        names = names_of(element)
        if shared := self.own.intersection(names):
            rarest = min(len(self.reading.named[name]) for name in shared)
            yield "own name", 1 if rarest <= 2 or self.start else 0.4
        elif likeness := max((resemblance(name, own) for name in names for own in (*self.own, self.field)), default=0):
            yield "similar name", likeness
        elif self.own:
            yield "own name lost", 1 if any(name in self.reading.named for name in self.own) else self.unchanged
        if has_class(names) != self.classed:
            yield "class differs", 1

    def _shape_clues(self, value: str) -> Iterator[Clue]:
        shape, like = shape_of(value), self.evidence.like
        kind = kind_of(shape)
        if shape in like:
            yield "shape" if kind == "words" else "figure's shape", 1
        elif kind not in self.kinds:
            yield "other kind", 0.5 if {kind, *self.kinds} <= {"words", "mixed"} else 1
        elif kind == "words" and shape.endswith(" a") and not any(" a" in f" {known}" for known in like):
            yield "other case", 1
        elif kind == "mixed" and len(like) == 1:
            yield "other shape", self.sure
        if (shape == PROSE) != (PROSE in like) and shape not in like:
            yield "other length", 1


def holds_boxes(page: PageTree, element: Element) -> bool:
    """Whether it is more than running text."""
    return any(not page.style(page.numbers[child]).display.startswith(("inline", "none")) for child in element[:5])


def is_struck(element: Element) -> bool:
    """Whether the markup calls it a former value, such as the price before a sale."""
    return any(
        step.tag in _STRUCK_TAGS or _FORMER.search(step.get("class", "").replace("_", " "))
        for step in (element, *islice(element.iterancestors(), 1))
    )


@lru_cache(maxsize=4096)
def _likeness(known: tuple[str, ...], upwards: tuple[str, ...]) -> float:
    """How much of the known tags, outermost first, the ancestors repeat. An added `div` counts for little."""
    if not known:
        return 1.0
    matched, position = 0.0, 0
    for tag in reversed(known):
        if upwards[position : position + 1] == (tag,):
            matched, position = matched + 1, position + 1
        elif upwards[position : position + 2] == ("div", tag):
            matched, position = matched + 0.9, position + 2
        else:
            position += tag != "div"
    return matched / len(known)
