"""Proposes fields with no labels: those of a page's main listing, or those that vary over similar pages."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from pagetrail.page.pictures import image_address
from pagetrail.page.prices import current_price, is_amount
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick
from pagetrail.records.typed.comparing import lone_price
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.names import SOME_CLASS, is_styling, names_of, words_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import is_quotable, names_someone
from pagetrail.templates.evidence.shapes import PROSE, kind_of, shape_of
from pagetrail.templates.learn.anchoring import is_named_by_markup, is_title
from pagetrail.templates.learn.rows import RowFinder, look_of

MOST_FIELDS = 12
_SAMPLED_ROWS = 20
_FURNITURE = frozenset({"nav", "footer", "aside", "select", "head"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5"})
_EMPTY_WORDS = frozenset({"item", "card", "value", "content", "text", "field", "data", "cell", "link", "info", "col"})


def suggest_picks(outline: TextOutline, similar: Sequence[PageTree] = ()) -> tuple[list[Pick], bool]:
    """The fields, and whether they are those of rows."""
    finder = RowFinder(outline)
    rows = max(finder.listings(), key=lambda rows: _worth(finder, rows), default=[])
    row_spots = _row_spots(finder, rows) if rows and _worth(finder, rows) else []
    listed = {index for row in rows for index in range(*outline.span(row))} if row_spots else set()
    page_spots = [spot for spot in _varying_spots(outline, similar) if spot.start not in listed]
    if row_spots and len(page_spots) < 3:
        return _named(outline, row_spots), True
    return _named(outline, page_spots), False


def _is_content(outline: TextOutline, element: Element) -> bool:
    return outline.shown(element) and not any(step.tag in _FURNITURE for step in outline.lineage(element))


def _worth(finder: RowFinder, rows: list[Element]) -> float:
    """Many rows, each with a few texts, are what a page is about."""
    outline = finder.outline
    texts = min(outline.size(row) for row in rows[1:3])
    if texts < 2 or not _is_content(outline, rows[0]) or finder.are_properties(rows):
        return 0
    return len(rows) * math.sqrt(min(texts, 8)) / (1 + max(texts - 25, 0))


def _row_spots(finder: RowFinder, rows: list[Element]) -> list[Spot]:
    outline, sample = finder.outline, rows[:_SAMPLED_ROWS]
    row, spots = max(sample, key=outline.size), []
    for spot in _whole_spots(outline, outline.span(row)):
        found = [finder.counterparts(row, spot.element, other) for other in sample]
        texts = [outline.whole(each[0]).text for each in found if each]
        if len(texts) >= len(sample) * 0.3 and len(set(texts)) > 1 and found[sample.index(row)][:1] == [spot.element]:
            spots.append(spot)
    if not any(is_amount(spot.text) for spot in spots):
        spots += _usual_price(outline, sample)
    pictures = [
        Spot(image, "", "", *outline.span(image))
        for image in islice(row.iter("img"), 1)
        if image_address(outline.page, image)
    ]
    return spots + pictures if spots else []


def _usual_price(outline: TextOutline, rows: list[Element]) -> list[Spot]:
    """The fullest row is often on sale, and its price is then built like few others."""
    found = (node for row in sorted(rows, key=outline.size) for node in current_price(outline.page, [row]))
    prices = [outline.whole(node) for node in found if not isinstance(node, str)]
    prices = [spot for spot in prices if is_amount(spot.text)]
    return prices[:1] if 2 * len(prices) >= len(rows) else []


def _varying_spots(outline: TextOutline, similar: Sequence[PageTree]) -> list[Spot]:
    """With no page to compare, the heading and the labelled values."""
    others = [_by_setting(TextOutline(page)) for page in similar]
    spots = []
    for setting, spot in _by_setting(outline).items():
        texts = [other[setting].text for other in others if setting in other]
        varies = 2 * len(texts) >= len(others) and any(text != spot.text for text in texts)
        is_named = spot.element.tag == "h1" or labels.label_of(outline, spot)[1]
        if (varies or (is_named and not others)) and not labels.is_marked_label(outline, spot.start):
            spots.append(spot)
    best = sorted(spots, key=lambda spot: name_for(outline, spot) == "text")[:MOST_FIELDS]
    return [spot for spot in spots if spot in best]


def _by_setting(outline: TextOutline) -> dict[tuple[object, ...], Spot]:
    """The first spot in each setting: its label, and the looks of what holds it."""
    found: dict[tuple[object, ...], Spot] = {}
    for spot in _whole_spots(outline, (0, len(outline.texts))):
        label, marked = labels.label_of(outline, spot)
        found.setdefault((label * marked, *map(look_of, islice(outline.lineage(spot.element), 4))), spot)
    return found


def _whole_spots(outline: TextOutline, span: tuple[int, int]) -> Iterator[Spot]:
    """Running text counts as one, with the links and stresses inside it."""
    end = 0
    for spot in outline.spots[slice(*span)]:
        if spot.start >= end and _is_content(outline, spot.element):
            is_running = spot.part and (spot.element.tag == "p" or _is_split_price(outline, spot.element))
            whole = outline.whole(spot.element) if is_running else spot
            if not whole.part:
                end = whole.end
                yield whole


def _is_split_price(outline: TextOutline, element: Element) -> bool:
    """Its symbol or its cents have an element of their own."""
    return outline.size(element) <= 3 and kind_of(shape_of(outline.whole(element).text)) == "money"


def _named(outline: TextOutline, spots: Iterable[Spot]) -> list[Pick]:
    picks: dict[str, Pick] = {}
    for spot in islice(spots, MOST_FIELDS):
        wanted = name_for(outline, spot)
        name = next(name for n in count(1) if (name := wanted if n == 1 else f"{wanted} {n}") not in picks)
        picks[name] = Pick(name, [outline.page.numbers[spot.element]])
    return list(picks.values())


def name_for(outline: TextOutline, spot: Spot) -> str:
    lineage = list(islice(outline.lineage(spot.element), 2))
    label, marked = labels.label_of(outline, spot)
    if spot.element.tag == "img":
        return "image"
    if marked and is_title(outline, spot.element) and not labels.column_of(spot.element):
        marked = is_named_by_markup(outline, spot.start - 1)
    if (
        marked
        and is_quotable(outline, label, is_label=True)
        and (words := [word for word in words_of(label) if word.isalpha()])
    ):
        return " ".join(words[:4])
    if any(step.tag in _HEADINGS for step in lineage):
        return "name"
    holds_nothing_else = outline.size(lineage[-1]) == outline.size(spot.element)
    for step in lineage[: 2 if holds_nothing_else else 1]:
        for name in (name for name in names_of(step) if name != SOME_CLASS and not is_styling(name)):
            words = [word for word in words_of(name.rpartition("=")[2]) if word.isalpha()]
            if words and words[-1] not in _EMPTY_WORDS and len(words[-1]) > 2 and not names_someone(outline, name):
                return words[-1]
    before = spot.start - 1
    if before >= 0 and outline.owners[before].tag in _HEADINGS - {"h1"} and outline.texts[before].isalpha():
        heading = outline.texts[before]
        if is_quotable(outline, heading, is_label=False):
            return heading.casefold()
    shape = shape_of(spot.text)
    by_tag = {"time": "date", "a": "name", "address": "address"}.get(str(spot.element.tag))
    kind = "money" if lone_price(spot.text) else kind_of(shape)
    by_kind = {"money": "price", "number": "number", "address": "link"}.get(kind)
    return by_tag or by_kind or ("description" if shape == PROSE else "text")
