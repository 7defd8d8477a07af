"""Lets a template's labels name blocks."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import Protocol

from pagetrail.blocks.model import Block, Role
from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.parts import Part, finish, nest, number_namesakes, part_of
from pagetrail.blocks.places import digest
from pagetrail.blocks.wording import shorten
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree

_PREDEFINED: tuple[Role, ...] = ("Menu", "Logo", "Content", "Advertisement", "External Link")
_ROLES = {role.replace(" ", "").lower(): role for role in _PREDEFINED}


class BlockLabel(Protocol):
    @property
    def element(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def begins(self) -> bool: ...


def apply_labels(page: PageTree, blocks: list[Block], labels: Iterable[BlockLabel]) -> list[Block]:
    """Names the block that shows the same things as each labelled element, or makes the element a block."""
    by_element = {label.element: label for label in labels if collapse(label.name)}
    if not by_element:
        return blocks
    outline = LayoutOutline(page)
    parts = [_part(outline, block) for block in blocks]
    # Children come last, so the innermost of several blocks that show the same things is kept.
    fitting = {_extent(outline, part): part for part in parts if not part.loose}
    runs = {part.start: part for part in parts if len(part.roots) > 1}
    labelled: dict[Part, str] = {}
    for node, label in sorted((outline.nodes[element], label) for element, label in by_element.items()):
        own, name = part_of(outline, [node]), shorten(collapse(label.name))
        if outline.length(node) or (outline.shown[node] and outline.widths[node] > 0 and outline.heights[node] > 0):
            part = runs[node] if label.begins and node in runs else fitting.setdefault(_extent(outline, own), own)
            part.name, part.role = name, _ROLES.get(name.replace(" ", "").lower(), part.role)
            labelled[part] = name
    parts = nest([*parts, *(part for part in labelled if not part.id)])
    _identify_new(parts, taken={block.id for block in blocks})
    claimed = {(part.parent, name.casefold()) for part, name in labelled.items()}
    rivals = (part for part in parts if part not in labelled and (part.parent, part.name.casefold()) in claimed)
    number_namesakes([*labelled, *rivals])
    return [finish(outline, part) for part in parts]


def _identify_new(parts: list[Part], taken: set[str]) -> None:
    """Gives an id to each part that a label made, from its parent's id and its name."""
    seen = Counter[str]()
    for part in parts:
        while not part.id:
            key = f"{part.parent.id if part.parent else ''} {part.name}"
            seen[key] += 1
            if (new := digest(f"{key} {seen[key]}")) not in taken:
                part.id = new


def _part(outline: LayoutOutline, block: Block) -> Part:
    roots = [outline.nodes[element] for element in block.elements]
    part = part_of(outline, roots, block.role, loose=block.characters < sum(map(outline.length, roots)))
    part.id, part.name = block.id, block.name
    return part


def _extent(outline: LayoutOutline, part: Part) -> tuple[int, ...]:
    """A key that is equal for parts that show the same text and objects."""
    text, objects = outline.characters_before, outline.objects
    first = text[part.start], bisect_left(objects, part.start)
    last = text[part.end], bisect_left(objects, part.end)
    return (*first, *last) if first != last else (part.start,)
