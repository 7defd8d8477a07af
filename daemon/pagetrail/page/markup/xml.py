"""Turns HTML as Lexbor writes it into a snapshot's XML, as the extension's capture/xml.js would write it.

Lexbor's output is nearly XML: every element but a void one is closed, every attribute is quoted, and `<` and `>` are
escaped outside tags. So one search finds the few tags that need work, and Python never sees the others.
"""

import re

from lxml import etree

from pagetrail.page.markup.blanking import BLANKED_NAME, OPAQUE_ADDRESS, kept_value
from pagetrail.page.markup.limits import MAX_ATTRIBUTES, MAX_NESTING, MAX_NODE_LENGTH, VOID_TAGS
from pagetrail.page.markup.names import fit_text, xml_name
from pagetrail.page.tree import Element
from pagetrail.protocol.messages import MAX_ELEMENTS

_VOID = f"(?:{'|'.join(sorted(VOID_TAGS))})(?=[ >])"
_PLAIN_NAME = "[A-Za-z][A-Za-z0-9-]*+"
_PLAIN_ATTRIBUTES = rf"""
    (?:\ (?: class | href | id | (?!xmlns=|(?:{BLANKED_NAME})=){_PLAIN_NAME} )
       ="(?!{OPAQUE_ADDRESS})[^"\n\t]*+"
    ){{0,{MAX_ATTRIBUTES}}}+"""
_TAG_TO_REWRITE = re.compile(
    rf"""<(?! /?(?!{_VOID}){_PLAIN_NAME}{_PLAIN_ATTRIBUTES}> )
         (?: (?P<plain_void>{_PLAIN_NAME}{_PLAIN_ATTRIBUTES})>
           | !--.*?-->
           | \?[^>]*+>
           | (?P<slash>/?) (?P<name>[^ >]++) (?P<attributes>[^>]*+)> )""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r' (.[^=]*+)="([^"]*+)"', re.DOTALL)
_TAG = re.compile(r"<(/?)([^ />]++)[^>]*?(/?)>")
_HOLDERS_OF_LONG_NODES = f"//*[text()[string-length() > {MAX_NODE_LENGTH}] or @*[string-length() > {MAX_NODE_LENGTH}]]"


def parse_written(html: str) -> tuple[Element, bool]:
    """The root of a tree that Lexbor wrote, and whether anything was left out or cut short."""
    rewriter = _Rewriter()
    xml = _TAG_TO_REWRITE.sub(rewriter.rewrite, html).replace("&nbsp;", "\xa0").replace("\r", "&#13;")
    if len(xml) < MAX_NODE_LENGTH and (root := _parse_if_ordinary(xml)) is not None:
        return root, rewriter.trimmed
    xml, lost_elements = _within_limits(fit_text(xml))
    root = etree.fromstring(xml, etree.XMLParser(huge_tree=True, collect_ids=False))
    lost_text = _shorten_long_nodes(root)
    return root, rewriter.trimmed or lost_elements or lost_text


class _Rewriter:
    def __init__(self) -> None:
        self.trimmed = False

    def rewrite(self, tag: re.Match[str]) -> str:
        plain_void, slash, name, attributes = tag.groups()
        if plain_void:
            return f"<{plain_void}/>"
        if not name:
            return ""  # A comment or an instruction.
        if slash:
            # In SVG, an element with a void element's name has an end tag.
            return "" if name in VOID_TAGS else f"</{xml_name(name)}>"
        return f"<{xml_name(name)}{self._attributes(attributes)}{'/>' if name in VOID_TAGS else '>'}"

    def _attributes(self, written: str) -> str:
        attributes = _ATTRIBUTE.findall(written)
        self.trimmed |= len(attributes) > MAX_ATTRIBUTES
        kept = {xml_name(name): kept_value(name, value) for name, value in attributes[:MAX_ATTRIBUTES]}
        kept.pop("xmlns", None)
        xml = "".join([f' {name}="{value}"' for name, value in kept.items()])
        return xml.replace("\n", "&#10;").replace("\t", "&#9;")


def _parse_if_ordinary(xml: str) -> Element | None:
    """lxml's own limits find the rare page that is deep or has control characters, at no cost to the others."""
    try:
        return etree.fromstring(xml, etree.XMLParser(collect_ids=False))
    except etree.XMLSyntaxError:
        return None


def _within_limits(xml: str) -> tuple[str, bool]:
    """The XML with its deepest elements side by side, up to the last element allowed; and whether there were more."""
    pieces: list[str] = []
    open_names: list[str] = []
    depth = elements = copied = 0
    for tag in _TAG.finditer(xml):
        is_end, name, is_empty = tag.groups()
        if is_end:
            if len(open_names) == min(depth, MAX_NESTING):
                open_names.pop()
            else:
                pieces.append(xml[copied : tag.start()])
                copied = tag.end()
            depth -= 1
            continue
        elements += 1
        if elements > MAX_ELEMENTS:
            end_tags = (f"</{name}>" for name in reversed(open_names))
            return "".join([*pieces, xml[copied : tag.start()], *end_tags]), True
        if len(open_names) == MAX_NESTING:
            pieces += (xml[copied : tag.start()], f"</{open_names.pop()}>")
            copied = tag.start()
        if not is_empty:
            open_names.append(name)
            depth += 1
    return "".join([*pieces, xml[copied:]]), False


def _shorten_long_nodes(root: Element) -> bool:
    holders: list[Element] = root.xpath(_HOLDERS_OF_LONG_NODES)
    for element in holders:
        element.attrib.update({name: value[:MAX_NODE_LENGTH] for name, value in element.items()})
        element.text = (element.text or "")[:MAX_NODE_LENGTH]
        for child in element:
            child.tail = (child.tail or "")[:MAX_NODE_LENGTH]
    return bool(holders)
