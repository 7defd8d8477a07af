"""Finds toolbars: lines of controls that are one thing to a reader, however many forms they are built from."""

from pagetrail.blocks.parts import Part, box_of
from pagetrail.blocks.stable.survey import Survey, count, within

_FEWEST_CONTROLS = 2
# In pixels.
_TALLEST = 60
# In characters: room for a label.
_MOST_TEXT_FOR_A_CONTROL = 18


def is_toolbar(survey: Survey, part: Part) -> bool:
    """Links alone are a menu or a sentence, so it has a field or a button."""
    start, end = part.start, part.end
    if part.role not in ("Content", "Form") or part.card or count(survey.headings, start, end):
        return False
    if not count(survey.fields, start, end) and not count(survey.buttons, start, end):
        return False
    controls = controls_in(survey, start, end)
    if len(controls) < _FEWEST_CONTROLS or survey.length(start, end) > _MOST_TEXT_FOR_A_CONTROL * len(controls):
        return False
    return box_of(survey.outline, part.roots)[3] <= _TALLEST


def controls_in(survey: Survey, start: int, end: int) -> list[int]:
    """The fields, buttons and links, in order."""
    return sorted(node for kind in (survey.fields, survey.buttons, survey.links) for node in within(kind, start, end))
