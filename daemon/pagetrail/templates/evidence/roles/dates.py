"""Finds when a page was published or updated."""

import re
from contextlib import suppress
from datetime import date

from pagetrail.page.asides import is_aside
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import Answer, claimed_answer, naming_words

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WORD, _DAY, _YEAR = r"[^\W\d_]{3,}\.?", r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?<!\d)(?:{_YEAR}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d)"
    rf"|{_DAY} (?:de |of )?{_WORD},? (?:de )?{_YEAR}|{_WORD} {_DAY},? {_YEAR})(?!\d)",
    re.IGNORECASE,
)
_UPDATED = re.compile(r"updat|modified|reviewed|edited|aktualisiert|mis à jour|actualiza", re.IGNORECASE)
_LONGEST_DATELINE = 100
# The day and the month may change places. More readings mean that the word is not known to be a month.
_MOST_READINGS = 2


def days_in(text: str) -> set[date]:
    """The days that the text's first date may be. A month whose name is not English may be any."""
    if not (match := _DATE.search(text)):
        return set()
    numbers = [int(number) for number in re.findall(r"\d+", match[0])]
    if len(numbers) == 2:
        named = [_MONTHS.index(word[:3]) + 1 for word in re.findall(r"\w+", match[0].lower()) if word[:3] in _MONTHS]
        readings = [(numbers[1], month, numbers[0]) for month in named or range(1, 13)]
    else:
        first, second, last = numbers
        year = last if last > 99 else 2000 + last
        readings = [(first, second, last)] if first > 99 else [(year, second, first), (year, first, second)]
    days = set()
    for reading in readings:
        with suppress(ValueError):
            days.add(date(*reading))
    return days


def are_near(days: set[date], others: set[date], slack: int = 1) -> bool:
    """A page's data is often in another time zone than its text."""
    return any(abs((day - other).days) <= slack for day in days for other in others)


def page_date(outline: TextOutline, near: list[Spot], topic: str) -> Answer | None:
    """The claimed day as the page shows it `near` its headline, or else the day shown there, or else the claim."""
    claims = [claim for claim in outline.claims.of(topic) if days_in(claim.text)]
    dated = [
        (spot, match[0])
        for spot in near
        if len(spot.text) <= _LONGEST_DATELINE and not is_aside(outline.page, spot.element)
        for match in _DATE.finditer(spot.text)
    ]
    meant = [(spot, text) for spot, text in dated if _is_update(outline, spot, text) == (topic == "updated")]
    claimed = days_in(claims[0].text) if claims else set()
    for slack, spots in ((0, dated), (1, meant)):
        for spot, text in spots:
            if are_near(days_in(text), claimed, slack):
                return Answer([spot], [text], certain=True)
    # A plain `date` is the one that readers see, even if the page shows only when it was updated.
    shown = meant or dated if topic == "date" else [] if claims else meant
    for spot, text in shown:
        if 0 < len(days_in(text)) <= _MOST_READINGS:
            return Answer([spot], [text])
    return None if meant else claimed_answer(outline, (each for each in claims if days_in(each.text) == claimed))


def _is_update(outline: TextOutline, spot: Spot, text: str) -> bool:
    lead = spot.text.partition(text)[0] or outline.texts[spot.start - 1][-_LONGEST_DATELINE // 4 :]
    names = naming_words(outline, spot.element, 1)
    return bool(_UPDATED.search(lead)) or (bool({"updated", "modified"} & names) and "published" not in names)
