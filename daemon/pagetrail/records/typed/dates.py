"""Reads the one date that a text gives. Its day, month and year must stand together, so no other number joins in."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from pagetrail.records.model import TypedValue, ValueType
from pagetrail.records.typed.clock import on_day, time_in
from pagetrail.records.typed.languages import date_order, folded, is_english, month_numbers
from pagetrail.records.typed.refusal import TWO_WAYS, NotTyped

_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)(?!\d)"
_DAY = r"(?P<day>\d\d?)(?: ?(?:st|nd|rd|th)|er|\.?[ºo°]|-?го|\.)?"
_MONTH = r"(?P<month>[^\s\d.,/()|:–—-]{2,})\.?"
_GAP = r"(?:[ ,/-]{0,3}| (?:de|del|of) )"
_START = r"(?<![\d:])(?<!\d[.,/])"
_YEAR_FIRST = re.compile(
    rf"(?<!\d){_YEAR} ?(?P<mark>[-/.•年년]) ?(?P<month>\d\d?) ?(?:(?P=mark)|[月월]) ?(?P<day>\d\d?)(?!\d)[日일]?"
)
_COMPACT = re.compile(r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?=T|$)")
_YEAR_LAST = re.compile(rf"{_START}(?P<day>\d\d?) ?(?P<mark>[-/.]) ?(?P<month>\d\d?) ?(?P=mark) ?{_YEAR}")
_WITH_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_START}{_DAY}(?!,){_GAP}(?:d['’]|ב)?{_MONTH}{_GAP}{_YEAR}",
        rf"(?<![^\W\d]){_MONTH}[ /-]?(?:the )?{_DAY}(?:[ ,/-]{{1,3}}| \d\d:\d\d:\d\d (?:\w{{3,4}} )?){_YEAR}",
        rf"{_START}{_YEAR}\.?[ /-]{_MONTH}[ /-]{_DAY}(?![\d:])(?! ?\w{{4}})",
    )
]
_ENGLISH_MONTHS = "january february march april may june july august september october november december"
_ENGLISH = {name[:length]: month for month, name in enumerate(_ENGLISH_MONTHS.split(), 1) for length in (3, 4, 9)}
# Tried on a page that names no language, or has only its theme's English. They agree on the names that they share.
_COMMON_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "ru", "tr")
_HIJRI_LANGUAGES, _LAST_HIJRI_YEAR = ("ar", "fa", "ps", "ur"), 1500
_TO = r" ?(?:[-–—&]|to|and|until|through|bis|und|au|et|al|y) ?"
_RANGE_BEFORE = re.compile(rf"(?<![\d:.])\d\d?(?:st|nd|rd|th|\.)?(?: (?P<month>\w+)\.?|[./]\d\d?\.?)?{_TO}$")


class _DateInText(NamedTuple):
    date: date
    start: int
    end: int


def read_date(text: str, kind: ValueType, language: str) -> TypedValue:
    """A `datetime` whose text names no time of day is a date."""
    days = [*_in_digits(text, language), *_with_names(text, language)]
    if not days:
        raise NotTyped("is not a whole date with a four-digit year")
    if len({day.date for day in days}) > 1 or _ends_a_range(text, days[0].start, language):
        raise NotTyped("holds several dates")
    day, start, end = days[0]
    if day.year < _LAST_HIJRI_YEAR and language.partition("-")[0].lower() in _HIJRI_LANGUAGES:
        raise NotTyped("may be in another calendar")
    if kind == "datetime" and (
        time := time_in(f"{text[:start]} | {text[end:]}" if ":" not in text[start:end] else text, language)
    ):
        return TypedValue(kind, on_day(day, time))
    return TypedValue("date", day.isoformat())


def _in_digits(text: str, language: str) -> Iterator[_DateInText]:
    for found in (*_YEAR_FIRST.finditer(text), *_COMPACT.finditer(text)):
        yield _day(found, int(found["month"]), int(found["day"]))
    for found in _YEAR_LAST.finditer(text):
        day, month = int(found["day"]), int(found["month"])
        is_unclear = max(day, month) <= 12 and day != month
        # No country writes the month first with points, but an American page may.
        if is_unclear and found["mark"] == "." and language.lower() == "en-us":
            raise NotTyped(TWO_WAYS)
        if is_unclear and found["mark"] != ".":
            if (order := date_order(language)) not in ("dmy", "mdy"):
                raise NotTyped(TWO_WAYS)
            is_month_first = order == "mdy"
        else:
            is_month_first = month > 12
        yield _day(found, day, month) if is_month_first else _day(found, month, day)


def _with_names(text: str, language: str) -> Iterator[_DateInText]:
    for pattern in _WITH_NAMES:
        for found in pattern.finditer(text):
            if month := _month_number(found["month"], language):
                yield _day(found, month, int(found["day"]))


def _month_number(name: str, language: str) -> int | None:
    name = folded(name)
    if not is_english(language):
        return _named_in(name, language) or _ENGLISH.get(name)
    if name in _ENGLISH:
        return _ENGLISH[name]
    numbers = {month_numbers(each).get(name) for each in _COMMON_LANGUAGES} - {None}
    return numbers.pop() if len(numbers) == 1 else None


def _named_in(name: str, language: str) -> int | None:
    """Pages shorten names in more ways than the CLDR knows."""
    months = month_numbers(language)
    numbers = {number for known, number in months.items() if len(name) > 2 and known.startswith(name)}
    return months.get(name) or (numbers.pop() if len(numbers) == 1 else None)


def _day(found: re.Match[str], month: int, day: int) -> _DateInText:
    try:
        return _DateInText(date(int(found["year"]), month, day), *found.span())
    except ValueError:
        raise NotTyped("is not a date") from None


def _ends_a_range(text: str, start: int, language: str) -> bool:
    """As in `12-14 March 2027`, whose first date is not whole."""
    before = _RANGE_BEFORE.search(text, 0, start)
    return before is not None and (not before["month"] or _month_number(before["month"], language) is not None)
