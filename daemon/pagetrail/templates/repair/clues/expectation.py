"""A field's evidence, worked out against one page so that many candidates can be compared with it."""

from bisect import bisect_left
from functools import cached_property

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.digests import text_digest
from pagetrail.templates.evidence.labels import SpotLabel, inline_label, label_of, leading_label
from pagetrail.templates.evidence.model import GAP, NEAR_STEPS, Evidence, read_step
from pagetrail.templates.evidence.names import has_class, is_telling, names_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import kind_of

_MOST_PLACES = 50
_CONFIDENCE_FROM_ONE_SAMPLE = 0.6
_INTACT_IF_UNKNOWN = 0.5


class PageIndex:
    """Where a page has each name and each text. All its fields share one."""

    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline

    @cached_property
    def named(self) -> dict[str, list[Element]]:
        """The elements that have each id, class or other name."""
        named: dict[str, list[Element]] = {}
        for element in self.outline.page.elements:
            for name in names_of(element):
                named.setdefault(name, []).append(element)
        return named

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each text stands, by its digest. A line such as `Weight: 285 g` is also known by its label."""
        places: dict[str, list[int]] = {}
        for index, text in enumerate(self.outline.texts):
            places.setdefault(text_digest(text), []).append(index)
            if (label := leading_label(text)) and text_digest(label) != text_digest(text):
                places.setdefault(text_digest(label), []).append(index)
        return places


class Expectation:
    """What the value of `field` should look like within `scope`, which is the page or one row."""

    def __init__(self, index: PageIndex, evidence: Evidence, field: str, scope: Element) -> None:
        self.index, self.outline, self.evidence, self.field = index, index.outline, evidence, field
        self.scope = scope
        self.start, self.end = self.outline.span(scope)
        self.kinds = set(map(kind_of, evidence.like))
        # The strength of a clue that rests on something having been the same every time.
        self.confidence = 1.0 if evidence.seen > 1 else _CONFIDENCE_FROM_ONE_SAMPLE

        *steps_above, own_step = evidence.path
        self.tag, names = read_step(own_step)
        self.has_class = has_class(names)
        self.own_names = set(filter(is_telling, names))

        self.tags_above = tuple(read_step(step).tag for step in evidence.path[-NEAR_STEPS:-1] if step != GAP)
        self.names_above = {name for step in steps_above for name in read_step(step).names}
        self.surviving_names = {name for name in self.names_above if name in index.named}
        # How much of the field's setting the page still has: 1 for all of it, and near 0 after a redesign.
        self.intact = len(self.surviving_names) / len(self.names_above) if self.names_above else _INTACT_IF_UNKNOWN

        # The digests of the label, and of all the fixed texts around the field.
        self.label = text_digest(evidence.label)
        self.wording = {self.label, *evidence.after, *evidence.before} - {"", GAP}

    @cached_property
    def is_redesigned(self) -> bool:
        """Whether the page has lost even the outermost name around the field, or else all the wording near it.

        A page that merely lacks the field may lack its nearest holders too, but not those further out.
        """
        named_steps = (names for step in self.evidence.path[:-1] if (names := read_step(step).names))
        if (outermost := next(named_steps, None)) and outermost.isdisjoint(self.surviving_names):
            return len(self.names_above) > 1 or not self._keeps_wording
        return bool(self.wording - {self.label}) and not self._keeps_wording and self._has_lost_its_name

    @property
    def is_changed(self) -> bool:
        return self.intact < 1 or self.is_redesigned

    @property
    def _keeps_wording(self) -> bool:
        return any(map(self.places, self.wording))

    @property
    def _has_lost_its_name(self) -> bool:
        return not any(name in self.index.named for name in self.own_names)

    def label_of(self, spot: Spot) -> SpotLabel:
        """The spot's label, which is sought where the field had its own."""
        if "inline" in self.evidence.marks and (label := inline_label(self.outline, spot.start)):
            return SpotLabel(label, marked=True)
        return label_of(self.outline, spot)

    def places(self, digest: str) -> list[int]:
        """Where the text with this digest stands within the scope."""
        places = self.index.places.get(digest, [])
        return places[bisect_left(places, self.start) : bisect_left(places, self.end)][:_MOST_PLACES]
