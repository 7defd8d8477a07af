"""The published weight method: split the heaviest block until there are enough, then name each by its text."""

from heapq import heappop, heappush
from itertools import accumulate
from math import log, sqrt

from pagetrail.blocks.outline import HEADING_RANKS, LayoutOutline
from pagetrail.blocks.parts import Part, box_of, part_of
from pagetrail.blocks.wording import opening, shorten
from pagetrail.page.text import collapse

# A picture or a field counts as one character for each of these square pixels.
_AREA_PER_CHARACTER = 140
# A name of more words than this is cut down to its first two and its last, each within a length.
_MOST_WORDS_IN_A_NAME = 3
_OPENING_LENGTH, _ENDING_LENGTH = 34, 20


def weight(length: float, area: float) -> float:
    """The weight of a block with that many characters and square pixels. The numbers are the published formula's."""
    return log(0.1 * max(length, 1) + 1.01) * log(0.9 * max(area, 1) + 0.11)


def weight_parts(outline: LayoutOutline) -> list[Part]:
    """The page's named parts on two levels, parents first."""
    scales = _Scales(outline)
    parts = []
    for block in scales.split(0) if scales.length(0) else []:
        parts.append(block)
        if not block.loose and scales.leaves(block.start) > 1:
            # Text directly in the block's root already has a block of that element: this one.
            parts += [part.put_in(block) for part in scales.split(block.start) if part.start != block.start]
    for part in parts:
        part.name = shorten(_name(outline, part))
    return parts


class _Scales:
    """Text lengths and leaves, once what is empty or not shown is dropped."""

    def __init__(self, outline: LayoutOutline) -> None:
        self.outline = outline
        lengths: list[float] = list(outline.characters)
        for node in outline.objects:
            lengths[node] = outline.widths[node] * outline.heights[node] / _AREA_PER_CHARACTER
        self.length_before = [0, *accumulate(lengths)]
        is_leaf = (
            own > 0 and self.length_before[end] == self.length_before[node + 1]
            for node, (own, end) in enumerate(zip(lengths, outline.ends, strict=True))
        )
        self.leaves_before = [0, *accumulate(is_leaf)]

    def length(self, node: int) -> float:
        return self.length_before[self.outline.ends[node]] - self.length_before[node]

    def leaves(self, node: int) -> int:
        return self.leaves_before[self.outline.ends[node]] - self.leaves_before[node]

    def area(self, node: int) -> float:
        outline = self.outline
        if outline.widths[node] < 0:
            # Running text is not measured. A letter is about half as wide as its line is high.
            return self.length(node) * outline.styles[node].font_size ** 2 / 2
        _, _, width, height = box_of(outline, [node])
        return width * height

    def split(self, root: int) -> list[Part]:
        """Splits a subtree into about as many parts as the square root of its leaves."""
        outline, target = self.outline, sqrt(self.leaves(root))
        whole: list[Part] = []
        heaviest: list[tuple[float, int]] = [(0, root)]
        while heaviest and len(whole) + len(heaviest) < target:
            _, node = heappop(heaviest)
            if outline.characters[node]:
                whole.append(part_of(outline, [node], loose=True))
            for child in outline.children(node):
                if self.leaves(child) > 1:
                    heappush(heaviest, (-weight(self.length(child), self.area(child)), child))
                elif self.leaves(child):
                    whole.append(part_of(outline, [child]))
        whole += [part_of(outline, [node]) for _, node in heaviest]
        return sorted(whole, key=lambda part: part.start)


def _name(outline: LayoutOutline, part: Part) -> str:
    """The highest heading, or else the largest text, the boldest, or the first and last words."""
    root, tags, styles = part.start, outline.tags, outline.styles
    nodes = [root] if part.loose else range(root, part.end)
    headings = [node for node in nodes if tags[node] in HEADING_RANKS and outline.length(node)]
    if headings:
        return opening(outline.pieces(min(headings, key=tags.__getitem__)))
    holders = [node for node in nodes if outline.characters[node]]
    if not holders:
        return next(filter(None, (collapse(outline.elements[node].get("alt", "")) for node in nodes)), "Untitled")
    for emphasis in ([styles[node].font_size for node in holders], [styles[node].font_weight for node in holders]):
        if (most := max(emphasis)) > min(emphasis):
            chosen = {node for node, amount in zip(holders, emphasis, strict=True) if amount == most}
            return opening((node, text if node in chosen else " ") for node, text in outline.pieces(root))
    words = "".join(text if node in nodes else " " for node, text in outline.pieces(root)).split()
    if len(words) <= _MOST_WORDS_IN_A_NAME:
        return " ".join(words)
    return f"{shorten(' '.join(words[:2]), _OPENING_LENGTH)} ... {shorten(words[-1], _ENDING_LENGTH)}"
