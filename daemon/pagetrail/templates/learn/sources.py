"""What can be taken from an element that was pointed at: its text, an address, a picture or an attribute."""

import re
from collections.abc import Iterator
from itertools import islice

from pagetrail.page.pictures import background_address, css_address, picture_of
from pagetrail.page.text import visible_text
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.outline import TextOutline

TEXT, ADDRESS, PICTURE = "text", "address", "picture"
_PLAIN_NAME = re.compile(r"[A-Za-z_][\w.-]{0,60}", re.ASCII)
_MACHINERY = re.compile(
    r"class|style|href|src|srcset|sizes|rel|target|loading|decoding|role|tabindex|width|height|fetchpriority|on\w+"
    r"|aria-(?!label$|value).*"
)
# These say in words what an icon shows, such as a row of stars.
CAPTIONS = ("@aria-label", "@title", "@content")
_LEVELS = 5
_MOST_ATTRIBUTES = 12
_LINKS_COMPARED = 2000
_SOURCES_BY_NAME = {
    **dict.fromkeys(("link", "url", "href"), ADDRESS),
    **dict.fromkeys(("image", "picture", "photo", "img", "thumbnail"), PICTURE),
}


def sources_of(outline: TextOutline, element: Element) -> dict[str, Node]:
    """The node that gives each kind of value. An attribute, of the element or of one near it, is `@name`."""
    page = outline.page
    near = [each for each in islice(outline.lineage(element), _LEVELS) if each.tag not in ("body", "html")]
    found: dict[str, Node | None] = {
        TEXT: element if visible_text(page, element) else None,
        ADDRESS: _address(near),
        PICTURE: _picture(outline, element),
    }
    for name, node in islice(_attributes(near), _MOST_ATTRIBUTES):
        found.setdefault(name, node)
    return {name: node for name, node in found.items() if node is not None and read_values(page, [node])}


def likely_source(outline: TextOutline, element: Element, field: str) -> str:
    """What a person who clicks the element, and gives it that name, most likely wants."""
    sources = sources_of(outline, element)
    if (named := _SOURCES_BY_NAME.get(field.casefold().rpartition(" ")[2], "")) in sources:
        return named
    # A click on a word would have picked the element that holds the word.
    is_backdrop = not "".join(element.xpath("text()")).strip() and background_address(outline.page, element)
    if TEXT in sources and not (is_backdrop and PICTURE in sources):
        return ADDRESS if ADDRESS in sources and _says_what_all_say(outline, element, sources[ADDRESS]) else TEXT
    captions = [name for name in CAPTIONS if name[1:] in element.attrib and element.tag != "a"]
    return next((name for name in (PICTURE, *captions, ADDRESS, *sources) if name in sources), TEXT)


def source_of(outline: TextOutline, node: Node) -> str:
    """Which kind of value a selector's node gives."""
    if not isinstance(node, str):
        return TEXT if visible_text(outline.page, node) or node.tag == "meta" else PICTURE
    name = getattr(node, "attrname", None)
    return {None: TEXT, "href": ADDRESS, "src": PICTURE, "style": PICTURE}.get(name, f"@{name}")


def _attribute(element: Element, name: str) -> Node:
    node: Node = element.xpath(f"@{name}")[0]
    return node


def _address(near: list[Element]) -> Node | None:
    """The link around the element, or else the one that its card leads to."""
    if around := [each for each in near if each.tag == "a" and each.get("href")]:
        return _attribute(around[0], "href")
    for each in near:
        if links := [link for link in islice(each.iter("a"), _LEVELS) if link.get("href")]:
            return _attribute(links[0], "href") if len({link.get("href") for link in links}) == 1 else None
    return None


def _picture(outline: TextOutline, element: Element) -> Node | None:
    page = outline.page
    if not visible_text(page, element) and picture_of(page, element):
        return element
    if (image := next(element.iter("img"), None)) is not None:
        return image
    # An element that has a text gives that, so its background is read from the attribute that sets it.
    for each in islice(outline.lineage(element), _LEVELS):
        if css_address(each.get("style", "")) and background_address(page, each):
            return _attribute(each, "style")
    return None


def _attributes(near: list[Element]) -> Iterator[tuple[str, Node]]:
    """Of the elements around it, only those that hold data."""
    for level, element in enumerate(near):
        for name in element.keys():  # noqa: SIM118
            is_wanted = not level or name.startswith("data-") or f"@{name}" in (*CAPTIONS, "@datetime")
            if is_wanted and _PLAIN_NAME.fullmatch(name) and not _MACHINERY.fullmatch(name):
                yield f"@{name}", _attribute(element, name)


def _says_what_all_say(outline: TextOutline, element: Element, address: Node) -> bool:
    """Whether it is a link such as "View details", whose fellows have the same words and other addresses."""
    link, page = holder(address), outline.page
    assert link is not None
    if link not in outline.lineage(element) or (words := visible_text(page, link)) != visible_text(page, element):
        return False
    links = islice(link.getroottree().iter("a"), _LINKS_COMPARED)
    fellows = [other for other in links if _setting(other) == _setting(link)]
    same = {other.get("href") for other in fellows if visible_text(page, other) == words}
    return len(same) > max(len({other.get("href") for other in fellows}) / 2, 1)


def _setting(link: Element) -> tuple[object, ...]:
    siblings = link.itersiblings("a", preceding=True)
    return link.get("class"), sum(1 for _ in islice(siblings, _LEVELS)), *(each.tag for each in link.iterancestors())
