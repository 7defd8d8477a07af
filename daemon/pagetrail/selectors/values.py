"""Turns what a selector finds into values."""

from typing import NamedTuple

from pagetrail.page.links import absolute
from pagetrail.page.text import collapse, visible_text
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.paths.regexes import compile_regex

_ADDRESS_ATTRIBUTES = ("href", "src")


class Value(NamedTuple):
    """A text that a selector gave, and the node that it was read from."""

    text: str
    node: Node


def read_values(
    page: PageTree, nodes: list[Node], regex: str = "", *, every: bool = False, is_address: bool = False
) -> list[Value]:
    """The nodes' texts, or the parts of them that `regex` keeps. Empty ones are left out."""
    values = [Value(text, node) for node in nodes if (text := _text(page, node, is_address))]
    if not regex:
        return values
    return [Value(part, node) for text, node in values for part in compile_regex(regex).parts(text, every=every)]


def _text(page: PageTree, node: Node, is_address: bool) -> str:
    if isinstance(node, str):
        is_address = is_address or getattr(node, "attrname", None) in _ADDRESS_ATTRIBUTES
        return absolute(page, holder(node), node) if is_address else collapse(node)
    if node.tag == "meta":
        return collapse(node.get("content", ""))
    if node.tag == "img":
        return _image_address(page, node)
    text = visible_text(page, node)
    if not text and len(node) and len(images := list(node.iter("img"))) == 1:
        return _image_address(page, images[0])
    return text


def _image_address(page: PageTree, image: Element) -> str:
    """The image's absolute address. One that has not loaded yet has a stand-in for its `src`."""
    sources = (image.get("src", ""), image.get("data-src", ""), image.get("srcset", "").strip().partition(" ")[0])
    return absolute(page, image, next((each for each in sources if each and not each.startswith("data:")), ""))
