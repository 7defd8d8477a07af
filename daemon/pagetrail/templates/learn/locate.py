"""Finds the spots that hold an example value, and the regular expressions that cut it out of a longer text."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from pagetrail.page.grids import parts_of_row
from pagetrail.page.links import absolute
from pagetrail.page.marks import is_raised
from pagetrail.page.pictures import background_address, picture_of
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
_CENTS_POINT = re.compile(r"(?<=\d)[.,](?=\d\d(?!\d))")
_ADDRESS_MARK = re.compile(r"[/?]|\.[a-z]{3,4}$")
_SEPARATORS = ",;|/·•"


def loose(text: str) -> str:
    """The text without the differences that typing it, or a style's capitals, bring in."""
    return (text if text.isascii() else comparable(text).translate(_AS_TYPED)).lower()


class Located(NamedTuple):
    """An example value as a template would give it, so an address is absolute, and the spots that hold it."""

    value: str
    spots: list[Spot]


class Locator:
    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline
        self._texts = [loose(text) for text in outline.texts]

    def find(self, given: str, scope: Element | None = None, trailing: Sequence[Element] = ()) -> Located:
        """Where the value stands in the page or in one row: alone if it does so anywhere, and else among words.

        `trailing` are the elements after a row that belong to it.
        """
        value, page = comparable(collapse(given)), self.outline.page
        parts = [page.root] if scope is None else [*parts_of_row(scope), *trailing]
        spots = self._in_each(self._exactly, value, parts)
        if not spots and (spelled := self._spelled_otherwise(value, parts)):
            return Located(comparable(spelled[0].text), [each for each in spelled if each.text == spelled[0].text])
        spots = spots or self._among(self._attributes.get(value, []), parts)
        if not spots or all(spot.is_attribute for spot in spots):
            spots = [*self._in_each(self._within, value, parts), *spots][:_MOST_SPOTS]
        if not spots:
            longer = (spot for text, found in self._attributes.items() if value in text for spot in found)
            spots = self._among((spot for spot in longer if occurrence(spot.text, value)), parts)
        return Located(value, spots)

    def _spelled_otherwise(self, value: str, parts: list[Element]) -> list[Spot]:
        if address := self._as_address(value):
            return self._among(self._addresses.get(address, []), parts)
        return self._in_each(self._with_raised_cents, value, parts) if _CENTS_POINT.search(value) else []

    def _in_each(self, search: Callable[[str, range], list[Spot]], value: str, parts: list[Element]) -> list[Spot]:
        spots = (spot for part in parts for spot in search(value, range(*self.outline.span(part))))
        return list(islice(spots, _MOST_SPOTS))

    def _among(self, spots: Iterable[Spot], parts: list[Element]) -> list[Spot]:
        inside = (spot for spot in spots if any(step in parts for step in self.outline.lineage(spot.element)))
        return list(islice(inside, _MOST_SPOTS))

    def _exactly(self, value: str, span: range) -> list[Spot]:
        """The texts and elements that hold the value and no more. Those spelled just so come alone."""
        wanted = loose(value)
        spots = [self.outline.spots[index] for index in span if self._texts[index] == wanted]
        if not any(comparable(spot.text) == value for spot in spots):
            spots += [spot for spot in self._composites(wanted, span) if loose(spot.text) == wanted]
        return [spot for spot in spots if comparable(spot.text) == value] or spots

    def _within(self, value: str, span: range) -> list[Spot]:
        """The shortest texts and elements that hold the value among other words."""
        wanted = loose(value)
        spots = [self.outline.spots[index] for index in span if wanted in self._texts[index]]
        spots = spots or self._composites(wanted, span)
        holders = [spot for spot in spots if loose(spot.text) != wanted and occurrence(spot.text, value)]
        return sorted(holders, key=lambda spot: len(spot.text))

    def _composites(self, wanted: str, span: range) -> list[Spot]:
        """The innermost elements over which the value is spread."""
        outline, squeezed = self.outline, wanted.replace(" ", "")
        joined, starts = self._joined
        elements: dict[Element, None] = {}
        start = joined.find(squeezed, starts[span.start], starts[span.stop])
        while start >= 0 and len(elements) < _MOST_SPOTS:
            first, last = bisect(starts, start) - 1, bisect(starts, start + len(squeezed) - 1) - 1
            if first != last:
                elements[outline.meeting(outline.owners[first], outline.owners[last])] = None
            start = joined.find(squeezed, start + len(squeezed), starts[span.stop])
        return [outline.whole(element) for element in elements]

    def _with_raised_cents(self, value: str, span: range) -> list[Spot]:
        """The elements that draw the value, with no point in their text."""
        page, wanted = self.outline.page, loose(_CENTS_POINT.sub("", value)).replace(" ", "")
        spots = (spot for spot in self._composites(wanted, span) if loose(spot.text).replace(" ", "") == wanted)
        return [spot for spot in spots if any(is_raised(page, part) for part in spot.element.iter())]

    def _as_address(self, value: str) -> str:
        is_address = " " not in value.partition("/")[0] and bool(_ADDRESS_MARK.search(value))
        return absolute(self.outline.page, self.outline.page.root, value) if is_address else ""

    @cached_property
    def _addresses(self) -> dict[str, list[Spot]]:
        """Links and pictures. A picture is found by any address that its element has for it."""
        outline, page, found = self.outline, self.outline.page, dict[str, list[Spot]]()
        for element in page.elements:
            if element.get("href"):
                spot = attribute_spot(outline, element, "href")
                found.setdefault(spot.text, []).append(spot)
            elif element.tag == "img" or background_address(page, element):
                spot = outline.bare(element)._replace(text=picture_of(page, element))
                spot = spot._replace(part="@style") if spot.size else spot
                others = (absolute(page, element, each) for each in _picture_addresses(element))
                for address in {spot.text, *others} if spot.text else ():
                    found.setdefault(address, []).append(spot)
        found.pop("", None)
        return found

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
                    found.setdefault(comparable(spot.text), []).append(spot)
        return found


def _picture_addresses(element: Element) -> Iterator[str]:
    for name, text in element.items():
        if name.endswith("src"):
            yield text
        elif name.endswith("srcset"):
            yield from (word.rstrip(",") for word in text.split() if "/" in word)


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
