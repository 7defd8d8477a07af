"""Ids that come from where a block stands in the markup, and not from its text, size or neighbours."""

import re
from collections import Counter
from functools import lru_cache
from hashlib import blake2b
from itertools import dropwhile, takewhile

from pagetrail.blocks.outline import BREAK, HEADING_RANKS, LayoutOutline
from pagetrail.blocks.parts import Part
from pagetrail.blocks.wording import opening

_LASTING_ID = re.compile(r"[^\W\d][^\d:]*")
_STATE = re.compile(r"(is|has|no)-|(active|selected|current|open|expanded|odd|even|first|last|sticky|scrolled)$")
_DIGITS = re.compile(r"\d+")
_NODES_SEARCHED_FOR_A_LINK = 200
# Generated ids of one kind begin alike.
_ID_LETTERS_COMPARED = 3


def digest(text: str) -> str:
    """A short id for a text."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


def identify(outline: LayoutOutline, parts: list[Part]) -> None:
    """Gives each part an id that is unique on the page."""
    places, seen = Places(outline), Counter[str]()
    # A region that is all one part leaves the plain id to that part, so it does not matter which of the two is found.
    frames = {part.parent for part in parts if part.level == 2 and part.parent and part.parent.core == part.core != 0}
    links = _own_links(outline, parts)
    for part in parts:
        name = links.get(part) or _own_words(outline, part)
        key = f"{places.of(outline.parents[part.start])} {name}" if name else places.of(part.core or part.start)
        if part in frames:
            key += " around"
        seen[key] += 1
        part.id = digest(f"{key} {seen[key]}")


def _own_links(outline: LayoutOutline, parts: list[Part]) -> dict[Part, str]:
    """Each card's longest link, which tells it from its like wherever it moves, unless most of them have that link."""
    links: dict[Part, str] = {}
    for part in parts:
        if _is_nameless_card(outline, part):
            nodes = range(part.start, min(part.end, part.start + _NODES_SEARCHED_FOR_A_LINK))
            anchors = [node for node in nodes if outline.tags[node] == "a" and outline.length(node)]
            links[part] = outline.elements[max(anchors, key=outline.length)].get("href", "") if anchors else ""
    cards, uses = Counter(part.parent for part in links), Counter((part.parent, link) for part, link in links.items())
    return {part: link for part, link in links.items() if uses[part.parent, link] <= max(cards[part.parent] // 2, 1)}


def _own_words(outline: LayoutOutline, part: Part) -> str:
    """What tells a card without a link, or a heading's section, from its like."""
    is_section = len(part.roots) > 1 and HEADING_RANKS.get(outline.tags[part.start], 0) > 1
    return _first_words(outline, part) if is_section or _is_nameless_card(outline, part) else ""


def _is_nameless_card(outline: LayoutOutline, part: Part) -> bool:
    return part.card and not _LASTING_ID.fullmatch(outline.elements[part.core or part.start].get("id", ""))


def _first_words(outline: LayoutOutline, part: Part) -> str:
    """Those of its first box, less any digits, which may be a count."""
    pieces = dropwhile(lambda piece: piece[1].isspace(), outline.pieces(part.start))
    return _DIGITS.sub("", opening(takewhile(lambda piece: piece[1] != BREAK, pieces)))


class Places:
    """Says where nodes stand in the markup.

    A node's place is its parent's, its own look, and its position among the siblings that look the same.
    """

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
        """The node's tag and first class. A bare `div` is told from its neighbours by how it begins."""
        outline, tag = self._outline, self._outline.tags[node]
        element = outline.elements[node]
        name = first_class(element.get("class", "")) or _DIGITS.sub("", element.get("id", ""))[:_ID_LETTERS_COMPARED]
        if name or tag != "div" or outline.ends[node] == node + 1:
            return f"{tag}.{name}"
        return f"div>{outline.tags[node + 1]}.{first_class(outline.elements[node + 1].get('class', ''))}"


@lru_cache(maxsize=4096)
def first_class(classes: str) -> str:
    """The first class that is no passing state, less its digits."""
    return next((_DIGITS.sub("", name) for name in classes.split() if not _STATE.match(name)), "")
