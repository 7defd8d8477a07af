"""Finds the current price of a page's product or of a row."""

import re
from collections.abc import Iterator
from itertools import islice

from pagetrail.page.asides import is_aside
from pagetrail.page.prices import amount_in, current_price, is_price_box
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import Answer
from pagetrail.templates.evidence.roles.other_amounts import is_other_amount

# An amount may be spread over a few elements, and have its label in another.
_LEVELS, _MOST_PIECES = 3, 4
_MOST_TEXTS_AROUND = 20


def figures_of(text: str) -> str:
    """The same for one amount however it is written."""
    return re.sub(r"\D", "", text).strip("0")


def page_price(outline: TextOutline, near: list[Spot]) -> Answer | None:
    """The claimed price where it is shown `near` the headline, or else the only one there that is called a price."""
    prices = [price for price in _prices_at(outline, near) if not is_aside(outline.page, price.spots[0].element)]
    claimed = set(map(figures_of, outline.claims.texts("price")))
    if price := next((each for each in prices if figures_of(each.texts[0]) in claimed), None):
        return price._replace(certain=True)
    prices = [each for each in prices if not is_other_amount(outline, each.spots[0])]
    named = [each for each in prices if any(map(is_price_box, islice(outline.lineage(each.spots[0].element), 2)))]
    prices = named or prices
    return prices[0] if len({figures_of(price.texts[0]) for price in prices}) == 1 else None


def price_within(outline: TextOutline, box: Element) -> Answer | None:
    """The one current price in a row, or in any small part of a page."""
    for text, node in read_values(outline.page, list(current_price(outline.page, [box]))):
        if (amount := amount_in(text)) and (element := holder(node)) is not None:
            own = outline.spots[slice(*outline.span(element))] if isinstance(node, str) else []
            return Answer([next((spot for spot in own if spot.text == text), outline.whole(element))], [amount])
    return None


def price_beside(outline: TextOutline, former: Element, scope: Element, levels: int) -> Answer | None:
    """The current price that stands with a former one, in an element at most so many levels around it."""
    for box in islice(outline.lineage(former), 1, levels + 1):
        if outline.size(box) > _MOST_TEXTS_AROUND:
            break
        if (price := price_within(outline, box)) or box is scope:
            return price
    return None


def _prices_at(outline: TextOutline, spots: list[Spot]) -> Iterator[Answer]:
    """The current price in the widest small element around each figure."""
    for spot in spots:
        if any(map(str.isdigit, spot.text)):
            boxes = [
                each for each in islice(outline.lineage(spot.element), _LEVELS) if outline.size(each) <= _MOST_PIECES
            ]
            yield from islice(filter(None, (price_within(outline, box) for box in reversed(boxes))), 1)
