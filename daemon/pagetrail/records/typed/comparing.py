"""Compares values by what they mean, so that another spelling is no change."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from pagetrail.page.currencies import stands_for
from pagetrail.records.model import TypedValue
from pagetrail.records.typed import NotTyped, typed
from pagetrail.records.typed.money import find_price

_LONGEST_PRICE = 30
_NUMBERS = ("integer", "decimal", "money")
_BARE_NUMBER = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_HAS_DIGIT = re.compile(r"\d")


def lone_price(text: str, language: str = "") -> TypedValue | None:
    """The value of a text that is an amount with its currency, and nothing more."""
    if len(text) > _LONGEST_PRICE or not _HAS_DIGIT.search(text) or text.isdigit():
        return None
    try:
        price = find_price(text, language)
        is_all = price.value.currency and not text[: price.start].strip("-") and not text[price.end :].strip(" *")
        return typed(text, "money", language) if is_all else None
    except NotTyped:
        return None


def is_same(first: TypedValue, second: TypedValue) -> bool:
    """Times that are known only roughly are the same if they may be."""
    if first.type in _NUMBERS and second.type in _NUMBERS:
        return Decimal(first.value) == Decimal(second.value) and _may_be_one_currency(first.currency, second.currency)
    if first.type == "url" or second.type == "url" or first.type in _NUMBERS or second.type in _NUMBERS:
        return first == second
    if not (first.between or second.between):
        return _period(first) == _period(second)
    (first_start, first_end), (second_start, second_end) = _period(first), _period(second)
    return first_start <= second_end and second_start <= first_end


def doubt(value: TypedValue | None) -> timedelta:
    """How roughly a time is known."""
    if value is None or not value.between:
        return timedelta()
    start, end = _period(value)
    return end - start


def sort_key(kind: str | None, spelling: str | None) -> float | str | None:
    """Numbers and prices sort by size, whether or not they were declared, times by instant, and all else as text."""
    if spelling is None or kind == "date":
        return spelling
    if kind == "datetime":
        return instant(spelling).isoformat()
    if _BARE_NUMBER.fullmatch(spelling):
        return float(spelling)
    price = lone_price(spelling)
    return float(price.value) if price else spelling.casefold()


def instant(spelling: str) -> datetime:
    """In UTC. A time that names no zone keeps the hour that the page showed."""
    moment = datetime.fromisoformat(spelling)
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        return moment.replace(tzinfo=UTC)


def _period(value: TypedValue) -> tuple[datetime, datetime]:
    if value.between:
        return instant(value.between[0]), instant(value.between[1])
    start = instant(value.value)
    return start, start + timedelta(days=1 if value.type == "date" else 0)


def _may_be_one_currency(first: str, second: str) -> bool:
    """A listing may say `$` where the product's page says `USD`."""
    shorter, longer = sorted((first, second), key=len)
    return shorter in ("", longer) or stands_for(shorter, longer)
