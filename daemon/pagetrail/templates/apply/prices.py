"""Reads a price as it is drawn: what is struck out is not to be paid, and raised digits are cents."""

import re
from unicodedata import normalize

from pagetrail.page.marks import draws_line_through, is_raised, is_struck
from pagetrail.page.text import single_spaced, visible_text
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.typed import NotTyped
from pagetrail.records.typed.comparing import lone_price
from pagetrail.records.typed.currencies import marks_in
from pagetrail.records.typed.money import RAISED, Price, find_price, with_cents_lowered
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import Value

_LONGEST = 200
_MOST_PARTS = 60
_DIGIT = re.compile(r"\d")
_FEW_DIGITS = re.compile(r"\s*([0-9]{1,2})\s*")
_CENTS_CLASS = re.compile(
    r"fraction|cents?(?![a-z])|centav|centim|decimal|dec(?![a-z])|minor|penn|pence|sup(?!p)", re.I
)
_FORMER_CLASS = re.compile(r"(?:(?<![a-z])(?:old|was|compare|original|previous|rrp|crossed)|Old|Was|Compare)(?![a-z])")
_LOOSE_POINT = re.compile(r"(?<=\d)(?: ([.,]) ?|([.,]) )(?=\d\d(?![\d%]|[.,]\d))")
_PRICE_WORD = re.compile(r"\b(?:was|now|is|only|sale|regular|original|current|price|save|off)\b", re.IGNORECASE)
_OTHER_WORD = re.compile(r"[^\W\d]")
# Stands before two digits that have an element to themselves, for no reason that can be seen.
_SEAM = "\0"
# Stands for a former price, so that its label is not taken for that of the next one.
_GAP = " _ "


def as_drawn(page: PageTree, values: list[Value], language: str, *, is_money: bool) -> list[Value]:
    """A field that is not declared as money changes only where it plainly holds a price."""
    if len(values) == 1 and values[0].text.isascii() and not _has_parts(page, values[0].node):
        return values
    if not all(_may_be_price(value.text, is_money) for value in values):
        return values
    if len(values) > 1 and (is_money or all(lone_price(value.text, language) for value in values)):
        standing = [value for value in values if (at := holder(value.node)) is None or not is_struck(page, at)]
        values = standing or values
    return [value._replace(text=text) for value in values if (text := _text(page, value, language, is_money))]


def _has_parts(page: PageTree, node: Node) -> bool:
    return not isinstance(node, str) and (len(node) > 0 or node in page.hosted)


def _may_be_price(text: str, is_money: bool) -> bool:
    return len(text) <= _LONGEST and (is_money or bool(_DIGIT.search(text) and marks_in(text)))


def _text(page: PageTree, value: Value, language: str, is_money: bool) -> str:
    element = value.node
    if isinstance(element, str) or not _has_parts(page, element):
        text = value.text if value.text.isascii() else with_cents_lowered(value.text, language)
        return text if is_money or text == value.text or lone_price(text, language) else value.text
    parts = _parts(page, element)
    raised = {part: digits for part in parts if (digits := _set_apart(page, part))}
    joined = _joined(visible_text(page, element, raised), language)
    if (whole := visible_text(page, element)) != value.text:
        return _in_part(value.text, whole, joined)
    former = [] if is_struck(page, element) else _former_prices(page, parts, joined, language)
    rest = _joined(visible_text(page, element, raised | dict.fromkeys(former, _GAP)), language) if former else joined
    current = single_spaced(rest.replace(_GAP.strip(), " ")) if former else joined
    if not (is_money or _is_just_prices(current)):
        return value.text
    if former and (price := _price_in(rest, language)):
        # The words around it may be those of the old price, such as "was".
        return rest[price.start : price.end] if price.to_pay else ""
    return current or joined


def _former_prices(page: PageTree, parts: list[Element], text: str, language: str) -> list[Element]:
    """Those that are struck out. Without a style sheet to say so, a class decides between two prices."""
    with_digits = [part for part in parts if _DIGIT.search("".join(part.itertext()))]
    if struck := [part for part in with_digits if draws_line_through(page, part)]:
        return struck
    named = [part for part in with_digits if _FORMER_CLASS.search(part.get("class", ""))]
    return named if named and not _price_in(text, language) else []


def _price_in(text: str, language: str) -> Price | None:
    try:
        return find_price(text, language)
    except NotTyped:
        return None


def _parts(page: PageTree, element: Element) -> list[Element]:
    inside = page.hosted.get(element, element).iterdescendants()
    return [part for part, _ in zip(inside, range(_MOST_PARTS), strict=False)]


def _set_apart(page: PageTree, part: Element) -> str:
    """What stands for an element that holds only a digit or two, if those are not simply part of the line."""
    if len(part) or not (digits := _FEW_DIGITS.fullmatch(part.text or "")):
        return ""
    outer = part.getparent()
    wrappers = [part] if outer is None or len(outer) > 1 or outer.text or part.tail else [part, outer]
    is_cents = len(digits[1]) == 2 and any(_CENTS_CLASS.search(each.get("class", "")) for each in wrappers)
    if is_cents or any(is_raised(page, each) for each in wrappers):
        return digits[1].translate(RAISED)
    return _SEAM + digits[1] if len(digits[1]) == 2 else ""


def _joined(text: str, language: str) -> str:
    text = re.sub(rf"(?<=\d){_SEAM}", " ", text).replace(_SEAM, "")
    text = with_cents_lowered(_LOOSE_POINT.sub(r"\1\2", text), language)
    # What follows no number was only in small type.
    return re.sub(r"(?<![\d⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]{2}", lambda small: normalize("NFKC", small[0]), text)


def _in_part(part: str, whole: str, joined: str) -> str:
    """What a regex kept of the text, with the point that the page only draws."""
    for amount, point, cents in re.findall(r"(\d[\d.,]*)([.,])(\d\d)(?!\d)", joined):
        if amount + point + cents not in whole:
            part = re.sub(rf"(?<![\d.,]){re.escape(amount)} ?{cents}(?!\d)", amount + point + cents, part)
    return part


def _is_just_prices(text: str) -> bool:
    """Their labels may stand beside them, but no other word."""
    return bool(marks_in(text)) and not _OTHER_WORD.search(_PRICE_WORD.sub("", _without_marks(text)))


def _without_marks(text: str) -> str:
    for mark in reversed(marks_in(text)):
        text = f"{text[: mark.start]} {text[mark.end :]}"
    return text
