"""Reads a text as a number, an amount of money, a date or an address. What could be read two ways is not read."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache

lazy from dateutil.parser import parse

from pagetrail.records.iris import XSD, valid_iri
from pagetrail.records.model import RdfLiteral, TypedValue, ValueType

_LONGEST = 200
_NUMBER = re.compile(r"(?:(?<![\w.])[.,])?\d+(?:(?:[.,'’٫٬]|\ (?=\d{3}(?!\d)))\d+)*")
_SCALE = re.compile(r" ?(?:[kKMB]|m(?:il+ion|io|n)|b(?:illion|n)|thousand|lakh|crore|Mio|Mrd|Tsd)\b|[万億亿千]")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’ ])(?:\d{2}\1)*\d{3}(?:\1\d{3})*)|\d*")
_CODES = "AED ARS AUD BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR IQD ISK JOD JPY KES KRW "
_CODES += "KWD LYD MXN MYR NGN NOK NZD OMR PHP PKR PLN RON RUB SAR SEK SGD THB TND TRY TWD UAH USD VND ZAR"
_THREE_DECIMALS = ("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND")
_GROUPED_BY_POINTS = ("BRL", "TRY", "kr", "IDR", "VND")
_SYMBOLS = {
    **{"US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL"},
    **{"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₴": "UAH", "₫": "VND"},
    **{"฿": "THB", "zł": "PLN", "Kč": "CZK", "円": "JPY", "元": "CNY", "$": "$", "¥": "¥", "kr": "kr"},
}
_CURRENCY_CODE = re.compile(rf"(?<![A-Za-z])(?:{_CODES.replace(' ', '|')})(?![A-Za-z])")
_CURRENCY_SYMBOL = re.compile("|".join(map(re.escape, _SYMBOLS)).replace("kr", r"(?<![a-z])kr\b"))
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_WITH_POINTS = re.compile(r"\d\.\d\d?\.\d{4}")
_DATATYPES = {"integer": "integer", "decimal": "decimal", "money": "decimal", "date": "date"}


class NotTyped(Exception):
    """A text is not plainly a value of the type. The message ends the sentence `"text" ...`."""


@lru_cache(maxsize=4096)
def typed(text: str, kind: ValueType) -> TypedValue:
    """The text as a value of that type. Raises `NotTyped` rather than guess."""
    if kind == "url":
        if " " in text or not text.startswith(("http://", "https://", "mailto:", "tel:")) or not valid_iri(text):
            raise NotTyped("is not an address")
        return TypedValue(kind, text)
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if len(text) > _LONGEST:
        raise NotTyped(f"is too long to be of type {kind}")
    return TypedValue(kind, _date(text)) if kind == "date" else _number(text, kind)


def typed_term(text: str, value: TypedValue | None) -> str | RdfLiteral:
    """The value as an RDF term: an IRI for an address, and else a literal."""
    if value is None:
        return RdfLiteral(text)
    return value.value if value.type == "url" else RdfLiteral(value.value, XSD + _DATATYPES[value.type])


def _number(text: str, kind: ValueType) -> TypedValue:
    numbers = list(_NUMBER.finditer(text))
    if len(numbers) != 1:
        raise NotTyped("holds several numbers" if numbers else "holds no number")
    [found] = numbers
    if _SCALE.match(text, found.end()) or (kind == "money" and "¢" in text):
        raise NotTyped("is scaled by a word or letter")
    mark = (_CURRENCY_CODE.search(text) or _CURRENCY_SYMBOL.search(text)) if kind == "money" else None
    currency = _SYMBOLS.get(mark[0], mark[0]) if mark else ""
    readings = _readings(found[0].replace("٫", ".").replace("٬", ","))
    if len(readings) == 2 and (kind == "integer" or (mark and _groups_money(found, currency, mark))):
        del readings[1]
    if len(readings) != 1:
        raise NotTyped("could be read two ways" if readings else "is not a number")
    [amount] = readings
    if kind == "integer" and amount != int(amount):
        raise NotTyped("is not a whole number")
    sign = "-" if re.search(r"(?<![\w-])-[^\w\s]{0,2}$", text[: found.start()]) else ""
    return TypedValue(kind, f"{sign}{int(amount)}" if kind == "integer" else f"{sign}{amount:f}", currency)


def _readings(digits: str) -> list[Decimal]:
    """The amounts that the digits may mean: with every separator grouping, and with the last as the decimal point."""
    readings = [Decimal(re.sub(r"\D", "", digits))] if _GROUPED.fullmatch(digits) else []
    parts = re.fullmatch(r"(.*)([.,])(\d+)", digits)
    if parts:
        whole, point, fraction = parts.groups()
        if point not in whole and _GROUPED.fullmatch(whole):
            readings.append(Decimal(re.sub(r"\D", "", f"0{whole}") + f".{fraction}"))
    return readings


def _groups_money(number: re.Match[str], currency: str, mark: re.Match[str]) -> bool:
    """Whether a price's separator groups thousands. Fuel has three decimals, so `$3.499` and `1,799 €` may not."""
    if currency == "EUR":
        return "." in number[0] or mark.start() < number.start()
    return currency not in _THREE_DECIMALS and ("," in number[0] or currency in _GROUPED_BY_POINTS)


def _date(text: str) -> str:
    try:
        if found := _YEAR_FIRST.search(text):
            year, month, day = map(int, found.groups())
            return date(year, month, day).isoformat()
        day_first = _dates(text, day_first=True)
        # No country writes the month first with points.
        other_way = day_first if _WITH_POINTS.search(text) else _dates(text, day_first=False)
    except ValueError, OverflowError:
        raise NotTyped("is not a date") from None
    if len(day_first) > 1 or not re.search(r"\d{4}", text):
        raise NotTyped("is not a whole date with a four-digit year")
    if day_first != other_way:
        raise NotTyped("could be read two ways")
    return day_first.pop().isoformat()


def _dates(text: str, *, day_first: bool) -> set[date]:
    """The one date in the text, or two if it leaves a part out, which then comes from the differing defaults."""
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 2))
    return {parse(text, default=default, dayfirst=day_first, fuzzy=True, ignoretz=True).date() for default in defaults}
