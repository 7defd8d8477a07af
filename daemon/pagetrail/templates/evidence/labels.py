"""Tells the texts that name a value, such as `Price:`, from the values themselves."""

import re
from itertools import islice
from typing import NamedTuple

from pagetrail.page.grids import heading_of
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import Spot, TextOutline

LONGEST_LABEL = 40
_MOST_WORDS = 4
# How many elements around a text may mark it as a label, and how many signs may part it from its value.
_MARKING_LEVELS = 3
_MOST_SIGNS = 1
_LABEL_TAGS = frozenset({"th", "dt", "label", "legend"})
_STRESSED_TAGS = frozenset({"b", "strong", "em", "h2", "h3", "h4", "h5", "h6"})
_LABEL_CLASS = re.compile(r"label|lbl|key\b|term|caption", re.IGNORECASE)
_LEADING_LABEL = re.compile(r"[^\W\d][^:：]{0,30}(?::(?= )|：)")
_LETTER = re.compile(r"[^\W\d_]")
_FIGURES = re.compile(r"\d{3}|^\W*\d")


class SpotLabel(NamedTuple):
    """The text that may name a value, and whether a colon or the markup says that it is a label."""

    text: str
    marked: bool


def is_wording(text: str) -> bool:
    """Whether the text could be a site's own fixed wording."""
    return len(text) <= LONGEST_LABEL and bool(_LETTER.search(text)) and not _FIGURES.search(text)


def bare(label: str) -> str:
    """The label without its colon and capitals."""
    return label.strip(" :：").casefold()


def leading_label(text: str) -> str:
    """The `ISBN:` of `ISBN: 123`."""
    match = _LEADING_LABEL.match(text)
    return match[0] if match else ""


def inline_label(outline: TextOutline, index: int) -> str:
    """The label that the text at the index begins with, or is."""
    return leading_label(" ".join(outline.texts[index : index + 2]).replace(" :", ":", 1)) if index >= 0 else ""


def is_marked_label(outline: TextOutline, index: int) -> bool:
    """Whether a colon or the markup says that the text is a label."""
    text = outline.texts[index]
    if not is_wording(text):
        return False
    if text.endswith((":", "：")) or outline.texts[index + 1 : index + 2] == [":"]:
        return True
    return any(
        (element.tag in _LABEL_TAGS or _LABEL_CLASS.search(element.get("class", ""))) and outline.size(element) == 1
        for element in islice(outline.lineage(outline.owners[index]), _MARKING_LEVELS)
    )


def preceding_wording(outline: TextOutline, spot: Spot) -> int | None:
    """The text just before the spot, passing over a lone colon or currency sign."""
    for index in reversed(range(max(spot.start - 1 - _MOST_SIGNS, 0), spot.start)):
        text = outline.texts[index]
        if len(text) > 1 or text.isalnum():
            return index if is_wording(text) else None
    return None


def is_paired(outline: TextOutline, index: int, spot: Spot) -> bool:
    """Whether the text stands to the spot as labels do: in the cell before, stressed, or opening a small group."""
    owner = outline.owners[index]
    if owner.tag in ("a", "h1", "title", "option", "button") or len(outline.texts[index].split()) > _MOST_WORDS:
        return False
    group = outline.meeting(owner, spot.element)
    start, end = outline.span(group)
    return group.tag == "tr" or (start == index and (end <= spot.end + 1 or owner.tag in _STRESSED_TAGS))


def label_of(outline: TextOutline, spot: Spot) -> SpotLabel:
    """The heading of the spot's column, or else the label just before it. Its text is empty if there is neither."""
    if column := column_of(spot.element):
        return SpotLabel(column, marked=True)
    if (index := preceding_wording(outline, spot)) is not None:
        marked = is_marked_label(outline, index)
        if marked or is_paired(outline, index, spot):
            return SpotLabel(outline.texts[index], marked)
    return SpotLabel("", marked=False)


def column_of(element: Element) -> str:
    """The heading above the table cell that holds the element."""
    heading = heading_of(element)
    return heading if len(heading) <= LONGEST_LABEL else ""
