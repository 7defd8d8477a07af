"""Tells the texts that name a value, such as `Price:`, from the values themselves."""

import re
from itertools import islice

from pagetrail.page.text import collapse
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import Spot, TextOutline

LONGEST_LABEL = 40
_LABEL_TAGS = frozenset({"th", "dt", "label", "legend"})
_STRESSED_TAGS = frozenset({"b", "strong", "em", "h2", "h3", "h4", "h5", "h6"})
_LABEL_CLASS = re.compile(r"label|lbl|key\b|term|caption", re.IGNORECASE)
_LEADING_LABEL = re.compile(r"[^\W\d][^:：]{0,30}(?::(?= )|：)")
_LETTER = re.compile(r"[^\W\d_]")
_FIGURES = re.compile(r"\d{3}|^\W*\d")


def is_wording(text: str) -> bool:
    """Whether the text could be a site's own fixed wording."""
    return len(text) <= LONGEST_LABEL and bool(_LETTER.search(text)) and not _FIGURES.search(text)


def bare(label: str) -> str:
    return label.strip(" :：").casefold()


def leading_label(text: str) -> str:
    """The `ISBN:` of `ISBN: 123`."""
    match = _LEADING_LABEL.match(text)
    return match[0] if match else ""


def is_marked_label(outline: TextOutline, index: int) -> bool:
    """Whether a colon or the markup says that the text is a label."""
    text = outline.texts[index]
    if not is_wording(text):
        return False
    if text.endswith((":", "：")) or outline.texts[index + 1 : index + 2] == [":"]:
        return True
    return any(
        (element.tag in _LABEL_TAGS or _LABEL_CLASS.search(element.get("class", ""))) and outline.size(element) == 1
        for element in islice(outline.lineage(outline.owners[index]), 3)
    )


def preceding_wording(outline: TextOutline, spot: Spot) -> int | None:
    """The text just before the spot, passing over a lone colon or currency sign."""
    for index in range(spot.start - 1, max(spot.start - 3, -1), -1):
        text = outline.texts[index]
        if len(text) > 1 or text.isalnum():
            return index if is_wording(text) else None
    return None


def is_paired(outline: TextOutline, index: int, spot: Spot) -> bool:
    """Whether the text stands to the spot as labels do: in the cell before, stressed, or opening a small group."""
    owner = outline.owners[index]
    if owner.tag in ("a", "h1", "title", "option", "button") or len(outline.texts[index].split()) > 4:
        return False
    group = outline.meeting(owner, spot.element)
    start, end = outline.span(group)
    return group.tag == "tr" or (start == index and (end <= spot.end + 1 or owner.tag in _STRESSED_TAGS))


def label_of(outline: TextOutline, spot: Spot) -> tuple[str, bool]:
    """The text that may name the spot's value, and whether it is marked as a label."""
    if column := column_of(spot.element):
        return column, True
    index = preceding_wording(outline, spot)
    if index is None:
        return "", False
    marked = is_marked_label(outline, index)
    return (outline.texts[index], marked) if marked or is_paired(outline, index, spot) else ("", False)


def column_of(element: Element) -> str:
    """The heading above the table cell that holds the element."""
    cell = element if element.tag == "td" else next(element.iterancestors("td"), None)
    row = None if cell is None else cell.getparent()
    table = None if row is None else next(row.iterancestors("table"), None)
    if cell is None or row is None or table is None:
        return ""
    headings = next(table.iter("tr"), row)
    if len(headings) != len(row) or len(row) < 2 or headings[-1].tag != "th":
        return ""
    heading = collapse("".join(headings[row.index(cell)].itertext()))
    return heading if len(heading) <= LONGEST_LABEL else ""
