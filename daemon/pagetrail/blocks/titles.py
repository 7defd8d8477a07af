"""What tells a card or a section from its like, wherever it moves among them."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import dropwhile, takewhile

from pagetrail.blocks.outline import BREAK, HEADING_RANKS, LayoutOutline
from pagetrail.blocks.wording import opening

_DIGITS = re.compile(r"\d+")
# An `h1` is the page's own title, and differs between pages that share a layout.
_SUBHEADING_TAGS = frozenset(HEADING_RANKS) - {"h1"}
_NODES_SEARCHED_FOR_A_LINK = 200
# In characters: room for a date or a badge.
_MOST_TEXT_BEFORE_A_HEADING = 30


class Titles:
    """A title is a link's address or a few words. Siblings that cannot be told apart get none."""

    def __init__(self, outline: LayoutOutline) -> None:
        self._outline = outline
        self._headings = outline.shown_with(frozenset(HEADING_RANKS))

    def by_headings(self, nodes: list[int]) -> dict[int, str]:
        """By the link in each one's heading, or else its words. The rest of a box of headlines changes daily."""
        headings = {node: heading for node in nodes if (heading := self._heading(node))}
        return self._first_distinct(headings)

    def of_cards(self, nodes: list[int]) -> dict[int, str]:
        """By each one's longest link, or else its first words."""
        return self._first_distinct({node: node for node in nodes})

    def is_known_by_heading(self, node: int) -> bool:
        """Whether its heading is its link, or no link is its own: it has none, or lists other things."""
        outline = self._outline
        if self._links(self._heading(node) or node) or not (links := self._links(node)):
            return True
        is_mostly_links = len(links) > 1 and sum(map(outline.length, links)) * 2 > outline.length(node)
        return (
            is_mostly_links or bisect_left(self._headings, outline.ends[node]) - bisect_left(self._headings, node) > 1
        )

    def first_words(self, node: int) -> str:
        """Those of its first box, less any digits, which may be a count."""
        return without_digits(self._first_words_and_digits(node))

    def _first_distinct(self, sources: dict[int, int]) -> dict[int, str]:
        """For each node, the first reading of its source that most of the others do not share."""
        titles: dict[int, str] = {}
        most_uses = max(len(sources) // 2, 1)
        for read in (self._longest_link, self.first_words, self._first_words_and_digits):
            texts = {node: read(source) for node, source in sources.items() if node not in titles}
            uses = Counter(texts.values())
            titles |= {node: text for node, text in texts.items() if text and uses[text] <= most_uses}
        return titles

    def _first_words_and_digits(self, node: int) -> str:
        pieces = dropwhile(lambda piece: piece[1].isspace(), self._outline.pieces(node))
        return opening(takewhile(lambda piece: piece[1] != BREAK, pieces))

    def _heading(self, node: int) -> int | None:
        """The subheading that it begins with, or the link around that."""
        outline, position = self._outline, bisect_left(self._headings, node)
        if position == len(self._headings) or (heading := self._headings[position]) >= outline.ends[node]:
            return None
        is_late = outline.characters_before[heading] - outline.characters_before[node] > _MOST_TEXT_BEFORE_A_HEADING
        if is_late or outline.tags[heading] not in _SUBHEADING_TAGS:
            return None
        around = heading
        while around > node and outline.tags[around] != "a":
            around = outline.parents[around]
        return around if outline.tags[around] == "a" else heading

    def _links(self, root: int) -> list[int]:
        outline = self._outline
        nodes = range(root, min(outline.ends[root], root + _NODES_SEARCHED_FOR_A_LINK))
        return [node for node in nodes if outline.tags[node] == "a" and outline.length(node)]

    def _longest_link(self, root: int) -> str:
        outline, links = self._outline, self._links(root)
        return outline.elements[max(links, key=outline.length)].get("href", "") if links else ""


def without_digits(text: str) -> str:
    return _DIGITS.sub("", text)
