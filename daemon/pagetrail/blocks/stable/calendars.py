"""Knows a month's calendar, whose weeks and days are no blocks of their own."""

from pagetrail.blocks.stable.survey import Survey

_FEWEST_DAYS, _FEWEST_WEEKS = 28, 4
_DAYS = " ".join(str(day + 1) for day in range(_FEWEST_DAYS))
# In characters: the days alone, and with the weekdays, the month and a few buttons.
_SHORTEST, _LONGEST = 47, 200


def is_calendar(survey: Survey, start: int, end: int) -> bool:
    """Whether the nodes show the days of a month in several rows, and little else."""
    if end - start < _FEWEST_DAYS or not _SHORTEST <= survey.length(start, end) <= _LONGEST:
        return False
    outline = survey.outline
    texts = {node: (outline.texts[node] or "").strip() for node in range(start, end) if outline.characters[node]}
    days = {node: text for node, text in texts.items() if text.isdecimal()}
    return _DAYS in " ".join(days.values()) and len({outline.tops[node] for node in days}) >= _FEWEST_WEEKS
