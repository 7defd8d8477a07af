"""Decides media queries for the window in which pages are rendered."""

import operator
import re

WINDOW = (1366, 768)
ROOT_FONT_SIZE = 16.0

_MEASURES = {
    "width": WINDOW[0],
    "height": WINDOW[1],
    "aspect-ratio": WINDOW[0] / WINDOW[1],
    "resolution": 1,
    "color": 8,
}
_ALIASES = {"pixel-ratio": "resolution"}
_UNITS = {"": 1, "px": 1, "em": ROOT_FONT_SIZE, "rem": ROOT_FONT_SIZE, "dppx": 1, "x": 1, "dpi": 1 / 96}
_SETTINGS = {
    "orientation": "landscape",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "prefers-contrast": "no-preference",
    "forced-colors": "none",
    "scripting": "none",
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_INNERMOST = re.compile(r"\(([^()]*)\)")
_QUANTITY = re.compile(r"(\d*\.?\d+)([a-z]*)(?:\s*/\s*([1-9]\d*))?")
_TRUE_WORDS = ("true", "all", "screen")
_LONGEST_QUERY = 1000


def media_matches(queries: str) -> bool:
    """Whether any query of the list holds. An empty list does, and a query that is not understood does not."""
    return not queries.strip() or any(map(_query_holds, queries.lower().split(",")))


def _query_holds(query: str) -> bool:
    if len(query) > _LONGEST_QUERY:
        return False
    replaced = 1
    while replaced:
        query, replaced = _INNERMOST.subn(lambda group: " true " if _group_holds(group[1]) else " false ", query)
    return _words_hold(query.split())


def _words_hold(words: list[str]) -> bool:
    """For a condition whose parentheses have each become `true` or `false`."""
    terms = [word in _TRUE_WORDS for word in words if word not in ("only", "not", "and", "or")]
    holds = any(terms) if "or" in words else bool(terms) and all(terms)
    return holds != ("not" in words)


def _group_holds(text: str) -> bool:
    words = text.split()
    if "true" in words or "false" in words:
        return _words_hold(words)
    name, colon, value = (part.strip() for part in text.partition(":"))
    if name in _SETTINGS:
        return value == _SETTINGS[name] if colon else _SETTINGS[name] not in ("none", "no-preference")
    if not colon:
        return _range_holds(text)
    name = name.removeprefix("-webkit-")
    comparison = {"min-": ">=", "max-": "<="}.get(name[:4], "=")
    return _range_holds(f"{name.removeprefix('min-').removeprefix('max-')} {comparison} {value}")


def _range_holds(text: str) -> bool:
    """For such as `400px <= width < 900px`."""
    parts = re.split(r"([<>]=?|=)", text)
    values = [value for part in parts[::2] if (value := _quantity(part.strip())) is not None]
    comparisons = [_COMPARISONS[sign] for sign in parts[1::2]]
    if len(values) != len(comparisons) + 1:
        return False
    return all(compare(left, right) for compare, left, right in zip(comparisons, values, values[1:], strict=False))


def _quantity(text: str) -> float | None:
    if (found := _QUANTITY.fullmatch(text)) and found[2] in _UNITS:
        number, unit, divisor = found.groups()
        return float(number) * _UNITS[unit] / float(divisor or 1)
    name = text.removeprefix("device-")
    return _MEASURES.get(_ALIASES.get(name, name))
