"""Reads a time of day, with its zone if the text leaves no doubt about that."""

import re
from datetime import date, datetime, time, timedelta, timezone

from pagetrail.records.typed.languages import half_days
from pagetrail.records.typed.refusal import NotTyped

_TIME = re.compile(
    r"""(?P<early>午前|午後|上午|下午|오전|오후)?\ ?(?<![\d:.+])(?P<hour>[012]?\d)
    (?: (?:[:時시]\ ?|\ ?h\ ?|(?<=T\d\d)|\.(?=\d\d\ ?(?:[ap]\.?m|uhr)))(?P<minute>[0-5]\d)
        (?::?(?P<second>[0-5]\d)(?:[.,]\d+)?)?(?!\d)
      | (?=\ ?(?:[ap]\.?\ ?m|uhr)\b) | h\b )
    (?:\ ?(?P<half>[ap])\.?\ ?m\b\.?|\ uhr)?
    (?:\ ?\(?(?:(?:UTC|GMT)?(?P<offset>(?:\+|-(?=[01]\d:?[03]0\b)|(?<=UTC|GMT)-)\d\d?(?::?\d\d)?)(?![\d:])
      | (?P<zone>(?-i:[A-Z]{1,4}))\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
# CST, IST and BST each name several zones, so such a time stays as the page's clock shows it.
_ZONE_HOURS = {
    "Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "SGT": 8,
    "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "EDT": -4, "EST": -5, "CDT": -5,
    "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}  # fmt: skip
_AFTERNOON = ("p", "pm", "午後", "下午", "오후")


def time_in(text: str, language: str) -> time | None:
    times = list(_TIME.finditer(text))
    if len(times) > 1 or any(_is_range(text, found) for found in times):
        raise NotTyped("holds several times")
    if not times:
        return None
    [found] = times
    hour = int(found["hour"])
    if (half := found["half"] or found["early"] or _own_half(text, found, language)) and hour <= 12:
        hour = hour % 12 + (12 if half.lower() in _AFTERNOON else 0)
    try:
        return time(hour, int(found["minute"] or 0), int(found["second"] or 0), tzinfo=_zone(found))
    except ValueError:
        raise NotTyped("is not a time") from None


def on_day(day: date, clock: time) -> str:
    """In the standard spelling."""
    return datetime.combine(day, clock).isoformat(timespec="seconds").replace("+00:00", "Z")


def _own_half(text: str, clock: re.Match[str], language: str) -> str:
    """The half of the day that the language's own word just before or after the time names."""
    before, after = text[: clock.start("hour")].rstrip(), text[clock.start("hour") :].lstrip("0123456789: ")
    for word, half in half_days(language).items():
        mark = re.escape(word)
        if re.search(rf"(?<!\w){mark}$", before, re.IGNORECASE) or re.match(rf"{mark}(?!\w)", after, re.IGNORECASE):
            return half
    return ""


def _is_range(text: str, found: re.Match[str]) -> bool:
    before = text[: found.start("hour")]
    if re.search(r"(?<![\w:])\d\d? ?(?:[-–—]|to) ?$", before):
        return True
    # `10:00:00-11:00` names a zone, but `10:00-11:00` is from ten to eleven.
    is_for_machines = found["second"] or before.endswith("T") or re.search("UTC|GMT", found[0])
    return (found["offset"] or "").startswith("-") and not is_for_machines


def _zone(found: re.Match[str]) -> timezone | None:
    if offset := found["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(-ahead if offset.startswith("-") else ahead)
    known = _ZONE_HOURS.get(found["zone"])
    return None if known is None else timezone(timedelta(hours=known))
