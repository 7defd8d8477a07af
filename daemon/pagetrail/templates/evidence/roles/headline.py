"""Finds what a page or a row is called."""

import re
from collections.abc import Callable
from itertools import islice

from pagetrail.page.asides import is_aside
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.names import overlap
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import (
    Answer,
    folded,
    names_the_site,
    naming_words,
    shown_spots,
    whole_answer,
)
from pagetrail.templates.evidence.shapes import kind_of, shape_of

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TITLE_BREAK = re.compile(r"\s[-–—|·•»:]+\s|\s?\|\s?")
_MOST_HEADINGS = 60
_LONGEST = 250
# The share of its words that a heading must have in common with a title to be a wording of it.
_AKIN, _SAME = 0.3, 0.9
_LEVELS = 3
_MOST_REPEATS = 2


def page_headline(outline: TextOutline) -> Answer | None:
    """The main heading, unless that is the site's name or another text is plainly the page's title."""
    titles = _titles(outline)

    def likeness(spot: Spot) -> float:
        return max((overlap(frozenset(folded(spot.text).split()), title) for title in titles), default=0)

    def is_possible(spot: Spot) -> bool:
        return 0 < len(spot.text) <= _LONGEST and not names_the_site(outline, spot.text)

    elements = islice(outline.page.root.iter("h1"), _MOST_HEADINGS)
    headings = [outline.whole(each) for each in elements if outline.shown(each) and not _is_logo(outline, each)]
    headings = list(filter(is_possible, headings))
    # A heading may hold a section's name or a date too.
    pieces = (piece for each in headings for piece in shown_spots(outline, each.start, each.end) if not piece.part)
    best = max([*headings, *(piece for piece in pieces if likeness(piece) == 1)], key=likeness, default=None)
    if best and likeness(best) >= _AKIN:
        return whole_answer(best, certain=True)
    lesser = map(outline.whole, islice(outline.page.root.iter("h2", "h3"), _MOST_HEADINGS))
    texts = (*lesser, *shown_spots(outline, 0, len(outline.texts)))
    titled = [spot for spot in texts if is_possible(spot) and likeness(spot) >= _SAME]
    titled = [spot for spot in titled if _stands_out(outline, spot) and not is_aside(outline.page, spot.element)]
    if titled and (not best or len(titled[0].text) > len(best.text)):
        return whole_answer(titled[0], certain=True)
    return whole_answer(best) if best and len({spot.text for spot in headings}) == 1 else None


def row_headline(outline: TextOutline, row: Element) -> Answer | None:
    """The one text that is left as the signs of a title are tried in turn."""
    spots = [
        spot
        for spot in shown_spots(outline, *outline.span(row))
        if kind_of(shape_of(spot.text)) in ("words", "mixed") and outline.counts[spot.text] <= _MOST_REPEATS
    ]
    captions = {folded(image.get("alt", "")) for image in row.iter("img")}

    def holders(spot: Spot) -> list[Element]:
        return outline.way(row, spot.element)

    signs: list[Callable[[Spot], bool]] = [
        lambda spot: folded(spot.text) in captions,
        lambda spot: any(each.tag in _HEADINGS for each in holders(spot)),
        lambda spot: bool({"title", "name", "headline"} & naming_words(outline, spot.element, 1)),
        lambda spot: any(each.tag == "a" for each in holders(spot)),
        lambda spot: _stands_out(outline, spot),
    ]
    for sign in signs:
        spots = list(filter(sign, spots)) or spots
    if len({spot.text for spot in spots}) > 1 and (element := spots[0].element).tag in (*_HEADINGS, "a"):
        # A title may be in pieces, as when a search marks a word in it.
        whole = outline.whole(element)
        return whole_answer(whole) if spots[0].part and spots[-1].end <= whole.end else None
    return whole_answer(spots[0]) if len({spot.text for spot in spots}) == 1 else None


def _titles(outline: TextOutline) -> list[frozenset[str]]:
    """The words of each title that the page gives itself, whole and in its longest part that is not the site's name."""
    titles = []
    for title in (*outline.claims.texts("headline"), outline.page.title):
        parts = [part for part in _TITLE_BREAK.split(title) if not names_the_site(outline, part)]
        titles += [" ".join(parts), max(parts, key=len, default="")]
    return [words for title in titles if (words := frozenset(folded(title).split()))]


def _is_logo(outline: TextOutline, heading: Element) -> bool:
    links = (*heading.iter("a"), *islice(heading.iterancestors("a"), 1))
    leads_home = any(re.fullmatch(r"/|https?://[^/]+/?", link.get("href", "")) for link in links)
    return leads_home or "logo" in naming_words(outline, heading, 2)


def _stands_out(outline: TextOutline, spot: Spot) -> bool:
    """Whether the text is a heading by its tag, its name or its font."""
    page = outline.page
    style = page.style(page.numbers.get(spot.element, 0))
    return (
        any(each.tag in _HEADINGS for each in islice(outline.lineage(spot.element), _LEVELS))
        or bool({"title", "headline", "heading"} & naming_words(outline, spot.element, 2))
        or style.font_size > page.style(0).font_size
        or style.font_weight > page.style(0).font_weight
    )
