"""Reads the icon before a value as its label: a pin for a place, a bed for a number of rooms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.labels import is_wording
from pagetrail.templates.evidence.names import is_stable, is_state, is_styling
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import is_quotable, names_someone
from pagetrail.templates.learn.anchoring import is_title
from pagetrail.templates.learn.steps import ONE_CLASS, CostedPath, descents, endings, literal, text_place

_ICON_TAGS = ("i", "svg", "use", "img", "span", "em")
_WORDED = ("aria-label", "alt", "title", "data-icon", "data-testid", "data-lucide", "data-feather", "icon", "name")
_ANY_ICON = re.compile(r"(\w{1,3}|(svg-?)?icons?|glyphicon|lucide|feather|\w+-(fw|solid|regular|light|sm|md|lg|xs))")
_LEVELS, _MOST_PARTS, _MOST_BESIDE = 3, 6, 12
_LONGEST_DRAWING = 40
_ICON = 2.2


@dataclass(frozen=True)
class Icon:
    """`test` tells `element` from the icons beside it, which pass `rivals`. `value` follows it, unless a text does."""

    element: Element
    value: Element | None
    test: str
    rivals: frozenset[str]

    def paths(self, outline: TextOutline, spot: Spot, field: str) -> Iterator[CostedPath]:
        group = self.element.getparent()
        assert group is not None
        icon, ends = f"{self.element.tag!s}[{self.test}]", list(endings(spot))
        if outline.span(group) == (spot.start, spot.end):
            start, way = f"//{group.tag!s}[{icon}]", outline.way(group, spot.element)
        elif self.value is not None:
            start, way = f"//{icon}/following-sibling::*[1]", outline.way(self.value, spot.element)
        else:
            start, way, ends = f"//{icon}/following-sibling::text()[1]", [], [CostedPath(0, "")]
        for path in descents(outline, way, field):
            yield from map(CostedPath(_ICON + path.cost / 4, start + path.xpath).then, ends)


def icon_before(outline: TextOutline, scope: Element, spot: Spot) -> Icon | None:
    element, value = _place(outline, scope, spot)
    if element is None or (group := element.getparent()) is None:
        return None
    beside = group if outline.size(group) > spot.size or group is scope else group.getparent()
    peers = beside if beside is group else (each for line in islice(beside, _MOST_BESIDE) for each in line)  # type: ignore[arg-type]
    others = [each for each in islice(peers, 3 * _MOST_BESIDE) if each is not element and _is_icon(outline, each)]
    if not others and (beside is group or next(element.iter("img"), None) is not None):
        # A card's lone picture shows the thing itself.
        return None
    own = _tests(outline, element)
    rivals = {test for other in others for test in _tests(outline, other)}
    test = next((test for test in own if test not in rivals), "")
    return Icon(element, value, test, frozenset(rivals.difference(own))) if test else None


def _place(outline: TextOutline, scope: Element, spot: Spot) -> tuple[Element | None, Element | None]:
    """The icon, and the element after it that holds the value."""
    if spot.is_attribute or not spot.size or is_title(outline, spot.element):
        return None, None
    if spot.is_own_text:
        before = spot.element[place - 1] if (place := text_place(spot)) else None
        return before if before is not None and _is_icon(outline, before) else None, None
    if len(spot.element) and _is_icon(outline, spot.element[0]):
        return spot.element[0], None
    for step in islice(outline.lineage(spot.element), _LEVELS):
        if step is scope or outline.start(step) != spot.start:
            break
        if (before := step.getprevious()) is not None and _is_icon(outline, before) and not (before.tail or "").strip():
            return before, step
    return None, None


def _is_icon(outline: TextOutline, element: Element) -> bool:
    return not outline.size(element) and (
        element.tag in _ICON_TAGS or "icon" in f"{element.tag!s}{element.get('class')}"
    )


def _tests(outline: TextOutline, icon: Element) -> list[str]:
    """Of the icon, or of what it wraps. Words come before classes, and those before the drawing."""
    ranked = (
        (rank, test if part is icon else f".//{part.tag!s}[{test}]")
        for part in islice(icon.iter(), _MOST_PARTS)
        for rank, test in _own_tests(outline, part)
    )
    return [test for _, test in sorted(ranked, key=lambda pair: pair[0])]


def _own_tests(outline: TextOutline, part: Element) -> Iterator[tuple[int, str]]:
    for attribute in _WORDED:
        words = part.get(attribute, "")
        is_fixed = is_wording(words) and words not in outline.counts and not any(map(str.isdigit, words))
        if is_fixed and is_quotable(outline, words, is_label=True):
            yield 0, f"@{attribute}={literal(words)}"
    if part.tag == "title" and is_wording(words := part.text or "") and is_quotable(outline, words, is_label=True):
        yield 0, f".={literal(words)}"
    for attribute, address in part.items():
        if attribute.endswith("href") and is_stable(symbol := address.partition("#")[2]):
            subject = "@href" if attribute == "href" else "@*[contains(., '#')]"
            yield 1, f"substring-after({subject}, '#')='{symbol}'"
    for name in reversed(part.get("class", "").split()):
        is_plain = _ANY_ICON.fullmatch(name) or is_state(name) or is_styling(f".{name}")
        if is_stable(name) and not is_plain and not names_someone(outline, name):
            yield 2, ONE_CLASS.format(name)
    if (file := part.get("src", "").rpartition("/")[2]).endswith(".svg") and is_stable(file[:-4]):
        yield 3, f"contains(@src, '{file}')"
    if drawing := part.get("d"):
        yield 4, f"starts-with(@d, {literal(drawing[:_LONGEST_DRAWING])})"
