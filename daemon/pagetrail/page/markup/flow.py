"""Estimates where elements are drawn: blocks go below each other, and all else along lines that wrap.

It knows no margins and no fonts' shapes. It is meant to tell a sidebar from a column, not to draw the page.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from pagetrail.page.markup import values
from pagetrail.page.markup.media import WINDOW
from pagetrail.page.markup.styles import BOXED_TAGS, Look
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree

_UNMEASURED = -1
_FARTHEST = 10**8
# In font sizes.
_CHARACTER_WIDTH, _LINE_HEIGHT = 0.45, 1.25
# A block goes beside the floats before it if they leave this share of the line.
_ROOM_BESIDE_FLOATS = 0.4
# The children of a row that declare no width get this share of it, whatever the others declare.
_LEAST_LEFT_OVER = 0.25
# Shares of a line that add up to a little more than all of it still fit.
_SLACK = 1
_DEFAULT_SIZES = {
    "img": (16, 16), "svg": (24, 24), "input": (150, 21), "select": (100, 19), "textarea": (170, 36),
    "iframe": (300, 150), "video": (300, 150), "embed": (300, 150), "audio": (300, 54), "hr": (0, 2),
}  # fmt: skip
_MOST_COLUMNS = 6
_REPEAT = re.compile(r"repeat\(\s*([1-9]\d?)\s*,")
_PARENTHESES = re.compile(r"\([^()]*\)|\[[^\]]*\]")


class Boxes(NamedTuple):
    """The columns of a snapshot, in which `x` and `y` are steps from the element before."""

    x: list[int]
    y: list[int]
    width: list[int]
    height: list[int]


class _Placing(Enum):
    NOWHERE = auto()
    IN_TEXT = auto()
    BELOW = auto()
    BESIDE = auto()
    LEFT = auto()
    RIGHT = auto()
    ABOVE_ALL = auto()


@dataclass(slots=True)
class _Shape:
    """What a look asks of the flow. The children of a row share one line, or as many to a line as it has `columns`."""

    placing: _Placing
    font_size: float = 0
    width: float | None = None
    width_share: float | None = None
    max_width: float | None = None
    height: float | None = None
    is_row: bool = False
    wraps: bool = True
    columns: int = 0


@dataclass(slots=True)
class _FlowArea:
    """The inside of a box that is being filled. The next thing goes at `x`, on the line whose top is `y`."""

    left: float
    right: float
    x: float
    y: float
    line_end: float
    line_height: float = 0
    floats_bottom: float = 0

    def end_line(self) -> None:
        self.y += self.line_height
        self.line_height = 0
        if self.y >= self.floats_bottom:
            self.line_end = self.right
        self.x = self.left

    def clear(self) -> None:
        self.end_line()
        self.y = max(self.y, self.floats_bottom)
        self.line_end = self.right

    def write(self, length: float, font_size: float) -> None:
        self.line_height = max(self.line_height, _LINE_HEIGHT * font_size)
        self.x += length
        if self.x > self.right + _SLACK:
            lines, rest = divmod(self.x - self.left, max(self.right - self.left, font_size, 1))
            self.y += self.line_height + (lines - 1) * _LINE_HEIGHT * font_size
            self.x, self.line_height = self.left + rest, _LINE_HEIGHT * font_size


def estimate_boxes(page: PageTree, looks: list[Look]) -> Boxes:
    flow = _Flow(page, looks)
    flow.place_all()
    return flow.boxes()


class _Flow:
    def __init__(self, page: PageTree, looks: list[Look]) -> None:
        self._page, self._looks = page, looks
        self._tags = [str(element.tag) for element in page.elements]
        kinds = list(zip(looks, self._tags, strict=True))
        shapes = {kind: _shape(*kind) for kind in set(kinds)}
        self._shapes = [shapes[kind] for kind in kinds]
        self._drawn = [n for n in page.drawing_order if self._shapes[n].placing is not _Placing.NOWHERE]
        self._lefts, self._tops, self._widths, self._heights = ([0.0] * len(page) for _ in range(4))
        # The lengths of each element's first text and of the text after it; and the width of all in it, unwrapped.
        self._texts, self._tails, self._contents = ([0.0] * len(page) for _ in range(3))
        self._shares: dict[int, dict[int, float]] = {}
        self._measure_contents()

    def _measure_contents(self) -> None:
        page, shapes, contents = self._page, self._shapes, self._contents
        elements, parents = page.elements, page.parents
        for number in self._drawn:
            self._texts[number] = contents[number] = _length(elements[number].text, shapes[number].font_size)
        for number in range(1, len(page)):
            if font_size := shapes[parent := parents[number]].font_size:
                self._tails[number] = _length(elements[number].tail, font_size)
                contents[parent] += self._tails[number]
        widest_block = [0.0] * len(page)
        for number in reversed(self._drawn[1:]):
            shape, parent = shapes[number], parents[number]
            contents[number] = max(contents[number], widest_block[number])
            width = contents[number] if shape.width is None else shape.width
            if shape.placing is _Placing.BELOW and not shapes[parent].is_row:
                widest_block[parent] = max(widest_block[parent], width)
            elif shape.placing is not _Placing.ABOVE_ALL:
                contents[parent] += width

    def place_all(self) -> None:
        parents, shapes = self._page.parents, self._shapes
        window = _FlowArea(0, WINDOW[0], 0, 0, WINDOW[0])
        # Each open element, with the area that its content fills.
        opened = [(-1, window)]
        for number in self._page.drawing_order:
            parent = parents[number]
            if number and shapes[parent].placing is _Placing.NOWHERE:
                continue
            while opened[-1][0] != parent:
                self._close(*opened.pop(), opened[-1][1])
            opened.append((number, self._open(number, opened[-1][1])))
        while len(opened) > 1:
            self._close(*opened.pop(), opened[-1][1])

    def _open(self, number: int, around: _FlowArea) -> _FlowArea:
        shape = self._shapes[number]
        if shape.placing in (_Placing.IN_TEXT, _Placing.NOWHERE):
            if shape.placing is _Placing.IN_TEXT and self._tags[number] == "br":
                around.write(0, shape.font_size)
                around.end_line()
            left, area = around.x, around
        else:
            left, width = self._make_room(number, around)
            area = _FlowArea(left, left + width, left, around.y, left + width)
            self._widths[number] = width
        self._lefts[number], self._tops[number] = left, around.y
        if self._texts[number]:
            area.write(self._texts[number], shape.font_size)
        return area

    def _make_room(self, number: int, around: _FlowArea) -> tuple[float, float]:
        """The box's left edge and width. The area moves on to the line where it goes."""
        shape, placing = self._shapes[number], self._placing(number)
        if placing is _Placing.BELOW:
            beside = around.line_end - around.x
            if around.y < around.floats_bottom and not around.line_height:
                if beside >= max(_ROOM_BESIDE_FLOATS * (around.right - around.left), shape.width or 0):
                    return around.x, self._width(number, beside, fills=True)
                around.clear()
            around.end_line()
            return around.left, self._width(number, around.right - around.left, fills=self._tags[number] != "img")
        width = self._width(number, around.right - around.left, fills=False)
        if placing is not _Placing.ABOVE_ALL and around.x + width > around.line_end + _SLACK:
            around.clear()
        return around.line_end - width if placing is _Placing.RIGHT else around.x, width

    def _placing(self, number: int) -> _Placing:
        placing = self._shapes[number].placing
        is_in_row = number and self._shapes[self._page.parents[number]].is_row
        return _Placing.BESIDE if is_in_row and placing is not _Placing.ABOVE_ALL else placing

    def _width(self, number: int, room: float, *, fills: bool) -> float:
        shape, parent = self._shapes[number], self._page.parents[number]
        row = self._shapes[parent] if number and self._shapes[parent].is_row else None
        width = shape.width if shape.width_share is None else shape.width_share * room
        if row and row.columns:
            width = room / row.columns
        elif row and not row.wraps:
            width = self._row_shares(parent, room)[number]
        elif width is None:
            width = room if fills else self._contents[number]
        return max(0, min(width, shape.max_width or room, room))

    def _row_shares(self, row: int, room: float) -> dict[int, float]:
        """The widths of a row's children. Those that declare none share what is left by how much they hold."""
        if row in self._shares:
            return self._shares[row]
        declared, wanted = {}, {}
        for child in self._page.children[row]:
            shape = self._shapes[child]
            if shape.placing is _Placing.NOWHERE:
                continue
            if shape.width_share is not None:
                declared[child] = shape.width_share * room
            elif shape.width is not None:
                declared[child] = shape.width
            else:
                wanted[child] = min(self._contents[child], room)
        all_wanted = sum(wanted.values()) or 1
        left_over = max(room - sum(declared.values()), min(_LEAST_LEFT_OVER * room, all_wanted))
        widths = declared | {child: left_over * want / all_wanted for child, want in wanted.items()}
        scale = min(1, room / (sum(widths.values()) or 1))
        self._shares[row] = {child: width * scale for child, width in widths.items()}
        return self._shares[row]

    def _close(self, number: int, area: _FlowArea, around: _FlowArea) -> None:
        shape = self._shapes[number]
        if area is not around:
            area.clear()
            self._heights[number] = max(area.y - self._tops[number], shape.height or 0)
            self._take_room(number, around)
        elif shape.placing is _Placing.IN_TEXT:
            self._heights[number] = area.y + area.line_height - self._tops[number]
            if area.y == self._tops[number]:
                self._widths[number] = max(area.x - self._lefts[number], 0)
            else:
                self._lefts[number], self._widths[number] = area.left, area.right - area.left
        if self._tails[number]:
            around.write(self._tails[number], self._shapes[self._page.parents[number]].font_size)

    def _take_room(self, number: int, around: _FlowArea) -> None:
        placing, width, height = self._placing(number), self._widths[number], self._heights[number]
        if placing is _Placing.BELOW:
            around.y += height
            if around.y >= around.floats_bottom:
                around.end_line()
        elif placing is _Placing.BESIDE:
            around.x += width
            around.line_height = max(around.line_height, height)
        elif placing is not _Placing.ABOVE_ALL:
            around.floats_bottom = max(around.floats_bottom, around.y + height)
            if placing is _Placing.LEFT:
                around.x += width
            else:
                around.line_end -= width

    def boxes(self) -> Boxes:
        lefts, tops, widths, heights = [], [], [], []
        left = top = 0
        for number, look in enumerate(self._looks):
            if look.is_measured:
                left, top = round(self._lefts[number]), round(min(self._tops[number], _FARTHEST))
                widths.append(round(self._widths[number]))
                heights.append(round(min(self._heights[number], _FARTHEST)))
            else:
                widths.append(_UNMEASURED if look.style.shown else 0)
                heights.append(0)
            lefts.append(left)
            tops.append(top)
        return Boxes(_steps(lefts), _steps(tops), widths, heights)


def _steps(positions: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *positions])]


def _length(text: str | None, font_size: float) -> float:
    return len(collapse(text)) * _CHARACTER_WIDTH * font_size if text else 0


def _shape(look: Look, tag: str) -> _Shape:
    if look.passes_on is None and not look.is_measured:
        return _Shape(_Placing.NOWHERE)
    declared, display, font_size = look.declared, look.style.display, look.style.font_size
    placing = _placing_of(look, tag)
    if placing is _Placing.IN_TEXT:
        return _Shape(placing, font_size)
    root_font_size = look.passes_on.root_font_size if look.passes_on else font_size
    width, max_width, height = (
        values.pixels(declared.get(name), font_size, root_font_size) for name in ("width", "max-width", "height")
    )
    if tag in _DEFAULT_SIZES:
        default_width, default_height = _DEFAULT_SIZES[tag]
        width = (default_width or None) if width is None else width
        height = default_height if height is None else height
    shape = _Shape(placing, font_size, width, values.share(declared.get("width")), max_width, height)
    if display.endswith("grid"):
        shape.columns = _column_count(declared.get("grid-template-columns", ""))
        shape.is_row = shape.columns > 1
    elif display == "table-row" or (display.endswith("flex") and "column" not in declared.get("flex-direction", "")):
        shape.is_row, shape.wraps = True, declared.get("flex-wrap") == "wrap"
    return shape


def _placing_of(look: Look, tag: str) -> _Placing:
    display = look.style.display
    if display.startswith(("contents", "ruby")) or (display == "inline" and tag not in BOXED_TAGS):
        return _Placing.IN_TEXT
    if look.style.position in ("absolute", "fixed"):
        return _Placing.ABOVE_ALL
    if side := {"left": _Placing.LEFT, "right": _Placing.RIGHT}.get(look.declared.get("float", "")):
        return side
    return _Placing.BESIDE if display.startswith(("inline", "table-cell", "math")) else _Placing.BELOW


def _column_count(template: str) -> int:
    """Of a grid whose columns are listed or repeated. One of twelve is a scaffold whose items span several."""
    repeated = _REPEAT.match(template)
    count = int(repeated[1]) if repeated else len(_PARENTHESES.sub("", template).split())
    return count if count <= _MOST_COLUMNS else 1
