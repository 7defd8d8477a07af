"""Finds who wrote a page."""

import re
from collections.abc import Iterable, Iterator

from pagetrail.page.asides import is_aside
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import Answer, folded, names_the_site, naming_words, shown_spots

_BY = r"(?i:(?:(?:written|posted|words|text|story|published) )?by|von|par|por|door|author)"
_LEAD = re.compile(rf"{_BY}\b:?\s*")
_CAPITALISED = r"[^\W\d_a-z][\w.'’-]*"
_PERSON = rf"{_CAPITALISED}(?: (?:(?:van|von|de|der|den|da|di|del|la|le|al|bin) )*{_CAPITALISED}){{1,3}}"
_NAME = re.compile(rf"{_PERSON}(?: (?:and|&) {_PERSON})?")
_SIGNED = re.compile(r"\b(written|words|text) by\b", re.IGNORECASE)
_ADDRESS = re.compile(r"[/@]")
_JOINT = re.compile(r",|&|,? ?(?:and|und|et|y)")
_NOT_A_NAME = re.compile(
    r"\b(by|the|about|authors?|posts?|share|read|follow|view|more|updated|published)\b", re.IGNORECASE
)
_LONGEST_BYLINE = 120
_MOST_AUTHORS = 6


def page_authors(outline: TextOutline, near: list[Spot]) -> Answer | None:
    """The authors whom the page claims and shows `near` its headline, or else those of a byline there, or anywhere."""
    named = (_without_lead(text) for text in outline.claims.texts("author") if not _ADDRESS.search(text))
    claimed = list({folded(name): name for name in named if folded(name)}.values())[:_MOST_AUTHORS]
    people = [name for name in claimed if not names_the_site(outline, name)]
    byline = _byline(outline, near)
    if answer := _showing(people, near):
        return byline if byline and set(answer.texts) < set(byline.texts) else answer
    everywhere = list(shown_spots(outline, 0, len(outline.texts)))
    signed = (spot for spot in everywhere if _SIGNED.search(outline.texts[spot.start - 1]) or _SIGNED.match(spot.text))
    return (
        byline
        or _showing(people, everywhere, alone=True)
        or _byline(outline, signed)
        or _showing(claimed, near, alone=True)
    )


def _showing(names: list[str], spots: list[Spot], *, alone: bool = False) -> Answer | None:
    """Those of the names that stand together, as those of one byline do."""
    found: dict[str, Spot] = {}
    short = [spot for spot in spots if len(spot.text) <= _LONGEST_BYLINE]
    for name in names:
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        matches = [(match[0], spot) for spot in short if (match := pattern.search(spot.text))]
        whole = [(text, spot) for text, spot in matches if text == _without_lead(spot.text)]
        found.update((whole if whole or alone else matches)[:1])
    # One source may give a name with a title, and another without.
    texts = [text for text in found if not any(text != other and text in other for other in found)]
    texts = [text for text in texts if abs(found[text].start - found[texts[0]].start) <= 2 * len(texts)]
    return Answer([found[text] for text in texts], texts, certain=True) if texts else None


def _byline(outline: TextOutline, spots: Iterable[Spot]) -> Answer | None:
    for spot in spots:
        name = _without_lead(spot.text)
        has_lead = name != spot.text or bool(spot.start and _LEAD.fullmatch(outline.texts[spot.start - 1]))
        is_named = "author" in naming_words(outline, spot.element, 2) or "/author" in spot.element.get("href", "")
        is_name = _is_name(name) or (has_lead and spot.element.tag == "a" and name.isalnum())
        if is_name and (has_lead or is_named) and not is_aside(outline.page, spot.element):
            others = list(_further_names(outline, spot))
            return Answer([spot, *others], [name, *(other.text for other in others)])
    return None


def _without_lead(text: str) -> str:
    return text[lead.end() :] if (lead := _LEAD.match(text)) else text


def _further_names(outline: TextOutline, first: Spot) -> Iterator[Spot]:
    """The names that follow in like elements, each after a comma or an `and`."""
    following = outline.spots[first.end : first.end + 2 * _MOST_AUTHORS]
    for joint, spot in zip(following[::2], following[1::2], strict=False):
        if not _JOINT.fullmatch(joint.text) or spot.element.tag != first.element.tag or not _is_name(spot.text):
            return
        yield spot


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not _NOT_A_NAME.search(text)
