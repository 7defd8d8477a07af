"""Turns what a selector finds into values."""

from typing import NamedTuple

from pagetrail.page.links import absolute
from pagetrail.page.pictures import background_address, css_address, image_address, picture_of
from pagetrail.page.text import collapse, visible_text
from pagetrail.page.tree import PageTree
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
    values = [Value(text, node) for node in nodes if (text := _text(page, node, is_address, not regex))]
    if not regex:
        return values
    return [Value(part, node) for text, node in values for part in compile_regex(regex).parts(text, every=every)]


def _text(page: PageTree, node: Node, is_address: bool, is_whole: bool) -> str:
    if isinstance(node, str):
        return _string(page, node, is_address, is_whole)
    if node.tag == "meta":
        return collapse(node.get("content", ""))
    return visible_text(page, node) or picture_of(page, node)


def _string(page: PageTree, node: str, is_address: bool, is_whole: bool) -> str:
    element, attribute = holder(node), getattr(node, "attrname", None)
    if element is not None and attribute == "src" and element.tag == "img":
        return image_address(page, element)
    if element is not None and attribute == "style" and is_whole and css_address(node):
        return background_address(page, element)
    return absolute(page, element, node) if is_address or attribute in _ADDRESS_ATTRIBUTES else collapse(node)
