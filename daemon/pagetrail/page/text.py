"""An element's text as a reader sees it."""

import re
from collections.abc import Mapping

from pagetrail.page.tree import Element, PageTree

# Code, what stands in where a browser cannot run it or play it, and the readings that are set above words.
UNREAD_TAGS = frozenset({"script", "style", "noscript", "template", "video", "audio", "canvas", "rt", "rp"})
# An icon font draws a word such as `bookmark_border` as a picture.
_ICON_CLASS = re.compile(r"\bmaterial-(icons|symbols)|\bgoogle-symbols\b")
_ICON_TAGS = ("mat-icon", "md-icon")
_LIGATURE = re.compile(r"\s*[a-z0-9_]+\s*")
# How the displays begin whose elements run on in the line around them.
FLOWING_DISPLAYS = ("inline", "contents", "ruby")
# The soft hyphen, the zero-width space and the two word joiners only say where a line may break.
_BREAK_HINTS = re.compile(r"[\u00ad\u200b\u2060\ufeff]")
# Joiners spell words in Persian and the scripts of India, and build emoji. All those come after Armenian in Unicode.
_IDLE_JOINERS = re.compile(r"(?<![^\x00-\u058f])[\u200c\u200d]+(?![^\x00-\u058f])")


def without_invisibles(text: str) -> str:
    """The text less the characters that change nothing of what a person reads."""
    return text if text.isascii() else _IDLE_JOINERS.sub("", _BREAK_HINTS.sub("", text))


def collapse(text: str) -> str:
    """The text as a person reads it: with single spaces, and no invisible characters."""
    return single_spaced(without_invisibles(text))


def single_spaced(text: str) -> str:
    """One space for each run of white space, and none at the ends. A selector must quote a text in this form."""
    return " ".join(text.split())


def is_unread(element: Element) -> bool:
    """Whether a reader takes nothing in the element for text, though it may be drawn."""
    return element.tag in UNREAD_TAGS or is_icon(element)


def is_icon(element: Element) -> bool:
    if not (text := element.text) or not _LIGATURE.fullmatch(text):
        return False
    parent = element.getparent()
    wrappers = [element] if parent is None or len(parent) > 1 else [element, parent]
    return any(each.tag in _ICON_TAGS or _ICON_CLASS.search(each.get("class", "")) for each in wrappers)


def visible_text(page: PageTree, element: Element, instead: Mapping[Element, str] = frozendict()) -> str:
    """The text in an element, without its hidden parts and with a space between boxes.

    An element that is itself hidden, such as a closed tab's panel, gives all its text: it was asked for.
    `instead` has texts that stand for some of its parts.
    """
    if not len(element) and not page.inner_roots:
        return collapse(element.text or "")
    numbers, style_of = page.numbers, page.style
    with_hidden = element in numbers and not style_of(numbers[element]).shown
    pieces: list[str] = []
    pending: list[Element | str] = [element]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        if node is not element and is_unread(node):
            continue
        # A shadow root's wrapper has no number, and is as visible as its host.
        style = style_of(numbers[node]) if node in numbers else None
        shown = with_hidden or style is None or style.shown
        is_box = shown and style is not None and not style.display.startswith(FLOWING_DISPLAYS)
        if is_box or node.tag == "br":
            pieces.append(" ")
            pending.append(" ")
        if node in instead:
            pieces.append(instead[node] if shown else "")
            continue
        content = drawn_content(page, node) if page.inner_roots else _content(node)
        # A child of a hidden element may be shown all the same.
        pending.extend(reversed(content if shown else [part for part in content if not isinstance(part, str)]))
    return collapse("".join(pieces))


def drawn_content(page: PageTree, element: Element) -> list[Element | str]:
    """What is drawn in an element: a host shows its shadow root or frame, and a slot what its host gives it."""
    if element in page.hosted:
        return [page.hosted[element]]
    if element.tag == "slot" and (host := page.host_of(element)) is not None:
        assigned = [part for part in _content(host) if _is_assigned(page, part, element)]
        if any(not isinstance(part, str) or part.strip() for part in assigned):
            return assigned
    return _content(element)


def _content(element: Element) -> list[Element | str]:
    parts: list[Element | str] = [element.text or ""]
    for child in element:
        parts += (child, child.tail or "")
    return parts


def _is_assigned(page: PageTree, part: Element | str, slot: Element) -> bool:
    if isinstance(part, str):
        return not slot.get("name")
    return page.parents[page.numbers[part]] == page.numbers[slot]
