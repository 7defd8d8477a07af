"""Times as people type them."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

lazy from dateparser.date import DateDataParser

from pagetrail.errors import PagetrailError
from pagetrail.times import local_time

# A timedelta counts back from now, and a datetime without a zone is local.
type GivenTime = str | datetime | date | timedelta

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_DAYS_BACK = {"today": 0, "yesterday": 1, "tomorrow": -1}
_AGO = re.compile(r"(\d+) ?([smhdw]|(?:sec|second|min|minute|hour|day|week)s?)(?: ago)?")
_MONTH = "(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
_NAMED_DAY = re.compile(
    rf"(?<!last )(?<!next )\b(?:{'|'.join([*_DAYS_BACK, *_WEEKDAYS])})\b(?!.*(?:{_MONTH}|last|\d{{4}}))"
)
_ISO_DAY = r"\d{4}-\d\d-\d\d|(?:19|20)\d{6}|\d{4}-?w\d\d-?\d?"
_ISO_TIME = re.compile(rf"(?:{_ISO_DAY})[t ]\d\d(?::?\d\d(?::?\d\d(?:[.,]\d+)?)?)? ?(?:z|[+-][\d:]+)?")
_DOTTED_CLOCK = re.compile(r"(?<=[t ])(\d\d?)\.(\d\d)(?= ?(?:[ap]m)?$)")
_EXAMPLES = "write one such as 2h, 3 months ago, yesterday 10:00, tuesday, 2 Jan 2027 or 2027-01-02T10:00"
# What could be read in two ways, or would be guessed at: a pattern, the cause and the fix.
_AMBIGUITIES = [
    (r"(?-i:\d ?M\b)|\d ?ms$", "could mean months or minutes; write `3 months` or `3 minutes`"),
    (r"^(?!(19|20)\d{6}$)[\d.,]+( ago)?$", "has no unit; write `3 days` or `3 hours`, or a day such as 2027-01-02"),
    (
        r"(?<![\d/.:+-])(0?[1-9]|1[0-2])([/-]|\.(?=\d+\.))(0?[1-9]|1[0-2])(?![\d:])",
        "could have the day or the month first; write 2027-01-02 or `2 Jan 2027`",
    ),
    (
        rf"(?<![\d/.:-])\d\d?[ /.-](\d\d?|{_MONTH})[ /.-]\d\d?$",
        "ends in a number that could be a year or an hour; write `2 Jan 2027` or `2 Jan 10:00`",
    ),
    (r"^[^\d]{0,2}$|^-|\d{4}-(1[3-9]|[2-9]\d)", f"is not a time; {_EXAMPLES}"),
    (r"\b(morning|afternoon|evening|(to)?night)\b", "names no hour; write one, as in `yesterday 20:00`"),
]


class _Period(NamedTuple):
    """A moment begins and ends at once."""

    start: datetime
    end: datetime


def read_time(given: GivenTime, *, end: bool = False) -> int:
    """In milliseconds since 1970. A day or a month means its beginning or, for an `end`, its end."""
    try:
        period = _period_of(given)
        moment = round((period.end if end else period.start).timestamp() * 1000)
        local_time(moment)
    except ValueError, OverflowError:
        raise PagetrailError(f"{given!r} is not a time; {_EXAMPLES}") from None
    return moment


def check_order(since: int | None, until: int | None, since_name: str, until_name: str) -> None:
    if since is not None and until is not None and since >= until:
        begin, end = (f"{local_time(each):%Y-%m-%d %H:%M}" for each in (since, until))
        raise PagetrailError(
            f"{since_name} ({begin}) is not before {until_name} ({end}); give the earlier time to {since_name}"
        )


def _period_of(given: GivenTime) -> _Period:
    match given:
        case datetime():
            return _moment(given)
        case date():
            return _calendar_period(given, "day")
        case timedelta() if given >= timedelta():
            return _moment(datetime.now().astimezone() - given)
        case str():
            text = " ".join(given.split())
            for pattern, complaint in _AMBIGUITIES:
                if re.search(pattern, text, re.IGNORECASE):
                    raise PagetrailError(f"{given!r} {complaint}")
            return _period(text.lower())
    raise ValueError(given)


def _period(text: str) -> _Period:
    """The commonest forms are read without the library, which takes a moment to load."""
    if ago := _AGO.fullmatch(text):
        return _moment(datetime.now().astimezone() - timedelta(seconds=int(ago[1]) * _UNITS[ago[2][0]]))
    if text.startswith("this "):
        return _calendar_period(date.today(), text.removeprefix("this "))
    text = _DOTTED_CLOCK.sub(r"\1:\2", _NAMED_DAY.sub(lambda day: _day_named(day[0]).isoformat(), text))
    if re.fullmatch(_ISO_DAY, text):
        return _calendar_period(date.fromisoformat(text.upper()), "day")
    if _ISO_TIME.fullmatch(text):
        return _moment(datetime.fromisoformat(text.upper()))

    read = DateDataParser(
        languages=["en"],
        settings={
            "PARSERS": ["relative-time", "absolute-time"],
            "PREFER_DATES_FROM": "past",
            "RETURN_TIME_AS_PERIOD": True,
        },
    ).get_date_data(text)
    if read.date_obj is None:
        raise ValueError(text)
    # What is counted back from now, such as `3 months`, keeps the time of day.
    is_moment = read.period == "time" or read.date_obj.time() != time()
    return _moment(read.date_obj) if is_moment else _calendar_period(read.date_obj.date(), read.period)


def _day_named(word: str) -> date:
    today = date.today()
    return today - timedelta(_DAYS_BACK[word] if word in _DAYS_BACK else (today.weekday() - _WEEKDAYS.index(word)) % 7)


def _moment(moment: datetime) -> _Period:
    return _Period(moment, moment)


def _calendar_period(day: date, unit: str) -> _Period:
    """The local day, week, month or year that holds the day."""
    match unit:
        case "day":
            first, following = day, day + timedelta(days=1)
        case "week":
            first = day - timedelta(days=day.weekday())
            following = first + timedelta(weeks=1)
        case "month":
            first = day.replace(day=1)
            following = (first + timedelta(days=31)).replace(day=1)
        case "year":
            first, following = date(day.year, 1, 1), date(day.year + 1, 1, 1)
        case _:
            raise ValueError(unit)
    return _Period(datetime.combine(first, time()), datetime.combine(following, time()))
