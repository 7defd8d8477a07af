"""Ids that come from where a block stands in the markup, and not from its text, size or neighbours."""

import re
from collections import Counter
from functools import lru_cache
from hashlib import blake2b

from pagetrail.blocks.outline import HEADING_RANKS, LayoutOutline
from pagetrail.blocks.parts import Part
from pagetrail.blocks.wording import opening

_LASTING_ID = re.compile(r"[^\W\d][^\d:]*")
_STATE = re.compile(r"(is|has)-|(active|selected|current|open|expanded|odd|even|first|last|sticky|scrolled)$")
_DIGITS = re.compile(r"\d+")
_LOOKED_THROUGH = 30


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def identify(outline: LayoutOutline, parts: list[Part]) -> None:
    places, seen = Places(outline), Counter[str]()
    # A region that is all one part leaves the plain id to that part, so it does not matter which of the two is found.
    frames = {part.parent for part in parts if part.level == 2 and part.parent and part.parent.core == part.core != 0}
    for part in parts:
        key = _own_name(outline, part)
        key = f"{places.of(outline.parents[part.start])} {key}" if key else places.of(part.core or part.start)
        key += " around" * (part in frames)
        seen[key] += 1
        part.id = digest(f"{key} {seen[key]}")


def _own_name(outline: LayoutOutline, part: Part) -> str:
    """A card is known by its link, and a section by its heading, wherever they move among their like."""
    nodes, tags = range(part.start, min(part.end, part.start + _LOOKED_THROUGH)), outline.tags
    if part.card and not _LASTING_ID.fullmatch(outline.elements[part.core or part.start].get("id", "")):
        links = [node for node in nodes if tags[node] == "a"]
        return outline.elements[max(links, key=outline.length)].get("href", "") if links else ""
    if len(part.roots) > 1 and HEADING_RANKS.get(tags[part.start], 0) > 1:
        return _DIGITS.sub("", opening(outline.pieces(part.start)))
    return ""


class Places:
    """A node's place is its parent's, its own look, and its position among the siblings that look the same."""

    def __init__(self, outline: LayoutOutline) -> None:
        self._outline = outline
        self._places = {-1: "", 0: ""}
        self._steps: dict[int, str] = {}

    def of(self, node: int) -> str:
        way = []
        while node not in self._places:
            name = self._outline.elements[node].get("id", "")
            if self._outline.tags[node] == "body" and self._outline.parents[node] == 0:
                self._places[node] = "body"
            elif _LASTING_ID.fullmatch(name):
                self._places[node] = f"#{name}"
            else:
                way.append(node)
                node = self._outline.parents[node]
        place = self._places[node]
        for node in reversed(way):
            self._places[node] = place = digest(f"{place}/{self._step(node)}")
        return place

    def _step(self, node: int) -> str:
        if node not in self._steps:
            outline, seen = self._outline, dict[str, int]()
            for sibling in outline.children(outline.parents[node]):
                look = self._look(sibling)
                seen[look] = position = seen.get(look, 0) + 1
                self._steps[sibling] = f"{look} {position}"
        return self._steps[node]

    def _look(self, node: int) -> str:
        """A bare `div` is told from its neighbours by how it begins."""
        outline, tag = self._outline, self._outline.tags[node]
        element = outline.elements[node]
        name = first_class(element.get("class", "")) or _DIGITS.sub("", element.get("id", ""))[:3]
        if name or tag != "div" or outline.ends[node] == node + 1:
            return f"{tag}.{name}"
        return f"div>{outline.tags[node + 1]}.{first_class(outline.elements[node + 1].get('class', ''))}"


@lru_cache(maxsize=4096)
def first_class(classes: str) -> str:
    return next((_DIGITS.sub("", name) for name in classes.split() if not _STATE.match(name)), "")
