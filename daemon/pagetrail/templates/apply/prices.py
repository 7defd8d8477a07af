"""Reads a price as it is drawn: what is struck out is not to be paid, and raised digits are cents."""

import re
from unicodedata import normalize

from pagetrail.page.currencies import marks_in
from pagetrail.page.marks import draws_line_through, is_raised, is_struck
from pagetrail.page.text import single_spaced, visible_text
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import ValueType
from pagetrail.records.typed import NotTyped
from pagetrail.records.typed.comparing import lone_price
from pagetrail.records.typed.money import RAISED, Price, find_price, with_cents_lowered
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import Value

_LONGEST = 200
_MOST_PARTS = 60
_DIGIT = re.compile(r"\d")
_FEW_DIGITS = re.compile(r"\s*([0-9]{1,2})\s*")
_CENTS_CLASS = re.compile(r"frac|cents?(?![a-z])|centav|centim|decimal|dec(?![a-z])|minor|penn|pence|sup(?!p)", re.I)
_FORMER_CLASS = re.compile(r"(?:(?<![a-z])(?:old|was|compare|original|previous|rrp|crossed)|Old|Was|Compare)(?![a-z])")
_LOOSE_POINT = re.compile(r"(?<=\d)(?: ([.,]) ?|([.,]) )(?=\d\d(?![\d%]|[.,]\d))")
_PRICE_WORD = re.compile(r"\b(?:was|now|is|only|sale|regular|original|current|price|save|off)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")
_MOST_WORDS_BESIDE_A_PRICE = 2
# Stands before two digits that have an element to themselves, for no reason that can be seen.
_SEAM = "\0"
# Stands for a former price, so that its label is not taken for that of the next one.
_GAP = " _ "


def as_drawn(page: PageTree, values: list[Value], kind: ValueType | None, language: str) -> list[Value]:
    """A field with no type changes only where it plainly holds a price."""
    if len(values) == 1 and values[0].text.isascii() and not _has_parts(page, values[0].node):
        return values
    if not all(len(text) <= _LONGEST and (kind or (_DIGIT.search(text) and marks_in(text))) for text, _ in values):
        return values
    if len(values) > 1 and (kind or all(lone_price(value.text, language) for value in values)):
        standing = [value for value in values if (at := holder(value.node)) is None or not is_struck(page, at)]
        values = standing or values
    return [value._replace(text=text) for value in values if (text := _text(page, value, kind, language))]


def _has_parts(page: PageTree, node: Node) -> bool:
    return not isinstance(node, str) and (len(node) > 0 or node in page.hosted)


def _text(page: PageTree, value: Value, kind: ValueType | None, language: str) -> str:
    element = value.node
    if isinstance(element, str) or not _has_parts(page, element):
        lowered = with_cents_lowered(value.text, language)
        return lowered if kind == "money" or (lowered != value.text and lone_price(lowered, language)) else value.text
    parts = _parts(page, element)
    raised = {part: digits for part in parts if (digits := _set_apart(page, part))}

    def drawn(without: list[Element]) -> str:
        text = visible_text(page, element, raised | dict.fromkeys(without, _GAP))
        return _joined(text, language, is_price=kind == "money" or bool(marks_in(text)))

    whole, joined = visible_text(page, element), drawn([])
    if whole != value.text:
        return _with_points(value.text, whole, joined)
    former = [] if is_struck(page, element) else _former_prices(page, parts, joined, language)
    rest = drawn(former) if former else joined
    current = single_spaced(rest.replace(_GAP.strip(), " ")) if former else joined
    price = _price_in(rest, language)
    amount = rest[price.start : price.end] if price else ""
    other_words = 0 if kind else _count_other_words(current)
    if other_words > _MOST_WORDS_BESIDE_A_PRICE:
        return _with_points(whole, whole, amount)
    if price and former and not other_words:
        # The words around it may be those of the old price, such as "was".
        return amount if price.to_pay else ""
    # A copy for screen readers shows where there is no style sheet to hide it.
    return amount if amount and not current.replace(amount, "").strip() else current or joined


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


def _joined(text: str, language: str, *, is_price: bool) -> str:
    text = re.sub(rf"(?<=\d){_SEAM}", " ", text).replace(_SEAM, "")
    if is_price:
        text = with_cents_lowered(_LOOSE_POINT.sub(r"\1\2", text), language)
    # What follows no number was only in small type.
    return re.sub(r"(?<![\d⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]{2}", lambda small: normalize("NFKC", small[0]), text)


def _with_points(part: str, whole: str, joined: str) -> str:
    """A part of the whole text, such as a regex keeps, with the decimal points that the page only draws."""
    for amount, point, cents in re.findall(r"(\d[\d.,]*)([.,])(\d\d)(?!\d)", joined):
        if amount + point + cents not in whole:
            part = re.sub(rf"(?<![\d.,]){re.escape(amount)} ?{cents}(?!\d)", amount + point + cents, part)
    return part


def _count_other_words(text: str) -> int:
    """Those that are neither a currency nor a price's label."""
    for mark in reversed(marks_in(text)):
        text = f"{text[: mark.start]} {text[mark.end :]}"
    return len(_WORD.findall(_PRICE_WORD.sub("", text)))
