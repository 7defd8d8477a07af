"""Finds who wrote a page."""

import re
from collections.abc import Iterator

from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import Answer, folded, is_aside, naming_words, shown_spots

_BY = r"(?i:(?:(?:written|posted|words|story|published) )?by|von|par|por|door|author)"
_LEAD = re.compile(rf"{_BY}\b:?\s*")
_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: (?:(?:van|von|de|der|den|da|di|del|la|le|al|bin) )*[^\W\d_a-z][\w.'’-]*){1,3}")
_JOINT = re.compile(r",|&|,? ?(?:and|und|et|y)")
_NOT_A_NAME = re.compile(r"\b(by|the|about|authors?|posts?|share|read|follow|view|more|updated|published)\b", re.I)
_LONGEST_BYLINE = 120
_MOST_AUTHORS = 6
_LEVELS = 3


def page_authors(outline: TextOutline, near: list[Spot]) -> Answer | None:
    """The authors whom the page both claims and shows, or else those of a byline among the spots `near` its headline."""
    named = (_LEAD.sub("", text) if _LEAD.match(text) else text for text in outline.claims.texts("author"))
    claimed = list({folded(name): name for name in named if folded(name) and "/" not in name}.values())[:_MOST_AUTHORS]
    byline = _byline(outline, near)
    if answer := _showing(claimed, near):
        is_whole = byline is None or not set(answer.texts) < set(byline.texts)
        return answer if is_whole else byline
    return byline or _showing(claimed, list(shown_spots(outline, 0, len(outline.texts))), exactly=True)


def _showing(names: list[str], spots: list[Spot], *, exactly: bool = False) -> Answer | None:
    found: dict[str, Spot] = {}
    for name in names:
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        matches = [(match[0], spot) for spot in spots if len(spot.text) <= _LONGEST_BYLINE and (match := pattern.search(spot.text))]  # fmt: skip
        alone = [(text, spot) for text, spot in matches if text == _LEAD.sub("", spot.text)]
        found.update((alone or ([] if exactly else matches))[:1])
    # One source may give a name with a title, and another without.
    texts = [text for text in found if not any(text != other and text in other for other in found)]
    return Answer([found[text] for text in texts], texts, certain=True) if texts else None


def _byline(outline: TextOutline, near: list[Spot]) -> Answer | None:
    for spot in near:
        lead = _LEAD.match(spot.text)
        name = spot.text[lead.end() :] if lead else spot.text
        if not _is_name(name) or is_aside(outline, spot.element):
            continue
        follows_lead = spot.start > 0 and _LEAD.fullmatch(outline.texts[spot.start - 1])
        is_named = "author" in naming_words(outline, spot.element, 2) or "/author" in spot.element.get("href", "")
        if lead or follows_lead or is_named:
            others = list(_further_names(outline, spot))
            return Answer([spot, *others], [name, *(other.text for other in others)])
    return None


def _further_names(outline: TextOutline, first: Spot) -> Iterator[Spot]:
    """The names that follow in like elements, each after a comma or an `and`."""
    following = outline.spots[first.end : first.end + 2 * _MOST_AUTHORS]
    for joint, spot in zip(following[::2], following[1::2], strict=False):
        if not _JOINT.fullmatch(joint.text) or spot.element.tag != first.element.tag or not _is_name(spot.text):
            return
        yield spot


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not _NOT_A_NAME.search(text)
