"""Reads a text as a number, an amount of money, a date or an address. What could be read two ways is not read."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from pagetrail.records.iris import XSD, valid_iri
from pagetrail.records.model import RdfLiteral, TypedValue, ValueType

_LONGEST = 200
_NUMBER = re.compile(r"(?:(?<![\w.])[.,])?\d+(?:(?:[.,'’٫٬]|\ (?=\d{3}(?!\d)))\d+)*")
_SCALE = re.compile(r" ?(?:[kKMB]|m(?:il+ion|io|n)|b(?:illion|n)|thousand|lakh|crore|Mio|Mrd|Tsd)\b|[万億亿千]")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’ ])(?:\d{2}\1)*\d{3}(?:\1\d{3})*)|\d*")
_CODES = "AED ARS AUD BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR IQD ISK JOD JPY KES KRW "
_CODES += "KWD LYD MXN MYR NGN NOK NZD OMR PHP PKR PLN RON RUB SAR SEK SGD THB TND TRY TWD UAH USD VND ZAR"
_THREE_DECIMALS = ("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND")
_SYMBOLS = {
    **{"US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL"},
    **{"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₴": "UAH", "₫": "VND"},
    **{"฿": "THB", "zł": "PLN", "Kč": "CZK", "円": "JPY", "元": "CNY", "$": "$", "¥": "¥", "kr": "kr"},
}
_CURRENCY_CODE = re.compile(rf"(?<![A-Za-z])(?:{_CODES.replace(' ', '|')})(?![A-Za-z])")
_CURRENCY_SYMBOL = re.compile("|".join(map(re.escape, _SYMBOLS)).replace("kr", r"(?<![a-z])kr\b"))
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_DATATYPES = {"integer": "integer", "decimal": "decimal", "money": "decimal", "date": "date"}


class NotTyped(Exception):
    """Its message ends the sentence `"text" ...`."""


@lru_cache(maxsize=4096)
def typed(text: str, kind: ValueType) -> TypedValue:
    if kind == "url":
        if " " in text or not text.startswith(("http://", "https://", "mailto:", "tel:")) or not valid_iri(text):
            raise NotTyped("is not an address")
        return TypedValue(kind, text)
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if len(text) > _LONGEST:
        raise NotTyped(f"is too long to be of type {kind}")
    return TypedValue(kind, _date(text)) if kind == "date" else _number(text, kind)


def typed_term(text: str, value: TypedValue | None) -> str | RdfLiteral:
    """An address is an IRI."""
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
    """With every separator grouping thousands, and with the last as the decimal point."""
    readings = [Decimal(re.sub(r"\D", "", digits))] if _GROUPED.fullmatch(digits) else []
    parts = re.fullmatch(r"(.*)([.,])(\d+)", digits)
    if parts and parts[2] not in parts[1] and _GROUPED.fullmatch(parts[1]):
        readings.append(Decimal(re.sub(r"\D", "", f"0{parts[1]}") + f".{parts[3]}"))
    return readings


def _groups_money(number: re.Match[str], currency: str, mark: re.Match[str]) -> bool:
    """Prices rarely have three decimals, but fuel does: `$3.499` and `1,799 €` are left alone."""
    if currency == "EUR":
        return "." in number[0] or mark.start() < number.start()
    return currency not in _THREE_DECIMALS and ("," in number[0] or currency in ("BRL", "TRY", "kr", "IDR", "VND"))


def _date(text: str) -> str:
    from dateutil.parser import parse

    try:
        if found := _YEAR_FIRST.search(text):
            return datetime(int(found[1]), int(found[2]), int(found[3])).date().isoformat()
        # A part that the text leaves out would come from the default, and so differ.
        defaults = (datetime(2000, 1, 1), datetime(2004, 3, 2))
        dates = [
            {parse(text, default=default, dayfirst=dayfirst, fuzzy=True, ignoretz=True).date() for default in defaults}
            for dayfirst in (True, bool(re.search(r"\d\.\d\d?\.\d{4}", text)))
        ]
    except (ValueError, OverflowError):
        raise NotTyped("is not a date") from None
    if len(dates[0]) > 1 or not re.search(r"\d{4}", text):
        raise NotTyped("is not a whole date with a four-digit year")
    if dates[0] != dates[1]:
        raise NotTyped("could be read two ways")
    return dates[0].pop().isoformat()
