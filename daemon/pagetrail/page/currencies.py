"""The marks of currencies, and which of them stands beside a number."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

lazy from price_parser.parser import SAFE_CURRENCY_SYMBOLS

# Not all of ISO 4217, in which ALL, TOP, CUP and PEN are currencies too.
_CODE_LIST = (
    "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HRK HUF IDR ILS INR IQD ISK JOD JPY "
    "KES KRW KWD KZT LKR LYD MXN MYR NGN NOK NZD OMR PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD UAH USD "
    "UYU VND ZAR"
)
_CODES = frozenset(_CODE_LIST.split())
_MARKS_BY_CURRENCY = {
    "USD": "US$|US $|U$S", "CAD": "CA$|C$|CA $|C $|CDN$", "AUD": "AU$|A$|AU $", "NZD": "NZ$|NZ $", "HKD": "HK$",
    "SGD": "S$", "MXN": "MX$", "TWD": "NT$", "BRL": "R$", "EUR": "€|euro|euros|Euro|Euros|eur|Eur", "GBP": "£",
    "INR": "₹", "KRW": "₩|원", "RUB": "₽|руб|руб.", "TRY": "₺|TL", "ILS": "₪", "UAH": "₴|грн|грн.", "VND": "₫|đ",
    "THB": "฿", "PLN": "zł|Zł", "CZK": "Kč", "JPY": "円", "CNY": "元|CN¥|RMB", "HUF": "Ft", "BGN": "лв|лв.",
    "IDR": "Rp|Rp.", "MYR": "RM", "PHP": "₱", "NGN": "₦", "$": "$|dollars", "¥": "¥", "kr": "kr|kr.|Kr|Kr.",
    "Rs": "Rs|Rs.", "RON": "lei",
}  # fmt: skip
_CURRENCIES = {code: code for code in _CODES} | {
    mark: currency for currency, marks in _MARKS_BY_CURRENCY.items() for mark in marks.split("|")
}
# A code beside one of these says which currency it is. Any other code there is a word, as in `$30 PHP Cookbook`.
_SHARED_SYMBOLS = {"$": r"..D|MXN|ARS|CLP|COP|UYU|BRL", "¥": "JPY|CNY", "kr": "SEK|NOK|DKK|ISK", "Rs": "INR|PKR|LKR"}
_TO_NUMBER = re.compile(r"[ -]{0,2}")
_FROM_NUMBER = re.compile(r"(?:[.,:][-–—]{1,2})? ?(?:d[e'] ?)?")


class CurrencyMark(NamedTuple):
    currency: str
    start: int
    end: int


def marks_in(text: str) -> list[CurrencyMark]:
    """A code and the symbol that it explains, as in `USD $`, are one mark."""
    marks: list[CurrencyMark] = []
    for found in _any_mark().finditer(text):
        mark = CurrencyMark(_CURRENCIES.get(found[0], found[0]), *found.span())
        if marks and not text[marks[-1].end : mark.start].strip() and (one := _as_one(marks[-1], mark)):
            marks[-1] = CurrencyMark(one, marks[-1].start, mark.end)
        else:
            marks.append(mark)
    return marks


def mark_around(text: str, marks: list[CurrencyMark], start: int, end: int) -> CurrencyMark | None:
    """The currency of the number from `start` to `end`. Its span covers both."""
    before = next((mark for mark in marks if mark.end <= start and _TO_NUMBER.fullmatch(text, mark.end, start)), None)
    after = next((mark for mark in marks if mark.start >= end and _FROM_NUMBER.fullmatch(text, end, mark.start)), None)
    # In `iPhone 15 $799` the symbol belongs to the number that it touches.
    if after and after.start > end and text[after.end : after.end + 1].isdigit():
        after = None
    if before and after:
        if currency := _as_one(before, after):
            return CurrencyMark(currency, before.start, after.end)
        # A symbol is surer than a code.
        if text[before.start : before.end] in _CODES:
            before = None
    if before:
        return before._replace(end=end)
    return after and after._replace(start=start)


def stands_for(symbol: str, code: str) -> bool:
    """Whether the code is one of those that share the symbol."""
    return symbol in _SHARED_SYMBOLS and re.fullmatch(_SHARED_SYMBOLS[symbol], code) is not None


def _as_one(first: CurrencyMark, second: CurrencyMark) -> str:
    for symbol, code in ((first.currency, second.currency), (second.currency, first.currency)):
        if stands_for(symbol, code):
            return code
    return first.currency if first.currency == second.currency and first.currency in _CODES else ""


def pattern_of(marks: Collection[str] = _CURRENCIES) -> str:
    """A regular expression for any of the marks, or of the usual ones."""
    # Marks that are alike share their guards, which makes it quick to compile. One of letters is not part of a word.
    kinds: dict[tuple[int, bool, bool], list[str]] = {}
    for mark in sorted(marks, key=lambda mark: (-len(mark), mark)):
        kinds.setdefault((len(mark), _is_letter(mark[0]), _is_letter(mark[-1])), []).append(re.escape(mark))
    choices = (
        rf"{r'(?<![^\W\d])' * opens}(?:{'|'.join(alike)}){r'(?![^\W\d])' * closes}"
        for (_, opens, closes), alike in kinds.items()
    )
    initials = re.escape("".join(sorted({mark[0] for mark in marks})))
    return f"(?=[{initials}])(?:{'|'.join(choices)})"


def _is_letter(character: str) -> bool:
    return character.lower() != character.upper()


@cache
def _any_mark() -> re.Pattern[str]:
    return re.compile(pattern_of({*_CURRENCIES, *(symbol.strip(" \u200f") for symbol in SAFE_CURRENCY_SYMBOLS)}))
