"""Tells the current price from former ones, savings and the prices of other things."""

import re
from collections.abc import Iterator
from itertools import islice

import regex
lazy from babel.numbers import is_currency

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.former import FORMER_WORDS, is_former
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.roles.model import Answer, is_aside, naming_words, shown_spots

_CURRENCY = r"(?:\p{Lu}{0,3}\p{Sc}|(?<!\p{L})(?:[A-Z]{3}|Rs|[Kk][rn]|zł|Kč|Ft|lei|руб|грн|円|원|元|ر\.س)\.?)"
_NUMBER = r"\d+(?:[.,' ]\d{3})*(?:[., ]\d\d?(?!\d)|[.,][-–])?"
_AMOUNT = regex.compile(rf"{_CURRENCY} ?{_NUMBER}|{_NUMBER} ?{_CURRENCY}(?!\p{{L}})")
_LEAD = re.compile(r"((now|only|from|sale|our|current|special|price)\W*)*", re.IGNORECASE)
_OTHER_WORDS = frozenset(["save", "saving", "savings", "off", "shipping", "delivery", "postage", "unit", "deposit"])
_MOST_PIECES = 4
_MOST_TEXTS_AROUND = 20
_LONGEST_LABEL = 20


def figures_of(text: str) -> str:
    """The same for one amount however it is written."""
    return re.sub(r"\D", "", text).strip("0")


def page_price(outline: TextOutline, near: list[Spot]) -> Answer | None:
    """The claimed price where it is shown `near` the headline, or else the only one there that is called a price."""
    prices = [price for price in _current_prices(outline, near) if not is_aside(outline, price.spots[0].element)]
    claimed = set(map(figures_of, outline.claims.texts("price")))
    if price := next((each for each in prices if figures_of(each.texts[0]) in claimed), None):
        return price._replace(certain=True)
    return _only([each for each in prices if "price" in naming_words(outline, each.spots[0].element, 2)] or prices)


def price_within(outline: TextOutline, scope: Element) -> Answer | None:
    """The one current price in a row, or in any small part of a page."""
    return _only(list(_current_prices(outline, list(shown_spots(outline, *outline.span(scope))))))


def price_beside(outline: TextOutline, former: Element, scope: Element, levels: int) -> Answer | None:
    """The current price that stands with a former one, in an element at most so many levels around it."""
    for holder in islice(outline.lineage(former), 1, levels + 1):
        if outline.size(holder) > _MOST_TEXTS_AROUND:
            break
        if (price := price_within(outline, holder)) or holder is scope:
            return price
    return None


def _only(prices: list[Answer]) -> Answer | None:
    return prices[0] if len({figures_of(price.texts[0]) for price in prices}) == 1 else None


def _current_prices(outline: TextOutline, spots: list[Spot]) -> Iterator[Answer]:
    for text in spots:
        if not any(map(str.isdigit, text.text)):
            continue
        for spot in _widening(outline, text):
            amount = _AMOUNT.search(spot.text)
            if amount and amount.end() == len(spot.text.rstrip("*")) and _LEAD.fullmatch(spot.text[: amount.start()]):
                if _is_current(outline, spot) and _has_real_currency(amount[0]):
                    yield Answer([spot], [amount[0]])
                break


def _has_real_currency(amount: str) -> bool:
    """Three capitals may be any abbreviation."""
    return all(map(is_currency, re.findall("[A-Z]{3}", amount)))


def _widening(outline: TextOutline, spot: Spot) -> list[Spot]:
    """The small elements around a text, widest first, since the currency and the cents may have their own."""
    holders = [each for each in islice(outline.lineage(spot.element), 3) if 1 < outline.size(each) <= _MOST_PIECES]
    return [*map(outline.whole, reversed(holders)), spot]


def _is_current(outline: TextOutline, spot: Spot) -> bool:
    before = outline.texts[spot.start - 1] if spot.start else ""
    is_label = len(before) <= _LONGEST_LABEL and not any(map(str.isdigit, before))
    label = set(words_of(before)) if is_label else set()
    if FORMER_WORDS & label or (_OTHER_WORDS & label and "free" not in label):
        return False
    holders = {spot.element, *outline.owners[spot.start : spot.end]}
    is_gone = any(is_former(outline.page, each) for each in holders)
    return not is_gone and _OTHER_WORDS.isdisjoint(naming_words(outline, spot.element, 1))
