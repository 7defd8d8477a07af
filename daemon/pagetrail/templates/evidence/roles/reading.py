"""Reads each role from a page or a row, and tells which one a field plays."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

from pagetrail.page.asides import is_aside
from pagetrail.page.links import absolute
from pagetrail.page.tree import Element
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.former import FORMER_WORDS
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.byline import page_authors
from pagetrail.templates.evidence.roles.dates import are_near, days_in, page_date
from pagetrail.templates.evidence.roles.headline import page_headline, row_headline
from pagetrail.templates.evidence.roles.model import Answer, folded, shown_spots, whole_answer
from pagetrail.templates.evidence.roles.prices import figures_of, page_price, price_within

# Each role, with the names that people give to a field that plays it.
_FIELD_NAMES = {
    "headline": r"((article|product|post) )?(headline|title|heading|name)",
    "price": r"(current )?price|preis|prix|precio",
    "date": r"date|datum|fecha",
    "published": r"(date )?(published|posted)( (at|on|date|time))?|(pub|publish|publication|publishing) ?date",
    "updated": r"(date |last )?(updated|modified)( (at|on))?",
    "author": r"authors?|byline|writer",
    "sku": r"sku",
    "brand": r"brand",
    "description": r"description|summary",
    "picture": r"picture|image|img|photo|thumbnail",
    "link": r"link|url|href",
}
_DATES = ("date", "published", "updated")
ROW_ROLES = frozenset({"headline", "price", "date", "published", "picture", "link"})
# The mark of a field that is named for a role which something else plays on its pages.
DISTINCT = "distinct"
# A price that only some pages have, and that is the current one on those.
_OCCASIONAL_WORDS = frozenset({"sale", "special", "discount", "discounted", "offer", "deal", "member", *FORMER_WORDS})
# How many texts before and after a headline belong with it.
_TEXTS_BEFORE, _TEXTS_AFTER, _TEXTS_AFTER_TO_A_PRICE = 8, 30, 80
_LONGEST_LABEL = 30
_MOST_PICTURES = 200


def role_by_name(field: str) -> str:
    name = " ".join(words_of(field))
    return next((role for role, names in _FIELD_NAMES.items() if re.fullmatch(names, name)), "")


def role_of(evidence: Evidence, field: str) -> str:
    """The role that the field was seen to play or, unless its pages spoke against that, the one it is named for."""
    seen = next((mark for mark in evidence.marks if mark in _FIELD_NAMES), "")
    return seen or ("" if DISTINCT in evidence.marks else role_by_name(field))


def role_marks(outline: TextOutline, scope: Element, values: Sequence[str], field: str) -> list[str]:
    """What one page or row shows of the role of a field with these values."""
    named = role_by_name(field)
    possible = [role for role in _FIELD_NAMES if _may_play(role, values[0], words_of(field))]
    for role in sorted(possible, key=lambda role: role != named):
        if (answer := read_role(outline, scope, role)) and agrees(role, answer, values):
            return [role]
    other = read_role(outline, scope, named) if named in possible else None
    return [DISTINCT] if other and (other.certain or scope is not outline.page.root) else []


def agrees(role: str, answer: Answer, values: Sequence[str]) -> bool:
    """Whether the values say what the answer says, though they may be written otherwise."""
    if role in _DATES:
        return all(are_near(days_in(value), days_in(answer.texts[0])) for value in values)
    if role == "price":
        return {figures_of(value) for value in values} == {figures_of(answer.texts[0])}
    if role in ("author", "sku"):
        return all(any(folded(text) in folded(value) for text in answer.texts) for value in values)
    return set(map(folded, values)) == set(map(folded, answer.texts))


def read_role(outline: TextOutline, scope: Element, role: str) -> Answer | None:
    """What plays the role in the scope, if one thing clearly does."""
    if scope is not outline.page.root:
        return _in_row(outline, scope, role)
    if role not in outline.answers:
        outline.answers[role] = _on_page(outline, role)
    return outline.answers[role]


def _may_play(role: str, value: str, field_words: Collection[str]) -> bool:
    if role == "price":
        return bool(figures_of(value)) and _OCCASIONAL_WORDS.isdisjoint(field_words)
    if role in _DATES:
        return bool(days_in(value))
    return value.startswith("http") == (role in ("picture", "link"))


def _on_page(outline: TextOutline, role: str) -> Answer | None:
    match role:
        case "headline":
            return page_headline(outline)
        case "author":
            return page_authors(outline, _near_headline(outline, _TEXTS_AFTER))
        case "date" | "published" | "updated":
            return page_date(outline, _near_headline(outline, _TEXTS_AFTER), role)
        case "price":
            return page_price(outline, _near_headline(outline, _TEXTS_AFTER_TO_A_PRICE))
        case "picture":
            claimed = {absolute(outline.page, outline.page.root, text) for text in outline.claims.texts(role)}
            pictures = _pictures(outline, outline.page.root)
            return next((whole_answer(spot, certain=True) for spot in pictures if spot.text in claimed), None)
        case "link":
            return None
    return _as_claimed(outline, role)


def _in_row(outline: TextOutline, row: Element, role: str) -> Answer | None:
    match role:
        case "headline":
            return row_headline(outline, row)
        case "price":
            return price_within(outline, row)
        case "date" | "published":
            dated = [spot for spot in shown_spots(outline, *outline.span(row)) if days_in(spot.text)]
            return whole_answer(dated[0]) if len(dated) == 1 and len(dated[0].text) <= _LONGEST_LABEL else None
        case "picture":
            return next(map(whole_answer, _pictures(outline, row)), None)
        case "link":
            return _row_link(outline, row)
    return None


def _near_headline(outline: TextOutline, reach: int) -> list[Spot]:
    """The texts after the headline, and then those just before it."""
    if not (headline := read_role(outline, outline.page.root, "headline")):
        return []
    _, _, _, start, end = headline.spots[0]
    after = islice(shown_spots(outline, end, len(outline.texts)), reach)
    return [*after, *reversed(list(shown_spots(outline, start - _TEXTS_BEFORE, start)))]


def _as_claimed(outline: TextOutline, topic: str) -> Answer | None:
    """The text that shows what the page claims, alone or after a label."""
    for claim in outline.claims.texts(topic)[:1]:
        for spot in shown_spots(outline, 0, len(outline.texts)):
            label, found, rest = spot.text.rpartition(claim)
            is_alone = not rest and len(label) <= _LONGEST_LABEL and (not label or label.rstrip()[-1] in ":#.")
            if found and is_alone and not is_aside(outline.page, spot.element):
                return Answer([spot], [claim], certain=True)
    return None


def _pictures(outline: TextOutline, scope: Element) -> list[Spot]:
    """The pictures in the scope, less the drawings that serve as icons."""
    values = read_values(outline.page, list(islice(scope.iter("img"), _MOST_PICTURES)))
    images = [(node, text) for text, node in values if not isinstance(node, str) and not text.endswith(".svg")]
    return [outline.bare(image)._replace(text=text) for image, text in images]


def _row_link(outline: TextOutline, row: Element) -> Answer | None:
    """The row's only address, or else that of its title."""
    links = [link for link in row.iter("a") if not link.get("href", "#").startswith(("#", "javascript:"))]
    if len({link.get("href") for link in links}) > 1 and (title := row_headline(outline, row)):
        links = [link for link in links if link in outline.lineage(title.spots[0].element)]
    if len({link.get("href") for link in links}) != 1:
        return None
    address = absolute(outline.page, links[0], links[0].get("href", ""))
    return whole_answer(Spot(links[0], "@href", address, *outline.span(links[0])))
