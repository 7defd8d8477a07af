"""Says where nodes stand in the markup, in terms that outlast a change to their neighbours."""

import re
from collections import defaultdict
from functools import lru_cache
from hashlib import blake2b

from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.tabs import tabs_by_panel
from pagetrail.blocks.titles import Titles, without_digits

_LASTING_ID = re.compile(r"[^\W\d][^\d:]*")
_STATE = re.compile(r"(is|has|no)-|(active|selected|current|open|expanded|odd|even|first|last|sticky|scrolled)$")
# Generated ids of one kind begin alike.
_ID_LETTERS_COMPARED = 3
_FEWEST_IN_A_SERIES = 3


def digest(text: str) -> str:
    """A short id for a text."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


class Places:
    """A node's place is its parent's, its own look, and its position among the siblings that look the same.

    In a series of such siblings a title stands for the position, since a new one may come before the others.
    """

    def __init__(self, outline: LayoutOutline, titles: Titles) -> None:
        self._outline, self._titles = outline, titles
        self._places = {-1: "", 0: ""}
        self._steps: dict[int, str] = {}
        self._titled: dict[int, str] = {}
        self._tabs = tabs_by_panel(outline)

    def of(self, node: int) -> str:
        way = []
        while node not in self._places:
            if self._outline.tags[node] == "body" and self._outline.parents[node] == 0:
                self._places[node] = "body"
            elif name := lasting_id(self._outline, node):
                self._places[node] = f"#{name}{self._tabs.get(node, '')}"
            else:
                way.append(node)
                node = self._outline.parents[node]
        place = self._places[node]
        for node in reversed(way):
            self._places[node] = place = digest(f"{place}/{self._step(node)}{self._tabs.get(node, '')}")
        return place

    def title_of(self, node: int) -> str:
        """What stands for its position, if anything does."""
        if node:
            self._step(node)
        return self._titled.get(node, "")

    def _step(self, node: int) -> str:
        if node not in self._steps:
            by_look = defaultdict(list)
            for sibling in self._outline.children(self._outline.parents[node]):
                by_look[self._look(sibling)].append(sibling)
            for look, series in by_look.items():
                titles = self._titles.by_headings(series) if len(series) >= _FEWEST_IN_A_SERIES else {}
                self._titled.update(titles)
                seen: dict[str, int] = {}
                for sibling in series:
                    name = titles.get(sibling, look)
                    seen[name] = position = seen.get(name, 0) + 1
                    self._steps[sibling] = f"{name} {position}"
        return self._steps[node]

    def _look(self, node: int) -> str:
        """The node's tag and first class. A bare `div` is told from its neighbours by how it begins."""
        outline, tag = self._outline, self._outline.tags[node]
        element = outline.elements[node]
        name = first_class(element.get("class", "")) or without_digits(element.get("id", ""))[:_ID_LETTERS_COMPARED]
        if name or tag != "div" or outline.ends[node] == node + 1:
            return f"{tag}.{name}"
        return f"div>{outline.tags[node + 1]}.{first_class(outline.elements[node + 1].get('class', ''))}"


def lasting_id(outline: LayoutOutline, node: int) -> str:
    """The node's `id`, unless it looks generated."""
    name = outline.elements[node].get("id", "")
    return name if name and _LASTING_ID.fullmatch(name) else ""


@lru_cache(maxsize=4096)
def first_class(classes: str) -> str:
    """The first class that is no passing state, less its digits."""
    return next((without_digits(name) for name in classes.split() if not _STATE.match(name)), "")
