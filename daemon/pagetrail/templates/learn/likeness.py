"""Tells whether what a selector finds in an unlabelled row or page is some other thing, such as a badge."""

from itertools import islice
from typing import NamedTuple

from pagetrail.page.asides import is_foreign
from pagetrail.page.prices import is_amount
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.names import is_state, is_telling, names_of, overlap
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.learn.anchoring import label_near, stem
from pagetrail.templates.learn.icons import icon_before

_LEVELS = 2
_ALIKE_FROM = 0.5


class Specimen(NamedTuple):
    """What a value that was shown is like. `label` is empty unless it is firm. `other_icons` are its neighbours'."""

    tag: str
    classes: frozenset[str]
    names: frozenset[str]
    label: str
    is_money: bool
    is_text: bool
    is_foreign: bool
    icon: str
    other_icons: frozenset[str]

    @classmethod
    def of(cls, outline: TextOutline, scope: Element, spot: Spot, label: str = "") -> Specimen:
        """An element without a class is known by its parent's."""
        near = (each for each in islice(outline.lineage(spot.element), _LEVELS) if each is not scope)
        marked = next((each for each in near if _classes(each)), spot.element)
        names = frozenset(filter(is_telling, names_of(marked)))
        classes = frozenset() if marked is scope else _classes(marked)
        is_text, icon = spot.is_attribute or spot.size > 0, icon_before(outline, scope, spot)
        icons = (icon.test, icon.rivals) if icon else ("", frozenset[str]())
        return cls(
            str(marked.tag),
            classes,
            names,
            stem(label),
            is_amount(spot.text),
            is_text,
            _strays(outline, scope, spot),
            *icons,
        )

    def admits(self, outline: TextOutline, scope: Element, spot: Spot) -> bool:
        if _strays(outline, scope, spot) and not self.is_foreign:
            return False
        if self.label:
            return self.label in label_near(outline, spot)
        other = Specimen.of(outline, scope, spot)
        if other.is_text != self.is_text or other.icon in self.other_icons:
            return False
        if other.classes == self.classes or (self.is_money and other.is_money):
            return True
        if self.is_money != other.is_money or self._has_twin(scope):
            return False
        return bool(self.names & other.names) or overlap(self.classes, other.classes) >= _ALIKE_FROM

    def _has_twin(self, scope: Element) -> bool:
        return bool(self.classes) and any(_classes(each) == self.classes for each in scope.iter(self.tag))


def _strays(outline: TextOutline, scope: Element, spot: Spot) -> bool:
    """Whether a field of the whole page stands among its comments or other items."""
    return scope is outline.page.root and is_foreign(outline.page, spot.element)


def _classes(element: Element) -> frozenset[str]:
    return frozenset(name for name in element.get("class", "").split() if not is_state(name))
