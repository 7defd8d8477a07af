"""A block while it is worked out, and its finished form."""

from collections.abc import Iterable

from msgspec import Struct

from pagetrail.blocks.model import Block, Role
from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.wording import MAX_NAME_LENGTH, shorten

# What a name gives up, so that " (2)" and the like fit after it.
_ROOM_FOR_A_NUMBER = 8


class Part(Struct, eq=False):
    """A block in the making. `roots` are siblings, and the nodes from `start` up to `end` are their subtrees.

    A `loose` part holds only the text that sits directly in its root. `core` is the innermost box that shows
    all of the part, since wrappers come and go as neighbours do.
    """

    roots: list[int]
    start: int
    end: int
    role: Role = "Content"
    core: int = 0
    card: bool = False
    loose: bool = False
    parent: Part | None = None
    level: int = 1
    name: str = ""
    id: str = ""

    def put_in(self, parent: Part | None) -> Part:
        self.parent, self.level = parent, parent.level + 1 if parent else 1
        return self


def part_of(outline: LayoutOutline, roots: list[int], role: Role = "Content", *, loose: bool = False) -> Part:
    return Part(roots, roots[0], outline.ends[roots[-1]], role, loose=loose)


def finish(outline: LayoutOutline, part: Part) -> Block:
    """The part as callers see it: by element numbers and ids, and with its box."""
    roots = part.roots
    characters = outline.characters[part.start] if part.loose else sum(map(outline.length, roots))
    elements = [outline.numbers[root] for root in roots]
    parent = part.parent.id if part.parent else None
    return Block(part.id, part.name, part.role, part.level, parent, elements, box_of(outline, roots), characters)


def box_of(outline: LayoutOutline, roots: Iterable[int]) -> tuple[int, int, int, int]:
    """The box around the roots. One without a size, such as a wrapper of floats, gives way to its children."""
    widths, heights, lefts, tops, shown = outline.widths, outline.heights, outline.lefts, outline.tops, outline.shown
    pending, drawn = list(roots), []
    first = pending[0]
    if len(pending) == 1 and widths[first] > 0 and heights[first] > 0 and shown[first]:
        return lefts[first], tops[first], widths[first], heights[first]
    while pending:
        node = pending.pop()
        if widths[node] > 0 and heights[node] > 0 and shown[node]:
            drawn.append(node)
        else:
            pending += outline.children(node)
    if len(drawn) < 2:
        node = drawn[0] if drawn else first
        return lefts[node], tops[node], max(widths[node], 0), max(heights[node], 0)
    left, top = min([lefts[node] for node in drawn]), min([tops[node] for node in drawn])
    right = max([lefts[node] + widths[node] for node in drawn])
    return left, top, right - left, max([tops[node] + heights[node] for node in drawn]) - top


def nest(parts: Iterable[Part]) -> list[Part]:
    """Puts each part in the smallest that holds it, and lists parents first. Of two alike, the earlier is outside.

    A part that overlaps the end of another is dropped. A dialog floats above the page, so nothing holds it.
    """
    nested: list[Part] = []
    around: list[Part] = []
    for part in sorted(parts, key=lambda part: (part.start, -part.end)):
        while around and around[-1].end <= part.start:
            around.pop()
        if not around or part.end <= around[-1].end:
            nested.append(part.put_in(around[-1] if around and part.role != "Dialog" else None))
            if not part.loose:
                around.append(part)
    return nested


def number_namesakes(parts: Iterable[Part]) -> None:
    """Makes names distinct among siblings. The first to claim a name keeps it."""
    claims: dict[tuple[Part | None, str], int] = {}
    for part in parts:
        wanted = part.parent, part.name.casefold()
        name = part.name
        while (part.parent, part.name.casefold()) in claims:
            claims[wanted] += 1
            part.name = f"{shorten(name, MAX_NAME_LENGTH - _ROOM_FOR_A_NUMBER)} ({claims[wanted]})"
        claims[part.parent, part.name.casefold()] = 1
