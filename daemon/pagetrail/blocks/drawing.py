"""Draws blocks as an SVG picture that needs no style sheet.

Colours are see-through and text is `currentColor`, so the picture suits a light or a dark page.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from html import escape

from pagetrail.blocks.model import Block, Role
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
_HEAT = "#f97316"
_FONT_SIZE = 15
_LINE = 21
_PADDING = 5
_Box = tuple[int, int, int, int]


def draw_svg(
    blocks: Sequence[Block], shade: Mapping[str, float] | None = None, title: str = "The page's blocks", width: int = 0
) -> str:
    """Boxes are coloured by role or, as a heat map, by `shade`: a number from 0 to 1 for each block id.

    With a `width`, the boxes shrink to it and the names keep their size.
    """
    drawn = [block for block in blocks if _on_page(block.box)]
    left = min((block.box[0] for block in drawn), default=0) if width else 0
    extent = max([1, *(block.box[0] + block.box[2] - left for block in drawn)])
    zoom, width = (width or extent) / extent, width or extent
    height = round(zoom * max([1, *(block.box[1] + block.box[3] for block in drawn)]))
    shapes, names = [], []
    taken: dict[int, list[tuple[int, int]]] = {}
    for block in drawn:
        # Each level is drawn a little smaller, so that shared edges stay apart.
        x, y, across, down = (round(zoom * length) for length in (block.box[0] - left, *block.box[1:]))
        inset = min(2 * block.level - 1, min(across, down) // 8)
        box = x + inset, y + inset, across - 2 * inset, down - 2 * inset
        shapes.append(_shape(block, box, shade))
        names.append(_name(block, box, taken))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        f' font-family="system-ui, sans-serif" font-size="{_FONT_SIZE}" fill="currentColor">'
        f'<title>{_text(title)}</title>{"".join(shapes)}<g pointer-events="none">{"".join(names)}</g></svg>'
    )


def _on_page(box: _Box) -> bool:
    x, y, width, height = box
    return width > 0 and height > 0 and x + width > 0 and y + height > 0


def _shape(block: Block, box: _Box, shade: Mapping[str, float] | None) -> str:
    if shade is None:
        stroke, fill, opacity = _COLOURS[block.role], _COLOURS[block.role], 0.07
    else:
        stroke, fill, opacity = "#8a8f98", _HEAT, 0.55 * min(max(shade.get(block.id, 0), 0), 1)
    return (
        f'<rect x="{box[0]}" y="{box[1]}" width="{box[2]}" height="{box[3]}" rx="4" fill="{fill}"'
        f' fill-opacity="{opacity:.2f}" stroke="{stroke}" stroke-width="{2 if block.level == 1 else 1}"'
        f' data-block="{_text(block.id)}"><title>{_text(block.name)} ({block.role})</title></rect>'
    )


def _name(block: Block, box: _Box, taken: dict[int, list[tuple[int, int]]]) -> str:
    """The name in the box's first free place, if it has one. `taken` holds the used stretches of each pixel band."""
    left, top, width, height = box
    for y in range(top, top + max(min(height - _LINE, 4 * _LINE), 0) + 1, _LINE):
        bands = range(y // 7 + 1, (y + _LINE) // 7)
        start, end = left + _PADDING, left + width - _PADDING
        for used_start, used_end in sorted(stretch for band in bands for stretch in taken.get(band, ())):
            if used_start < end and start < used_end:
                start, end = (start, used_start) if used_start - start > 80 else (used_end + 2 * _PADDING, end)
        name, length = _fit(block.name, end - start)
        if name == block.name or (len(name) > 3 and (start == left + _PADDING or height < 2 * _LINE)):
            for band in bands:
                taken.setdefault(band, []).append((start, start + length))
            baseline, weight = y + min(_LINE - 4, height // 2 + 5), 700 if block.level == 1 else 400
            return f'<text x="{start}" y="{baseline}" font-weight="{weight}">{_text(name)}</text>'
    return ""


def _fit(name: str, room: int) -> tuple[str, int]:
    """As much of the name as fits, and its likely width."""
    length = 0.0
    for position, letter in enumerate(name):
        wide = unicodedata.east_asian_width(letter) in "WF"
        length += _FONT_SIZE * (1 if wide else 0.75 if letter.isupper() else 0.6)
        if length > room:
            return name[: max(position - 1, 0)].rstrip() + "…", room
    return name, round(length)


def _text(text: str) -> str:
    return escape(printable(text))
