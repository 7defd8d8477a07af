"""Decides which labels a selector must hold on to, since under another label the same place is another field."""

from collections.abc import Collection
from itertools import islice

from pagetrail.page.prices import changes_with_sales, names_another_amount
from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.names import resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline

_NAMING_TAGS = ("dt", "th", "label")
_LEVELS = 3


def firm_label(outline: TextOutline, spot: Spot, field: str, varying: Collection[str]) -> str:
    """The label that opens the spot's text or stands just before it, if it is surely one."""
    if spot.is_attribute or not spot.size or is_title(outline, spot.element):
        return ""
    if (own := labels.leading_label(spot.text)) and (resemblance(own, field) or _is_among_labelled(outline, spot)):
        return own
    index = labels.preceding_wording(outline, spot)
    if index is None or outline.texts[index] in varying or labels.column_of(outline.owners[index]):
        return ""
    text, is_paired = outline.texts[index], labels.is_paired(outline, index, spot)
    if changes_with_sales(text) and not names_another_amount(field) and resemblance(text, field) < 1:
        return ""
    is_marked = is_named_by_markup(outline, index) and _is_beside(outline, index, spot)
    return text if is_marked or (is_paired and resemblance(text, field) >= 0.5) else ""


def label_near(outline: TextOutline, spot: Spot) -> set[str]:
    """What may label the spot, without colons, capitals or a plural's ending."""
    index = labels.preceding_wording(outline, spot)
    return {stem(labels.leading_label(spot.text)), "" if index is None else stem(outline.texts[index])}


def stem(label: str) -> str:
    return labels.bare(label).removesuffix("s")


def is_named_by_markup(outline: TextOutline, index: int) -> bool:
    """A class such as `label` is not enough, since badges have it too."""
    if outline.texts[index].endswith((":", "：")) or outline.texts[index + 1 : index + 2] == [":"]:
        return True
    lineage = islice(outline.lineage(outline.owners[index]), _LEVELS)
    return any(element.tag in _NAMING_TAGS and outline.size(element) == 1 for element in lineage)


def is_title(outline: TextOutline, element: Element) -> bool:
    """What comes before a page's or a card's heading is a badge or a category, and no label."""
    return any(step.tag in ("h1", "h2", "h3") for step in islice(outline.lineage(element), _LEVELS))


def _is_beside(outline: TextOutline, index: int, spot: Spot) -> bool:
    group = outline.meeting(outline.owners[index], spot.element)
    if any(step.tag == "tr" for step in outline.way(group, spot.element)):
        return False
    return max(len(outline.way(group, end)) for end in (outline.owners[index], spot.element)) <= _LEVELS


def _is_among_labelled(outline: TextOutline, spot: Spot) -> bool:
    """Whether the line before or after it begins with a label too."""
    beside = outline.texts[max(spot.start - 1, 0) : spot.start] + outline.texts[spot.end : spot.end + 1]
    return spot.element.tag != "a" and any(map(labels.leading_label, beside))
