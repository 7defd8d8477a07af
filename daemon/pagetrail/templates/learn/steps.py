"""Pieces of XPath, each with a cost: the likelier it is to fail on another page, the higher."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.labels import is_wording
from pagetrail.templates.evidence.names import SOME_CLASS, is_state, is_styling, is_telling, names_of, resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import is_quotable, names_someone

POSITION = 2.5
_NAME_COSTS = {"@": 0.6, "#": 1.2, ".": 1.5}
_TELLING_TAGS = {"h1": 1.6, "main": 2.0, "title": 3.0, "article": 3.0, "time": 3.0, "address": 3.0, "h2": 4.0}
_DESCRIBING_ATTRIBUTES = ("name", "label", "data-label", "aria-label", "rel", "role")
_LINK_KIND = re.compile(r"(mailto:|tel:)|(?:https?://[^/]+)?(/[A-Za-z_-]{2,20}[/?.])")
_XML_SPACE = re.compile(r"[ \t\r\n]+")
_WHOLE_CLASS = re.compile(r"@class='([\w-]+)'(?=][^\[]*$)")
# Classes that one product or post has and the next lacks.
_PASSING = re.compile(
    r"\.((in|out-?of)-?stock|onbackorder|sold-?out|(un)?available|(on-?)?sale|featured|new|sticky|purchasable|taxable"
    r"|virtual|downloadable|sold-individually|(product[_-](cat|tag|brand|type)|shipping|status|format|category|tag)-.+"
    r"|.+--(on-sale|sold-out|featured|new|active|available))"
)
_PASSING_CLASS = 6
_LONGEST_CHAIN = 5
_VAGUE_TAGS = ("span", "div", "p")
_VAGUE = 0.7
_UTILITY_CLASSES, _GENERATED_CLASSES, _LONGEST_CLASSES = 4.2, 8.0, 120
ONE_CLASS = "contains(concat(' ', @class, ' '), ' {} ')"


class CostedPath(NamedTuple):
    cost: float
    xpath: str

    def then(self, rest: CostedPath) -> CostedPath:
        return CostedPath(self.cost + rest.cost, self.xpath + rest.xpath)


def literal(text: str) -> str:
    if "'" not in text:
        return f"'{text}'"
    return f'"{text}"' if '"' not in text else "concat('" + "', \"'\", '".join(text.split("'")) + "')"


def starts_with(text: str, raw: str) -> str:
    """A test that a node's text starts with the words. XPath does not count no-break spaces as spaces."""
    if _XML_SPACE.sub(" ", raw).lstrip(" ").startswith(text):
        return f"starts-with(normalize-space(), {literal(text)})"
    spaced = "normalize-space(translate(., '\xa0', ' '))"
    return f"starts-with({spaced}, {literal(text)})"


def reads(text: str, raw: str) -> str:
    """A test that a node holds the text, where `raw` is all that this one holds."""
    if raw == text:
        return f".={literal(text)}"
    return f"normalize-space()={literal(text)}" if raw.strip(" \t\r\n") == text else starts_with(text, raw)


def resembles(text: str, raw: str, *, whole: bool) -> str:
    """Like `reads` or `starts_with`, for a text that may not be quoted. It tests two letters and the length."""
    subject = (
        "." if raw == text else "normalize-space(translate(., '\xa0', ' '))" if "\xa0" in raw else "normalize-space()"
    )
    length = "" if whole and " ".join(raw.split()) == text else ",1"
    last = max(len(text.rstrip(" :：")), 2)
    ending = text[last - 1 :] if not length else text[last - 1 : last]
    return f"starts-with({subject},{literal(text[0])}) and substring({subject},{last}{length})={literal(ending)}"


def named_steps(outline: TextOutline, element: Element, field: str) -> list[CostedPath]:
    """Steps that know the element by what it is called. A name like the field's costs less."""
    tag, steps = str(element.tag), []

    def add(cost: float, name: str, test: str) -> None:
        if not names_someone(outline, name):
            steps.append(CostedPath(max(cost - 2 * resemblance(name, field), 0.2), f"{tag}[{test}]"))

    classes = element.get("class", "")
    names = names_of(element)
    passing = {name for name in names[1:] if _PASSING.fullmatch(name) and resemblance(name, field) < 1}
    passing.update(name for name in names[:1] if names[1:] and not field and _PASSING.fullmatch(name))
    for name in sorted(names, key=passing.__contains__)[:4]:
        cost, word = _NAME_COSTS[name[0]] + 3 * is_styling(name) + _PASSING_CLASS * (name in passing), name[1:]
        if name[0] == "@":
            attribute, value = word.split("=")
            add(cost, value, f"@{attribute}='{value}'")
        elif name[0] == "#":
            add(cost, word, f"@id='{word}'")
        elif classes == word:
            add(cost, word, f"@class='{word}'")
        elif name != SOME_CLASS:
            add(cost + 0.1, word, f"contains(@class, '{word}')")
            add(cost + 0.6, word, ONE_CLASS.format(word))
    for attribute in _DESCRIBING_ATTRIBUTES:
        if is_wording(value := element.get(attribute, "")) and is_quotable(outline, value, is_label=True, field=field):
            add(2.5, value, f"@{attribute}={literal(value)}")
    if tag == "a" and (link := _LINK_KIND.match(element.get("href", ""))):
        add(2.0 if link[1] else 4.0, link[1] or link[2], f"contains(@href, '{link[1] or link[2]}')")
    if tag in _TELLING_TAGS or "-" in tag:
        steps.append(CostedPath(_TELLING_TAGS.get(tag, 2.0), tag))
    return sorted(steps)


def dressed_steps(outline: TextOutline, element: Element) -> Iterator[CostedPath]:
    """A step that knows the element by all of its classes, where none of them says what it is.

    When the site is rebuilt it finds nothing, which is better than what a position finds beside a new badge.
    """
    classes, names = element.get("class", ""), names_of(element)
    if not classes.strip() or any(map(is_telling, names)) or names_someone(outline, classes):
        return
    if len(classes) <= _LONGEST_CLASSES and not any(map(is_state, classes.split())):
        cost = _GENERATED_CLASSES if SOME_CLASS in names else _UTILITY_CLASSES
        yield CostedPath(cost, f"{element.tag!s}[@class={literal(classes)}]")


def with_other_classes(xpath: str) -> str:
    """Lets the path's last named element have more classes, as a card or its price gains one in a sale."""
    return _WHOLE_CLASS.sub(lambda found: ONE_CLASS.format(found[1]), xpath)


def placed_step(element: Element) -> CostedPath:
    """The element's tag, and its position if it has namesakes beside it."""
    before = sum(1 for _ in element.itersiblings(str(element.tag), preceding=True))
    if before or next(element.itersiblings(str(element.tag)), None) is not None:
        return CostedPath(POSITION + 0.2 * min(before, 5), f"/{element.tag!s}[{before + 1}]")
    return CostedPath(0, f"/{element.tag!s}")


def descents(outline: TextOutline, way: list[Element], field: str) -> Iterator[CostedPath]:
    """Paths from an anchor down along the way."""
    if not way:
        yield CostedPath(0, "")
        return
    last, depth = way[-1], len(way)
    axis = "/" if depth == 1 else "//"
    for step in named_steps(outline, last, field)[:3]:
        yield CostedPath(0.2 + step.cost / 4, axis + step.xpath)
    for step in dressed_steps(outline, last):
        yield CostedPath(0.2 + step.cost / 4, axis + step.xpath)
    # A badge that some other page has is as much a `span`.
    is_vague = last.tag in _VAGUE_TAGS and bool(last.get("class"))
    yield CostedPath(0.8 + 0.15 * depth + (_VAGUE if is_vague else 0), f"{axis}{last.tag!s}")
    if depth > 2:
        yield CostedPath(1.2 + 0.15 * depth, f"//{way[-2].tag!s}/{last.tag!s}")
    if depth > _LONGEST_CHAIN * 2:
        return
    plain = [CostedPath(0, f"/{element.tag!s}") for element in way]
    placed = [placed_step(element) for element in way]
    chains = [placed, plain] if depth <= _LONGEST_CHAIN else [placed]
    # Without one of its positions, a path finds the value's fellows in a list.
    chains += [[*placed[:n], plain[n], *placed[n + 1 :]] for n in range(max(depth - 3, 0), depth) if placed[n].cost]
    if placed[-1].cost and next(last.itersiblings(str(last.tag)), None) is None:
        chains.append([*placed[:-1], CostedPath(POSITION + 0.5, f"/{last.tag!s}[last()]")])
    for chain in chains:
        yield CostedPath(0.6 + 0.35 * depth + sum(step.cost for step in chain), "".join(step.xpath for step in chain))


def own_texts(element: Element) -> list[str | None]:
    """The text before each child, and after the last."""
    return [element.text, *(child.tail for child in element)]


def text_place(spot: Spot) -> int:
    """Which of `own_texts` a text spot is."""
    filled = [place for place, text in enumerate(own_texts(spot.element)) if text and not text.isspace()]
    return filled[int(spot.part[len("text()[") : -1]) - 1]


def endings(spot: Spot) -> Iterator[CostedPath]:
    """Paths from the spot's element to its part."""
    if not spot.part.startswith("text"):
        yield CostedPath(0, f"/{spot.part}" if spot.part else "")
        if not spot.part and spot.end == spot.start + 1:
            yield CostedPath(0.7, "/text()")
            yield CostedPath(2.0, "/text()[1]")
        return
    texts, place = own_texts(spot.element), text_place(spot)
    yield CostedPath(0.2, "/text()")
    yield CostedPath(1.5 if place else 1.0, f"/text()[{sum(map(bool, texts[: place + 1]))}]")
    yield CostedPath(1.7, "/" + spot.part.replace("[", "[normalize-space()]["))
    if not any(texts[place + 1 :]):
        yield CostedPath(1.4, "/text()[last()]")
