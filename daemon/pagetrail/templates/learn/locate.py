"""Finds the spots that hold an example value, and the regular expressions that cut it out of a longer text."""

import re
from bisect import bisect
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from pagetrail.page.links import absolute
from pagetrail.page.text import collapse, single_spaced
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import comparable

LINK_ATTRIBUTES = ("href", "src")
_VALUE_ATTRIBUTES = frozenset({*LINK_ATTRIBUTES, "content", "datetime", "title", "alt", "aria-label"})
_AS_TYPED = str.maketrans("‘’“”–—", "''\"\"--")
_MOST_SPOTS = 40
_NUMBER = r"\d(?:[\d.,]*\d)?"
_PIECE = re.compile(rf"({_NUMBER})|([^\W\d_]+)|(.)")
_SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")
_SEPARATORS = ",;|/·•"


def loose(text: str) -> str:
    """The text without the differences that typing it, or a style's capitals, bring in."""
    return (text if text.isascii() else comparable(text).translate(_AS_TYPED)).lower()


class Locator:
    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline
        self._texts = [loose(text) for text in outline.texts]

    def exactly(self, value: str) -> list[Spot]:
        """The texts, elements and attributes that hold the value and no more. Those spelled just so come alone."""
        wanted = loose(value)
        spots = [self.outline.spots[index] for index, text in enumerate(self._texts) if text == wanted]
        if not any(comparable(spot.text) == value for spot in spots):
            spots += [spot for spot in self._composites(wanted) if loose(spot.text) == wanted]
        spots = [spot for spot in spots if comparable(spot.text) == value] or spots
        return (spots or self._attributes.get(value, []))[:_MOST_SPOTS]

    def within(self, value: str) -> list[Spot]:
        """The shortest texts and elements that hold the value among other words."""
        wanted = loose(value)
        spots = [self.outline.spots[index] for index, text in enumerate(self._texts) if wanted in text]
        spots = spots or self._composites(wanted)
        spots = spots or [spot for text, found in self._attributes.items() if value in text for spot in found]
        holders = [spot for spot in spots if loose(spot.text) != wanted and occurrence(spot.text, value)]
        return sorted(holders, key=lambda spot: len(spot.text))[:_MOST_SPOTS]

    def _composites(self, wanted: str) -> list[Spot]:
        """The innermost elements over which the value is spread."""
        outline, squeezed = self.outline, wanted.replace(" ", "")
        joined, starts = self._joined
        elements: dict[Element, None] = {}
        start = joined.find(squeezed)
        while start >= 0 and len(elements) < _MOST_SPOTS:
            first, last = bisect(starts, start) - 1, bisect(starts, start + len(squeezed) - 1) - 1
            if first != last:
                elements[outline.meeting(outline.owners[first], outline.owners[last])] = None
            start = joined.find(squeezed, start + len(squeezed))
        return [outline.whole(element) for element in elements]

    @cached_property
    def _joined(self) -> tuple[str, list[int]]:
        squeezed = [text.replace(" ", "") for text in self._texts]
        return "".join(squeezed), [0, *accumulate(map(len, squeezed))]

    @cached_property
    def _attributes(self) -> dict[str, list[Spot]]:
        found: dict[str, list[Spot]] = {}
        for element in self.outline.page.elements:
            for name, text in element.items():
                if text and (name in _VALUE_ATTRIBUTES or name.startswith("data-")):
                    spot = attribute_spot(self.outline, element, name)
                    for spelling in {comparable(spot.text), text}:
                        found.setdefault(spelling, []).append(spot)
        return found


def attribute_spot(outline: TextOutline, element: Element, name: str) -> Spot:
    """Its text is the value that a template gives, so a link is absolute."""
    text = single_spaced(element.get(name, ""))
    text = absolute(outline.page, element, text) if name in LINK_ATTRIBUTES else collapse(text)
    return Spot(element, f"@{name}", text, *outline.span(element))


def occurrence(text: str, value: str) -> re.Match[str] | None:
    """Where the value stands in the text without being part of a longer word or number."""
    before = r"(?<![\d])(?<!\d[.,])" if value[0].isdigit() else r"(?<![A-Za-z])" if value[0].isalpha() else ""
    after = r"(?![.,]?\d)" if value[-1].isdigit() else r"(?![A-Za-z])" if value[-1].isalpha() else ""
    return re.search(before + re.escape(value) + after, text, re.IGNORECASE)


def regexes(text: str, value: str, may_quote: Callable[[str], bool]) -> list[tuple[float, str]]:
    """Expressions that may cut the value out of this text and its like, each with a cost."""
    found = occurrence(text, value)
    if found is None:
        return []
    prefix, value, suffix = text[: found.start()], found[0], text[found.end() :]
    leads = [(0.0, "^")] if not prefix else _contexts(prefix[::-1], may_quote, backwards=True)
    trails = [(0.0, "$")] if not suffix else _contexts(suffix, may_quote, backwards=False)
    options = [
        (1 + lead_cost + trail_cost, f"{lead}(.+{'?' if suffix else ''}){trail}".replace("(.+)$", "(.+)"))
        for lead_cost, lead in leads
        for trail_cost, trail in trails
    ]
    if any(map(str.isdigit, value)) and len(value) < 30:
        form = _generalised(value, any_word=True)
        options.append((1.6, f"({form})"))
        options += [(0.8 + cost, f"{lead}({form})") for cost, lead in leads]
        options += [(0.9 + cost, f"({form}){trail}") for cost, trail in trails]
    for separator in _SEPARATORS:
        if separator not in value and separator in (prefix.rstrip()[-1:], suffix.lstrip()[:1]):
            options.append((2.0, f"(?:^[^:]*:)?([^{separator}]+)" if ":" in text else f"[^{separator}]+"))
            skipped = f"(?:[^{separator}]*{_escaped(separator)}){{{prefix.count(separator)}}}"
            options.append((3.0, f"^{skipped}([^{separator}]+)"))
    return sorted(options)[:10]


def _contexts(text: str, may_quote: Callable[[str], bool], backwards: bool) -> list[tuple[float, str]]:
    """What borders the value: its punctuation alone, or that and the next word, which may not be fixed."""
    match = re.match(rf"(\W*)({_NUMBER}|\w*)", text)
    assert match
    marks, reach = (part[::-1] if backwards else part for part in (match[1], match[0]))
    worded = (0.0 if ":" in marks and backwards else 0.7, _generalised(reach, any_word=not may_quote(reach)))
    if not marks.strip():
        return [worded]
    return [worded, (0.3, _escaped(marks)), *([(1.0, ".*" + _escaped(marks))] if backwards else [])]


def _generalised(text: str, any_word: bool = False) -> str:
    """Any number stands for a number and, if asked, any word for a word."""
    pieces = (
        r"\d+(?:[.,]\d+)*" if number else r"\pL+" if word and any_word else _escaped(word or mark)
        for number, word, mark in _PIECE.findall(text)
    )
    return "".join(pieces)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
