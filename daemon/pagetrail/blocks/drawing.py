"""Draws blocks as an SVG picture that needs no style sheet.

Colours are see-through and text is `currentColor`, so the picture suits a light or a dark page.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from html import escape

from pagetrail.blocks.model import Block, Role
from pagetrail.page.tree import Box
from pagetrail.printable import printable

_COLOURS: dict[Role, str] = {
    "Header": "#8b5cf6",
    "Footer": "#8b5cf6",
    "Menu": "#0d9488",
    "Logo": "#db2777",
    "Content": "#3b82f6",
    "Advertisement": "#d97706",
    "External Link": "#d97706",
    "Form": "#16a34a",
    "Sidebar": "#0891b2",
    "Dialog": "#dc2626",
}
_HEAT, _HEAT_OUTLINE = "#f97316", "#8a8f98"
_ROLE_OPACITY, _HOTTEST_OPACITY = 0.07, 0.55
_REGION_WEIGHT, _PART_WEIGHT = 700, 400

# In pixels.
_FONT_SIZE = 15
_LINE = 21
_PADDING = 5
_DESCENT = 4
# Names are kept apart by noting which stretches of each band of this height are taken.
_BAND = 7
_USEFUL_GAP = 80

_LINES_TRIED_BELOW = 4
_SHORTEST_CUT_NAME = 4
# A letter's likely width, as a share of the font's size.
_WIDE_LETTER, _CAPITAL, _SMALL_LETTER = 1, 0.75, 0.6


def draw_svg(
    blocks: Sequence[Block], shade: Mapping[str, float] | None = None, title: str = "The page's blocks", width: int = 0
) -> str:
    """Draws the blocks' boxes and names.

    Boxes are coloured by role or, as a heat map, by `shade`: a number from 0 to 1 for each block id.
    With a `width`, the boxes shrink to it and the names keep their size.
    """
    drawn = [(block, box) for block in blocks if _is_on_page(box := Box(*block.box))]
    left = min((box.x for _, box in drawn), default=0) if width else 0
    extent = max([1, *(box.x + box.width - left for _, box in drawn)])
    width = width or extent
    zoom = width / extent
    height = round(zoom * max([1, *(box.y + box.height for _, box in drawn)]))
    shapes, names = [], []
    taken: dict[int, list[tuple[int, int]]] = {}
    for block, box in drawn:
        zoomed = Box(*(round(zoom * length) for length in box._replace(x=box.x - left)))
        inset = _inset(zoomed, block.level)
        shapes.append(_shape(block, inset, shade))
        names.append(_name(block, inset, taken))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        f' font-family="system-ui, sans-serif" font-size="{_FONT_SIZE}" fill="currentColor">'
        f'<title>{_text(title)}</title>{"".join(shapes)}<g pointer-events="none">{"".join(names)}</g></svg>'
    )


def _is_on_page(box: Box) -> bool:
    return box.width > 0 and box.height > 0 and box.x + box.width > 0 and box.y + box.height > 0


def _inset(box: Box, level: int) -> Box:
    """Each level is drawn a little smaller, so that shared edges stay apart. A side gives up an eighth at most."""
    margin = min(2 * level - 1, min(box.width, box.height) // 8)
    return Box(box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin)


def _shape(block: Block, box: Box, shade: Mapping[str, float] | None) -> str:
    if shade is None:
        stroke, fill, opacity = _COLOURS[block.role], _COLOURS[block.role], _ROLE_OPACITY
    else:
        stroke, fill, opacity = _HEAT_OUTLINE, _HEAT, _HOTTEST_OPACITY * min(max(shade.get(block.id, 0), 0), 1)
    return (
        f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" rx="4" fill="{fill}"'
        f' fill-opacity="{opacity:.2f}" stroke="{stroke}" stroke-width="{2 if block.level == 1 else 1}"'
        f' data-block="{_text(block.id)}"><title>{_text(block.name)} ({block.role})</title></rect>'
    )


def _name(block: Block, box: Box, taken: dict[int, list[tuple[int, int]]]) -> str:
    """The name in the box's first free place, if it has one. `taken` holds the used stretches of each band."""
    lowest = box.y + max(min(box.height - _LINE, _LINES_TRIED_BELOW * _LINE), 0)
    for y in range(box.y, lowest + 1, _LINE):
        bands = range(y // _BAND + 1, (y + _LINE) // _BAND)
        start, end = _free_stretch(box, [stretch for band in bands for stretch in taken.get(band, ())])
        name, length = _fit(block.name, end - start)
        gets_no_more_room = start == box.x + _PADDING or box.height < 2 * _LINE
        if name == block.name or (len(name) >= _SHORTEST_CUT_NAME and gets_no_more_room):
            for band in bands:
                taken.setdefault(band, []).append((start, start + length))
            baseline = y + min(_LINE - _DESCENT, box.height // 2 + _PADDING)
            weight = _REGION_WEIGHT if block.level == 1 else _PART_WEIGHT
            return f'<text x="{start}" y="{baseline}" font-weight="{weight}">{_text(name)}</text>'
    return ""


def _free_stretch(box: Box, used: list[tuple[int, int]]) -> tuple[int, int]:
    """The start and end of the first useful gap across the box."""
    start, end = box.x + _PADDING, box.x + box.width - _PADDING
    for used_start, used_end in sorted(used):
        if used_start < end and start < used_end:
            if used_start - start > _USEFUL_GAP:
                end = used_start
            else:
                start = used_end + 2 * _PADDING
    return start, end


def _fit(name: str, room: int) -> tuple[str, int]:
    """As much of the name as fits, and its likely width."""
    length = 0.0
    for position, letter in enumerate(name):
        length += _FONT_SIZE * _width_of(letter)
        if length > room:
            return name[: max(position - 1, 0)].rstrip() + "…", room
    return name, round(length)


def _width_of(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return _WIDE_LETTER
    return _CAPITAL if letter.isupper() else _SMALL_LETTER


def _text(text: str) -> str:
    return escape(printable(text))
