"""Turns declarations into values. One that is not understood, such as a `var()`, counts as if it were not there."""

import re

from pagetrail.page.markup.defaults import MONOSPACE
from pagetrail.page.markup.media import ROOT_FONT_SIZE, WINDOW

_IMPORTANT = re.compile(r"!\s*important$")
_LENGTH = re.compile(r"([+-]?(?:\d{1,9}(?:\.\d*)?|\.\d+))([a-z%]*)")
_PIXELS = {
    "": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
    "vw": WINDOW[0] / 100, "vh": WINDOW[1] / 100,
}  # fmt: skip
_FONT_SIZES = {
    "xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "initial": 16,
    "large": 18, "x-large": 24, "xx-large": 32, "xxx-large": 48,
}  # fmt: skip
_FONT_STEP = 1.2
_LARGEST_FONT = 10_000
NORMAL_WEIGHT, _BOLD_WEIGHT = 400, 700
_FONT_SHORTHAND = re.compile(
    r"(?P<before>(?:(?:[a-z-]+|[1-9]00)\s+){0,4}?)"
    r"(?P<size>[\d.]+(?:[a-z]+|%)|0|(?:x+-)?(?:small|large)(?:r|er)?|medium)(?=[\s/])"
)
_DISPLAY_ALIASES = {
    "-webkit-flex": "flex",
    "-webkit-inline-flex": "inline-flex",
    "initial": "inline",
    "unset": "inline",
}
_DISPLAY = re.compile(
    r"none|contents|inherit|(?:inline-)?(?:block|flex|grid|table)|inline|list-item|flow-root|-webkit-(?:inline-)?box"
    r"|table-(?:row|cell|caption|column|(?:row|header|footer|column)-group)|ruby(?:-text)?|(?:block )?math"
)


def winning_values(declarations: str) -> dict[str, str]:
    """The value of each property, from `name:value;` declarations that run from the weakest to the strongest."""
    normal: dict[str, str] = {}
    important: dict[str, str] = {}
    for declaration in declarations.split(";"):
        name, _, value = declaration.partition(":")
        values = normal
        if "!" in value:
            values, value = important, _IMPORTANT.sub("", value).rstrip()
        if name == "font":
            values.update(_font_parts(value))
        elif name == "text-decoration-line":
            values["text-decoration"] = value
        elif name == "display":
            if _DISPLAY.fullmatch(value := _DISPLAY_ALIASES.get(value, value)):
                values[name] = value
        elif value and "var(" not in value:
            values[name] = value
    return normal | important


def _font_parts(shorthand: str) -> dict[str, str]:
    if shorthand == "inherit":
        return {"font-size": "inherit", "font-weight": "inherit"}
    if not (parts := _FONT_SHORTHAND.match(shorthand)):
        return {}
    weights = [word for word in parts["before"].split() if word.isdigit() or word.startswith(("bold", "lighter"))]
    return {"font-size": parts["size"], "font-weight": weights[0] if weights else "normal"}


def pixels(value: str | None, font_size: float, root_font_size: float = ROOT_FONT_SIZE) -> float | None:
    """A length, unless it is a percentage, a keyword or a calculation."""
    if not value or not (length := _LENGTH.fullmatch(value)):
        return None
    unit = {"em": font_size, "rem": root_font_size}.get(length[2], _PIXELS.get(length[2]))
    return None if unit is None else float(length[1]) * unit


def share(value: str | None) -> float | None:
    """A percentage as a fraction."""
    length = _LENGTH.fullmatch(value) if value and value.endswith("%") else None
    return float(length[1]) / 100 if length else None


def font_size(value: str | None, inherited: float, root_font_size: float) -> float:
    if value is None:
        return inherited
    if value == MONOSPACE:
        return _FONT_SIZES["small"] if inherited == ROOT_FONT_SIZE else inherited
    if value in _FONT_SIZES:
        return _FONT_SIZES[value]
    factor = {"smaller": 1 / _FONT_STEP, "larger": _FONT_STEP}.get(value, share(value))
    size = pixels(value, inherited, root_font_size) if factor is None else factor * inherited
    return inherited if size is None or size < 0 else round(min(size, _LARGEST_FONT), 4)


def font_weight(value: str | None, inherited: int) -> int:
    match value:
        case "normal" | "initial":
            return NORMAL_WEIGHT
        case "bold":
            return _BOLD_WEIGHT
        case "bolder":
            return next((weight for weight in (NORMAL_WEIGHT, _BOLD_WEIGHT) if weight > inherited + 50), 900)
        case "lighter":
            return next((weight for weight in (_BOLD_WEIGHT, NORMAL_WEIGHT) if weight <= inherited - 50), 100)
        case str() if re.fullmatch(r"[1-9][0-9]{0,2}", value):
            return int(value)
    return inherited
