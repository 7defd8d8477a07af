"""Reads the one price that a text gives."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from pagetrail.page.currencies import CurrencyMark, mark_around, marks_in
from pagetrail.records.model import TypedValue
from pagetrail.records.typed.languages import separator
from pagetrail.records.typed.numbers import NUMBER, SCALED, only_reading, readings, scale_after, sign_before
from pagetrail.records.typed.refusal import TWO_WAYS, NotTyped

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = {raised: digit for digit, raised in RAISED.items()}
_RAISED_CENTS = re.compile(r"(?<![\d.,])(\d++(?:[.,' ]\d{3})*+) ?([.,]?) ?([€$£]?) ?([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])")
_PLAIN_PRICE = re.compile(r"([$£€])([1-9]\d*(?:\.\d\d)?)")
_PLAIN_CURRENCIES = {"$": "$", "£": "GBP", "€": "EUR"}
_EURO_AS_POINT = re.compile(r"(?<![\d.,€])(\d+)€(\d\d)(?![\d.,€%])")
_THREE_DECIMALS = ("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND")
_GROUPED_BY_POINTS = ("BRL", "TRY", "kr", "IDR", "VND", "CLP", "COP", "ARS", "HUF", "DKK", "ISK", "NOK", "SEK")
_LONE_LETTER = re.compile(r"(?P<space> ?)[a-zA-Z](?![^\W\d])(?P<power>[\^\d])?")
_NO_AMOUNT = re.compile(r" ?(?:%|¢|(?:p|c|ct|cents?|pence)\b)")
_COUNTED = re.compile(r"[ -](?:day|week|month|year|hour|item|review|piece|pack|left|sold|in stock)s?\b", re.IGNORECASE)
# What makes two numbers one statement: a range, a multiple, or cents that were set apart.
_JOINS = re.compile(
    r" ?(?:[-–—~〜x×*+]|[x×] de|to|and|or|for|bis|für|à|a|até|tot|till|до|\w+ of)? ?|[.,] ?| [.,] ?", re.I
)
_NOT_TO_PAY_BEFORE = re.compile(
    r"(?<![a-z])(?:was|save|saving|savings|rrp|msrp|uvp|statt|avant|antes|compare at"
    r"|(?:regular|list|original|old|retail)"
    r"(?: price)?)(?: was)?\W{0,3}$",
    re.IGNORECASE,
)
_ON_REQUEST = re.compile(r"\b(?:(?:up)?on (?:request|application)|auf anfrage|sur demande|op aanvraag)\b", re.I)
_NOT_TO_PAY_AFTER = re.compile(r" ?(?:off|discount)\b", re.IGNORECASE)


class Price(NamedTuple):
    """A value, and the part of the text that says it. What is called a former price or a saving is not `to_pay`."""

    value: TypedValue
    start: int
    end: int
    to_pay: bool


class _Figure(NamedTuple):
    """A number in a text. `start` and `end` take in its scale and its currency."""

    number: re.Match[str]
    power: int | None
    currency: str
    start: int
    end: int


def read_money(text: str, language: str) -> TypedValue:
    if plain := _PLAIN_PRICE.fullmatch(text):
        return TypedValue("money", plain[2], _PLAIN_CURRENCIES[plain[1]])
    return find_price(_EURO_AS_POINT.sub(r"\1,\2€", text), language).value


def find_price(text: str, language: str) -> Price:
    """Among several numbers it is the one with a currency, less those that are called former prices or savings."""
    if _ON_REQUEST.search(text):
        raise NotTyped("gives its price only on request")
    marks = marks_in(text)
    figures = [_figure(number, marks, language) for number in NUMBER.finditer(text)]
    if not figures:
        raise NotTyped("holds no number")
    if len(figures) == 1:
        chosen = [figures[0]._replace(currency=figures[0].currency or _distant_currency(text, marks))]
    else:
        chosen = _priced(text, figures)
    prices = [
        Price(_value(text, figure, language), figure.start, figure.end, _is_to_pay(text, figure)) for figure in chosen
    ]
    if len({Decimal(price.value.value) for price in prices}) != 1:
        raise NotTyped("holds several numbers")
    return prices[0]


def with_cents_lowered(text: str, language: str) -> str:
    """`$32⁹⁹` as `$32.99`."""

    def lowered(found: re.Match[str]) -> str:
        whole, point, symbol, cents = found.groups()
        takes_comma = "." in whole or ("," not in whole and separator(language, "decimal") == ",")
        return whole + (point or ("," if takes_comma else ".")) + cents.translate(_LOWERED) + symbol

    return _RAISED_CENTS.sub(lowered, text)


def _figure(number: re.Match[str], marks: list[CurrencyMark], language: str) -> _Figure:
    power, end = scale_after(number, language)
    mark = mark_around(number.string, marks, number.start(), end)
    return _Figure(number, power, *(mark or ("", number.start(), end)))


def _distant_currency(text: str, marks: list[CurrencyMark]) -> str:
    """Away from the number a code may be a word, unless it is set off as in `Price (EUR): 12`."""
    sure = (
        mark for mark in marks if not text[mark.start : mark.end].isalpha() or text.startswith((")", ":"), mark.end)
    )
    return next((mark.currency for mark in sure), "")


def _priced(text: str, figures: list[_Figure]) -> list[_Figure]:
    for left, right in pairwise(figures):
        if left.currency and right.currency:
            if left.end > right.start and left.number[0] != right.number[0]:
                raise NotTyped("holds several numbers")
        elif (left.currency or right.currency) and _are_joined(text, left, right):
            raise NotTyped("holds several numbers")
    priced = [figure for figure in figures if figure.currency]
    return [figure for figure in priced if _is_to_pay(text, figure)] or priced


def _are_joined(text: str, left: _Figure, right: _Figure) -> bool:
    if right.start < right.number.start() and text[left.end : right.start] == " ":
        return False
    return _JOINS.fullmatch(text, left.end, right.start) is not None and not text.startswith("%", right.end)


def _is_to_pay(text: str, figure: _Figure) -> bool:
    return not (_NOT_TO_PAY_BEFORE.search(text, 0, figure.start) or _NOT_TO_PAY_AFTER.match(text, figure.end))


def _value(text: str, figure: _Figure, language: str) -> TypedValue:
    number = figure.number
    if figure.power is None or (figure.power and _may_be_a_unit(text, figure)):
        raise NotTyped(SCALED)
    if _NO_AMOUNT.match(text, number.end()):
        raise NotTyped("is a percentage or in cents")
    if not figure.currency and _COUNTED.match(text, number.end()):
        raise NotTyped("counts something else")
    if text.startswith("^", number.end()) and not re.match(r"\^[1-8](?!\d)", text[number.end() :]):
        raise NotTyped(TWO_WAYS)
    amounts = readings(number[0])
    if len(amounts) == 2 and _groups_thousands(figure, language):
        del amounts[1]
    elif len(amounts) == 2 and figure.currency in _THREE_DECIMALS and number[0][-4] == ".":
        del amounts[0]
    amount = only_reading(amounts)
    if figure.power:
        amount = amount.scaleb(figure.power).normalize()
    return TypedValue("money", f"{sign_before(text, number.start())}{amount:f}", figure.currency)


def _may_be_a_unit(text: str, figure: _Figure) -> bool:
    """A lone letter scales only a sum of money that it touches: `£4.5m` and `4,5 M€`, but not `$5 m` or `£9m²`."""
    if not (letter := _LONE_LETTER.match(text, figure.number.end())):
        return False
    is_apart = letter["space"] and figure.start < figure.number.start()
    return bool(not figure.currency or letter["power"] or is_apart)


def _groups_thousands(figure: _Figure, language: str) -> bool:
    """Whether a price's one separator groups thousands. Fuel has three decimals, so `$3.499` and `1,799 €` may not."""
    point, currency = figure.number[0][-4], figure.currency
    if currency in _THREE_DECIMALS:
        return False
    # Pesos are written with `$` too.
    if point == separator(language, "group") and (point == "," or currency != "$" or language.startswith("es")):
        return True
    if figure.power:
        return False
    if currency == "EUR":
        return point == "." or figure.start < figure.number.start()
    return bool(currency) and (point == "," or currency in _GROUPED_BY_POINTS)
