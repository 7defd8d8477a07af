"""Knows a field again by the values that it gave before, as when a listing is rebuilt with the same products."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagetrail.addresses import normal_address
from pagetrail.page.asides import is_aside
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.values import Value, read_values
from pagetrail.templates.evidence.former import is_former
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.read.model import Rule
lazy from pagetrail.templates.evidence.outline import Spot, TextOutline
lazy from pagetrail.templates.evidence.roles.model import shown_spots
lazy from pagetrail.templates.learn.locate import attribute_spot
lazy from pagetrail.templates.learn.rows import look_of
lazy from pagetrail.templates.repair.search import NOTHING, RepairCandidate, values_of

MOST_KNOWN = 100
_MOST_PARTS = 80
_MOST_PIECES = 4


def value_digests(page: PageTree, scope: Element, values: Sequence[Value]) -> tuple[int, ...]:
    """A row may turn up on any page of its listing, but a page's own value is known only at its address."""
    place = normal_address(page.url) if scope is page.root else ""
    return tuple(zlib.crc32(f"{place} {comparable(value.text)}".encode(errors="replace")) for value in values)


class KnownValues(NamedTuple):
    """The digests of what one rule has given, to be sought on a page."""

    outline: TextOutline
    rule: Rule
    digests: frozenset[int]

    def has(self, scope: Element, values: Sequence[Value]) -> bool:
        return not self.digests.isdisjoint(value_digests(self.outline.page, scope, values))

    def stand_in(self, row: Element) -> bool:
        return bool(self.digests) and any(self.has(row, part.values) for part in self._parts(row).values())

    def on_page(self) -> RepairCandidate:
        """The value that the page had when it was last seen, if it still shows that and no other."""
        outline, page = self.outline, self.outline.page
        spots = shown_spots(outline, 0, len(outline.texts)) if self.digests else ()
        found = [
            RepairCandidate(0, [spot], values)
            for spot in spots
            if self.has(page.root, values := values_of(spot, self.rule))
            if not is_aside(outline.page, spot.element) and not is_former(page, spot.element)
        ]
        return found[0] if len({text for each in found for text in each.texts}) == 1 else NOTHING

    def column(self, rows: Sequence[Element]) -> list[RepairCandidate]:
        """In each row, the part that holds a known value, or else the one that does so in most other rows."""
        parts = [self._parts(row) if self.digests else {} for row in rows]
        hits: defaultdict[object, set[str]] = defaultdict(set)
        for row, own in zip(rows, parts, strict=True):
            for place, part in own.items():
                if self.has(row, part.values):
                    hits[place].update(part.texts)
        ranked = sorted(hits, key=lambda place: -len(hits[place]))
        if not ranked or len(hits[ranked[0]]) < min(2, len(self.digests)):
            return [NOTHING] * len(rows)

        def best(row: Element, own: dict[object, RepairCandidate]) -> RepairCandidate:
            others = (own[place] for place in ranked if place in own and self.has(row, own[place].values))
            return own.get(ranked[0]) or next(others, NOTHING)

        return list(map(best, rows, parts, strict=True))

    def _parts(self, row: Element) -> dict[object, RepairCandidate]:
        """All that a row could give, by a place that is the same in every row."""
        outline = self.outline
        parts: dict[object, RepairCandidate] = {}
        counts: defaultdict[object, int] = defaultdict(int)
        for spot in islice(self._spots(row), _MOST_PARTS):
            if (values := values_of(spot, self.rule)) and not is_former(outline.page, spot.element):
                way = (*map(look_of, outline.way(row, spot.element)), spot.part)
                counts[way] += 1
                parts[way, counts[way]] = RepairCandidate(0, [spot], values)
        return parts

    def _spots(self, row: Element) -> Iterator[Spot]:
        outline = self.outline
        yield from shown_spots(outline, *outline.span(row))
        for element in row.iter():
            if 1 < outline.size(element) <= _MOST_PIECES:
                yield outline.whole(element)
            if element.tag == "a" and element.get("href"):
                yield attribute_spot(outline, element, "href")
            elif not outline.size(element) and not len(element):
                yield from (
                    outline.bare(element)._replace(text=text) for text, _ in read_values(outline.page, [element])
                )
