"""Says what a line of controls is."""

import re
from collections.abc import Iterator

from pagetrail.blocks.stable.naming.forms import field_name
from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import capitalised, has_a_word, listing
from pagetrail.blocks.stable.toolbars import controls_in, is_toolbar

_PAGING = re.compile(r"\bper page\b|\b\d+ ?(-|–|to) ?\d+ of [\d,]+|\bpage \d* ?of \d+|[«‹] ?\d* of \d+", re.IGNORECASE)
_OF_PAGES = re.compile(r"\b(pages?|first|last|next|prev|previous)\b", re.IGNORECASE)
_CONTROLS_READ = 12
# In characters.
_LONGEST_PAGINATION = 100


def bar_names(subject: Subject) -> Iterator[str]:
    """A bar that only turns pages is called so, and any other by its first controls."""
    is_bar = is_toolbar(subject.survey, subject.part)
    controls = controls_in(subject.survey, subject.start, subject.end)[:_CONTROLS_READ] if is_bar else []
    names = list(dict.fromkeys(filter(has_a_word, (_control_name(subject, control) for control in controls))))
    is_short = not subject.inner and subject.length <= _LONGEST_PAGINATION
    if is_short and _PAGING.search(" ".join(subject.lines())) and all(map(_OF_PAGES.search, names)):
        yield "Pagination"
    if is_bar and subject.part.role == "Content" and len(names) != 1:
        yield listing("Toolbar" if subject.holds(subject.survey.fields) else "Buttons", names) or "Toolbar"


def _control_name(subject: Subject, control: int) -> str:
    outline, element = subject.outline, subject.outline.elements[control]
    if outline.tags[control] in ("a", "button"):
        return subject.label_of(control)
    if element.get("type") in ("submit", "button"):
        return element.get("value", "")
    return capitalised(field_name(subject, control))
