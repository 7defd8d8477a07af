"""Knows a month's calendar, whose weeks and days are no blocks of their own."""

from pagetrail.blocks.stable.survey import Survey

_FEWEST_DAYS, _FEWEST_WEEKS = 28, 4
_DAYS = " ".join(str(day + 1) for day in range(_FEWEST_DAYS))
# In characters: the days alone, and with the weekdays, the month and a few buttons.
_SHORTEST, _LONGEST = 47, 200
# More text than this, over so many pixels to the side of the days, is of something else.
_MOST_TEXT_BESIDE, _MARGIN = 40, 100


def is_calendar(survey: Survey, start: int, end: int) -> bool:
    """Whether the nodes show the days of a month in several rows, and little else."""
    if end - start < _FEWEST_DAYS or not _SHORTEST <= survey.length(start, end) <= _LONGEST:
        return False
    outline = survey.outline
    texts = {node: (outline.texts[node] or "").strip() for node in range(start, end) if outline.characters[node]}
    days = {node: text for node, text in texts.items() if text.isdecimal()}
    if _DAYS not in " ".join(days.values()) or len({outline.tops[node] for node in days}) < _FEWEST_WEEKS:
        return False
    lefts = [outline.lefts[node] for node in days]
    left, right = min(lefts) - _MARGIN, max(lefts) + _MARGIN
    beside = (node for node in texts if not left <= outline.lefts[node] <= right)
    return sum(outline.characters[node] for node in beside) <= _MOST_TEXT_BESIDE
