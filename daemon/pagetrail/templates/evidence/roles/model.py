"""What the readers of roles have in common."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.claims import Claim
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.outline import Spot, TextOutline

# These hold a whole page or article, and their classes tell what it has rather than what it is.
_WHOLE_TAGS = frozenset({"main", "body", "html"})


class Answer(NamedTuple):
    """The texts that play a role, and the spots that hold them. It is `certain` if the page's own data says so too."""

    spots: list[Spot]
    texts: list[str]
    certain: bool = False


def whole_answer(spot: Spot, *, certain: bool = False) -> Answer:
    return Answer([spot], [spot.text], certain)


def claimed_answer(outline: TextOutline, claims: Iterable[Claim]) -> Answer | None:
    """The first of these claims that a meta tag makes, or else the first of all, for what the page does not show."""
    claim = min(claims, key=lambda claim: claim.meta is None, default=None)
    if claim is None:
        return None
    holder = outline.page.root if claim.meta is None else claim.meta
    return whole_answer(Spot(holder, "@content", claim.text, 0, 0))


def folded(text: str) -> str:
    """The text's words alone, in lower case."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def names_the_site(outline: TextOutline, text: str) -> bool:
    names = {folded(name).replace(" ", "") for name in outline.claims.site_names}
    return folded(text).replace(" ", "") in names


def shown_spots(outline: TextOutline, start: int, end: int) -> Iterator[Spot]:
    spots = outline.spots[max(start, 0) : end]
    return (spot for spot in spots if spot.element.tag != "title" and outline.shown(spot.element))


def naming_words(outline: TextOutline, element: Element, levels: int) -> set[str]:
    """The words in the names of the element and of those around it."""
    holders = islice(outline.lineage(element), levels)
    return {word for each in holders if each.tag not in _WHOLE_TAGS for word in _own_words(each)}


def _own_words(element: Element) -> tuple[str, ...]:
    return words_of(" ".join(element.get(name, "") for name in ("class", "id", "itemprop", "rel", "data-testid")))
