"""Reads words such as "3 hours ago", no more exactly than they were said."""

import re
from datetime import UTC, date, datetime, time, timedelta

lazy from dateparser.conf import settings
lazy from dateparser.languages.loader import default_loader
lazy from dateutil.relativedelta import relativedelta

from pagetrail.records.model import TypedValue, ValueType
from pagetrail.records.typed.clock import on_day, time_in
from pagetrail.records.typed.languages import is_english, locale_of
from pagetrail.times import local_time

_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "week": 604_800,
    "month": 2_629_800,
    "year": 31_557_600,
}
_PART = rf"(\d{{1,4}}) +({'|'.join(_SECONDS)})\b"
_RELATIVE = re.compile(rf"(?<![\w.,+-])(?:(?P<past>(?:{_PART} +)+)ago|in +(?P<future>(?:{_PART} *)+))")
_NOT_ONE_TIME = re.compile(
    r"\d{4}|\d ?(?:[-–]|to|or) ?\d+ [a-z]+ ago|\b(?:within|every|half|last \d|past \d)|(?<!just)(?<!right) now\b"
)
_A_FEW_SECONDS = re.compile(r"(?:a few seconds|moments?|a moment|less than a minute|^seconds) ago")
# How much of a date's spelling a unit vouches for.
_LENGTHS = {"month": len("2027-01"), "year": len("2027")}
# A page does not redraw such words at once.
_LEAST_DOUBT = timedelta(minutes=2)


def read_relative(text: str, kind: ValueType, language: str, seen: int) -> TypedValue | None:
    """None if the text says no such thing. Days are those of this machine's zone."""
    text = _A_FEW_SECONDS.sub("0 seconds ago", text.lower())
    if _NOT_ONE_TIME.search(text):
        return None
    locale = None if is_english(language) else locale_of(language)
    for code in ([locale.language] if locale else []) + ["en"]:
        try:
            words = default_loader.get_locale(code)
        except ValueError:
            continue
        english = words.translate(text, settings=settings)
        if len(found := list(_RELATIVE.finditer(english))) == 1:
            sign = -1 if found[0]["past"] else 1
            steps = {unit: sign * int(count) for count, unit in re.findall(_PART, found[0][0])}
            # "Yesterday" is a day of the calendar, while "1 day ago" is some 24 hours.
            names = words.info["relative-type"].get(found[0][0].strip(), []) if list(steps) == ["day"] else []
            try:
                if any(name in text for name in names):
                    return _named_day(local_time(seen).date() + timedelta(steps["day"]), english, kind)
                return _counted(steps, kind, local_time(seen))
            except ValueError, OverflowError:
                return None
    return None


def _named_day(day: date, english: str, kind: ValueType) -> TypedValue:
    clock = time_in(english, "en") if kind == "datetime" else None
    return TypedValue("datetime", on_day(day, clock)) if clock else TypedValue("date", day.isoformat())


def _counted(steps: dict[str, int], kind: ValueType, seen: datetime) -> TypedValue:
    unit = min(steps, key=_SECONDS.__getitem__)
    moment = seen.astimezone(UTC) + relativedelta(**{f"{name}s": count for name, count in steps.items()})  # type: ignore[arg-type]
    # Pages round down or to the nearest, or count the midnights between.
    doubt = max(timedelta(seconds=_SECONDS[unit]), _LEAST_DOUBT)
    earliest, latest = moment - doubt, moment + (doubt if abs(steps[unit]) > 1 else doubt / 2)
    between = (_spelt(earliest), _spelt(latest))
    if kind == "datetime" and unit in ("second", "minute", "hour"):
        return TypedValue(kind, _spelt(moment.replace(minute=0 if unit == "hour" else moment.minute)), between=between)
    return TypedValue("date", moment.astimezone().date().isoformat()[: _LENGTHS.get(unit)], between=between)


def _spelt(moment: datetime) -> str:
    return on_day(moment.date(), time(moment.hour, moment.minute, tzinfo=UTC))
