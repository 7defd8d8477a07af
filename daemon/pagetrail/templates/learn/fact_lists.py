"""Knows a value in a list of unlabelled facts, such as a car's year, mileage and gearbox, where any may be missing."""

import re
from collections.abc import Iterator
from itertools import islice

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.labels import LONGEST_LABEL
from pagetrail.templates.evidence.names import is_telling, names_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.shapes import kind_of, shape_of
from pagetrail.templates.learn.steps import POSITION, CostedPath, literal, placed_step

# For a bare position in such a list. It is dearer than finding nothing in every other row.
SHIFTING = 7
_LEVELS, _MOST_FACTS = 3, 12
_LISTED_TAGS = ("li", "span")
_UNIT = re.compile(r"[\d.,\s]*\d(\s?[^\W\d_]{1,12}\b)")
_CURRENCY = re.compile(r"[^\w\s.,:/+~–-]")
_BY_UNIT, _BY_COUNT = 1.0, POSITION + 1.2


def fact_at(outline: TextOutline, scope: Element, spot: Spot) -> Element | None:
    """The element that holds just the value, if nothing but its place tells it from those beside it."""
    for step in islice(outline.lineage(spot.element), _LEVELS):
        if step is scope or spot.is_attribute or not spot.size or outline.span(step) != (spot.start, spot.end):
            break
        facts = _facts(step)
        if 1 < len(facts) <= _MOST_FACTS and step.tag not in ("td", "th", "tr", "dd"):
            return step if sum(each.get("class") == step.get("class") for each in facts) > 1 else None
        if any(map(is_telling, names_of(step))):
            break
    return None


def may_shift(outline: TextOutline, fact: Element) -> bool:
    """Links are a menu or a trail, and paragraphs have their places."""
    texts = (outline.whole(each).text for each in _facts(fact))
    is_linked = any(next(each.iter("a"), None) is not None for each in _facts(fact))
    return fact.tag in _LISTED_TAGS and not is_linked and all(len(text) <= LONGEST_LABEL for text in texts)


def fact_steps(outline: TextOutline, fact: Element) -> Iterator[CostedPath]:
    """From its parent: by its unit or shape, or else by its place in a list that is as long as this one."""
    tag, text = str(fact.tag), outline.whole(fact).text
    if may_shift(outline, fact):
        yield from (CostedPath(_BY_UNIT, f"/{tag}[{test}]") for test in _shape_tests(text))
    yield CostedPath(_BY_COUNT, f"[count({tag})={len(_facts(fact))}]{placed_step(fact).xpath}")


def _facts(fact: Element) -> list[Element]:
    parent = fact.getparent()
    return [] if parent is None else list(islice(parent.iterchildren(str(fact.tag)), _MOST_FACTS + 1))


def _shape_tests(text: str) -> Iterator[str]:
    if kind_of(shape_of(text)) == "money" and (symbol := _CURRENCY.search(text)):
        yield f"contains(., {literal(symbol[0])})"
    elif unit := _UNIT.match(text):
        word = unit[1].strip()
        stem = word.removesuffix("s") if len(word) > 3 else word
        # The unit follows a figure, since a short one such as `L` is in many words.
        figures = "translate(., '012345678\xa0 ', '999999999')"
        yield f"contains(., {literal(stem)})" if len(stem) > 3 else f"contains({figures}, {literal('9' + stem)})"
    elif len(text) == 4 and text.isdecimal():
        yield "string-length(normalize-space())=4 and number()>0"
