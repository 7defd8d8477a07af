"""Works out how each element is drawn, and notes it as the extension's capture/layout.js would."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from pagetrail.page.markup import values
from pagetrail.page.markup.cascade import Cascade
from pagetrail.page.markup.defaults import BY_TAG, UNDRAWN
from pagetrail.page.markup.document import Document
from pagetrail.page.markup.media import ROOT_FONT_SIZE
from pagetrail.page.text import drawn_content
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.messages import MAX_URL_LENGTH, Style

# Inline elements that have a box of their own.
BOXED_TAGS = {
    "img", "svg", "video", "canvas", "iframe", "embed", "object", "audio", "input", "select", "textarea", "button",
}  # fmt: skip
_CONTROL_TAGS = {"input", "select", "textarea", "button"}
_EMPHASIS_TAGS = {"b", "strong", "font", "big"}
_PHRASE_TAGS = {
    "a", "abbr", "b", "bdi", "big", "cite", "code", "data", "em", "font", "i", "kbd", "label", "mark", "q", "s",
    "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var",
}  # fmt: skip
_AS_BLOCK = {"inline-flex": "flex", "inline-grid": "grid", "inline-table": "table", "-webkit-inline-box": "-webkit-box"}
_POSITIONS = ("relative", "absolute", "fixed", "sticky")
# Text for screen readers alone is put at least this far outside the window.
_FAR_OUTSIDE = -900
_CENTS = re.compile(r"\s*\d\d\s*")
_RAISED_ALIGNMENTS = ("super", "top", "text-top")
_NOT_RENDERED = "display:none!important;"


class Font(NamedTuple):
    size: float = ROOT_FONT_SIZE
    weight: int = values.NORMAL_WEIGHT


class Inherited(NamedTuple):
    """What an element passes to its children. In running text the capture notes the line's font, not the true one."""

    font: Font = Font()
    noted_font: Font = Font()
    root_font_size: float = ROOT_FONT_SIZE
    display: str = "block"
    is_visible: bool = True
    is_inline: bool = False
    makes_blocks: bool = True
    draws_children: bool = True


@dataclass(eq=False, slots=True)
class Look:
    """How an element is drawn. Elements that are declared alike and inherit alike share one.

    Nothing in an element shows if it passes nothing on.
    """

    style: Style
    passes_on: Inherited | None = None
    declared: dict[str, str] = field(default_factory=dict)
    is_measured: bool = False


def _concealed(display: str) -> Look:
    return Look(Style(False, display, "static", ROOT_FONT_SIZE, values.NORMAL_WEIGHT))


_CONCEALED_PHRASE, _CONCEALED_BOX = _concealed("inline"), _concealed("block")
_PAGE = Inherited()


def looks_of(page: PageTree, documents: list[Document]) -> list[Look]:
    """The look of each element. `documents` are the page's, in the order of their numbers."""
    elements, parents = page.elements, page.parents
    declarations = _declarations(page, documents)
    frame_roots = {page.numbers[root] for root in page.inner_roots if root in page.numbers}
    looks = [_CONCEALED_BOX] * len(page)
    # Whether words have come yet in each element, so that what follows in it is in running text.
    has_words = [False] * len(page)
    known: dict[tuple[Inherited, str, str, bool], Look] = {}
    for number in page.drawing_order:
        element, parent = elements[number], parents[number]
        tag = str(element.tag)
        around = looks[parent].passes_on if number else _PAGE
        if around is not None and number in frame_roots:
            around = _PAGE if around.is_visible else None
        if around is None:
            looks[number] = _CONCEALED_PHRASE if tag in _PHRASE_TAGS else _CONCEALED_BOX
            continue
        in_text = has_words[parent]
        key = around, tag, declarations[number], in_text
        look = known.get(key) or known.setdefault(key, _look(*key))
        if tag == "svg" and next(element.iter("text", "foreignObject"), None) is None:
            look = Look(look.style, None, look.declared, look.is_measured)
        if look.style.shown and _CENTS.fullmatch(element.text or "") and _is_raised(look, around):
            look = Look(replace(look.style, raised=True), look.passes_on, look.declared, look.is_measured)
        looks[number] = look
        has_words[number] = (in_text and tag in _PHRASE_TAGS) or not (element.text or " ").isspace()
        if not in_text and number:
            has_words[parent] = not (element.tail or " ").isspace()
    return looks


def _declarations(page: PageTree, documents: list[Document]) -> list[str]:
    cascades = [Cascade(document) for document in documents]
    declarations = [declared for cascade in cascades for declared in cascade.for_elements()]
    for tree, root, cascade in zip(page.inner, page.inner_roots, cascades[1:], strict=True):
        if tree.kind == "shadow":
            declarations[tree.host] = _with_host_rules(page, tree.host, declarations[tree.host], cascade.for_host())
            for number in _left_out_by_slots(page, tree.host, root):
                declarations[number] += _NOT_RENDERED
    return declarations


def _with_host_rules(page: PageTree, host: int, declared: str, from_shadow: str) -> str:
    """`:host` rules come after the browser's own and before the page's."""
    default = BY_TAG.get(str(page.elements[host].tag), "")
    return default + from_shadow + declared.removeprefix(default)


def _left_out_by_slots(page: PageTree, host: int, shadow_root: Element) -> Iterator[int]:
    """The host's children that no slot shows, and the fallback content of the slots that show something."""
    numbers = page.numbers
    yield from (numbers[child] for child in page.elements[host] if page.parents[numbers[child]] == host)
    for slot in shadow_root.iter("slot"):
        if len(slot) and slot[0] not in drawn_content(page, slot):
            yield from (numbers[child] for child in slot)


def _look(around: Inherited, tag: str, declarations: str, in_text: bool) -> Look:
    declared = values.winning_values(declarations)
    position = declared["position"] if declared.get("position") in _POSITIONS else "static"
    display = _display(tag, declared, position, around)
    font = Font(
        values.font_size(declared.get("font-size"), around.font.size, around.root_font_size),
        values.font_weight(declared.get("font-weight"), around.font.weight),
    )
    is_inline = display == "inline" and tag not in BOXED_TAGS
    is_visible = {"visible": True, "hidden": False, "collapse": False}.get(
        declared.get("visibility", ""), around.is_visible
    )
    if display == "none" or UNDRAWN in declared or not around.draws_children or _is_transparent(declared):
        return _concealed(display)
    if is_visible and not is_inline and tag not in ("html", "body") and _is_tucked_away(declared, display, font.size):
        return _concealed(display)
    is_flowing = is_inline and (in_text or tag == "br")
    noted_font = around.noted_font if is_flowing and tag not in _EMPHASIS_TAGS else font
    passes_on = Inherited(
        font=font,
        noted_font=noted_font,
        root_font_size=font.size if tag == "html" else around.root_font_size,
        display=display,
        is_visible=is_visible,
        is_inline=is_inline,
        makes_blocks=around.makes_blocks if display == "contents" else display.endswith(("flex", "grid")),
        draws_children=is_inline or declared.get("content-visibility") != "hidden",
    )
    picture = declared.get("background-image", "") if not is_inline and tag not in BOXED_TAGS else ""
    style = Style(
        is_visible,
        display,
        "static" if display in ("inline", "contents") else position,
        *noted_font,
        struck="line-through" in declared.get("text-decoration", ""),
        picture=picture if len(picture) <= MAX_URL_LENGTH else "",
    )
    is_measured = is_visible and display != "contents" and not is_flowing and not (is_inline and around.is_inline)
    return Look(style, passes_on, declared, is_measured)


def _is_raised(look: Look, around: Inherited) -> bool:
    declared = look.declared
    if look.passes_on and look.passes_on.font.size < around.font.size:
        return True
    if declared.get("position") == "relative" and declared.get("top", "").startswith("-"):
        return True
    return look.style.display.startswith("inline") and declared.get("vertical-align") in _RAISED_ALIGNMENTS


def _display(tag: str, declared: dict[str, str], position: str, around: Inherited) -> str:
    """What floats, is placed by hand or is an item of a flex or grid box is a block, whatever it declares."""
    display = declared.get("display", "inline")
    if display == "inherit":
        display = around.display
    is_block = around.makes_blocks or position in ("absolute", "fixed") or declared.get("float") in ("left", "right")
    if is_block and display.startswith(("inline", "table-", "-webkit-inline")):
        return _AS_BLOCK.get(display, "block")
    return "inline-block" if display == "inline" and tag in _CONTROL_TAGS else display


def _is_transparent(declared: dict[str, str]) -> bool:
    """An animation is taken to fade the element in."""
    is_animated = declared.get("animation-name", declared.get("animation", "none")) != "none"
    return values.pixels(declared.get("opacity", "").removesuffix("%"), 0) == 0 and not is_animated


def _is_tucked_away(declared: dict[str, str], display: str, font_size: float) -> bool:
    """Collapsed panels, drawers outside the window, and text meant only for screen readers."""

    def at_most(limit: float, *names: str) -> bool:
        lengths = (values.pixels(declared[name], font_size) for name in names if name in declared)
        return any(length is not None and length <= limit for length in lengths)

    position = declared.get("position")
    if at_most(1, "width", "height", "max-width", "max-height") and not display.startswith("table"):
        clips = any(declared.get(name, "visible") != "visible" for name in ("overflow", "overflow-x", "overflow-y"))
        return (clips and display != "inline") or (position == "absolute" and declared.get("clip", "auto") != "auto")
    if position == "fixed" and abs(values.share(declared.get("left")) or 0) >= 1:
        return True
    return position in ("absolute", "fixed") and at_most(_FAR_OUTSIDE, "left", "top")
