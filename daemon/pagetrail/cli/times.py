"""Times as people type them."""

import re
from datetime import date, datetime, time, timedelta

import click

_UNITS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400, "w": 604_800}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class TimeType(click.ParamType[int]):
    """Gives milliseconds since 1970. A day means its local midnight: the one that ends it, for an `end`."""

    name = "time"

    def __init__(self, *, end: bool = False) -> None:
        self._end = end

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            moment = _moment(value.strip())
            if not isinstance(moment, datetime):
                moment = datetime.combine(moment + timedelta(days=self._end), time())
            return round(moment.timestamp() * 1000)
        except (ValueError, OverflowError):
            self.fail(f"{value!r} is not a time; write 2h, 7d, today, tuesday, 2027-01-02 or 2027-01-02T10:00")


def _moment(text: str) -> date | datetime:
    word, today = text.lower(), date.today()
    if ago := re.fullmatch(r"(\d+) ?(min|[smhdw])(?:ec(?:ond)?|ute|our|ay|eek)?s?(?: ago)?", word):
        return datetime.now().astimezone() - timedelta(seconds=int(ago[1]) * _UNITS[ago[2]])
    if word in ("today", "yesterday"):
        return today - timedelta(days=word == "yesterday")
    if word in _WEEKDAYS:
        return today - timedelta(days=(today.weekday() - _WEEKDAYS.index(word)) % 7)
    return datetime.fromisoformat(text) if len(text) > len("2027-01-02") else date.fromisoformat(text)
