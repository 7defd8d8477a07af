"""Reads a text as a number, an amount of money, a date or an address. What could be read two ways is not read."""

import re
import unicodedata
from functools import lru_cache

from pagetrail.records.iris import XSD, valid_iri
from pagetrail.records.model import RdfLiteral, TypedValue, ValueType
from pagetrail.records.typed.dates import read_date
from pagetrail.records.typed.money import read_money, with_cents_lowered
from pagetrail.records.typed.numbers import read_number
from pagetrail.records.typed.refusal import NotTyped
from pagetrail.records.typed.relative import read_relative

__all__ = ["NotTyped", "typed", "typed_term"]

_LONGEST = 200
_DATATYPES = {"integer": "integer", "decimal": "decimal", "money": "decimal", "date": "date", "datetime": "dateTime"}
_COARSE_DATES = {len("2027"): "gYear", len("2027-01"): "gYearMonth"}
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=4096)
def typed(text: str, kind: ValueType, language: str = "", seen: int | None = None) -> TypedValue:
    """The text as a value of that type. Raises `NotTyped` rather than guess.

    `language` is a tag such as `de-CH`. Words such as "3 hours ago" are read only if it is known when they were `seen`.
    """
    if kind == "url":
        if " " in text or not text.startswith(("http://", "https://", "mailto:", "tel:")) or not valid_iri(text):
            raise NotTyped("is not an address")
        return TypedValue(kind, text)
    if len(text) > _LONGEST:
        raise NotTyped(f"is too long to be of type {kind}")
    if not text.isascii():
        text = _plain(with_cents_lowered(text, language) if kind == "money" else text)
    if kind == "money":
        return read_money(text, language)
    if kind in ("integer", "decimal"):
        return read_number(text, kind, language)
    try:
        return read_date(text, kind, language)
    except NotTyped:
        if seen is not None and (value := read_relative(text, kind, language, seen)):
            return value
        raise


def typed_term(text: str, value: TypedValue | None) -> str | RdfLiteral:
    """The value as an RDF term: an IRI for an address, and else a literal."""
    if value is None:
        return RdfLiteral(text)
    if value.type == "url":
        return value.value
    coarse = _COARSE_DATES.get(len(value.value)) if value.type == "date" else None
    return RdfLiteral(value.value, XSD + (coarse or _DATATYPES[value.type]))


def _plain(text: str) -> str:
    """With ASCII digits and spaces. A raised digit is a note or a power, and must not join the number before it."""
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda raised: f"^{raised[0]}", _DIRECTION_MARKS.sub("", text))
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("٫", ".").replace("٬", ",")
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
