"""Parses XHTML as XML, and hands it to Lexbor node by node, since read as HTML it would make another tree."""

import re
from html.entities import html5

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from pagetrail.errors import PagetrailError
from pagetrail.page.markup.document import Document
from pagetrail.page.markup.html import document_of, new_parser
from pagetrail.page.markup.limits import MAX_ATTRIBUTES, VOID_TAGS
from pagetrail.page.markup.names import xml_name
from pagetrail.page.tree import Element

_ENTITY_OUTSIDE_DATA = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?P<name>\w+;)", re.DOTALL)
_XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"


def parse_xhtml(xhtml: str) -> Document:
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_ENTITY_OUTSIDE_DATA.sub(_as_numbers, xhtml).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise PagetrailError(f"the XHTML is malformed: {error.msg}") from None
    document = document_of(_copy(root, new_parser("<!doctype html>")))
    _restore_case(document, root)
    return document


def _as_numbers(found: re.Match[str]) -> str:
    """Browsers know HTML's named characters without fetching the DTD that declares them."""
    characters = html5.get(found["name"] or "")
    return "".join(f"&#{ord(character)};" for character in characters) if characters else found[0]


def _copy(root: Element, lexbor: LexborHTMLParser) -> LexborNode:
    top = _node_for(root, lexbor)
    pending = [(root, top)]
    while pending:
        element, node = pending.pop()
        if node.tag == "template" or node.tag in VOID_TAGS:
            continue
        if element.text:
            node.insert_child(element.text)
        for child in element:
            node.insert_child(child_node := _node_for(child, lexbor), move=True)
            pending.append((child, child_node))
            if child.tail:
                node.insert_child(child.tail)
    return top


def _node_for(element: Element, lexbor: LexborHTMLParser) -> LexborNode:
    node = lexbor.create_node(etree.QName(element).localname)
    prefixes = {namespace: prefix for prefix, namespace in element.nsmap.items() if prefix} | {_XML_NAMESPACE: "xml"}
    for name, value in element.items()[: MAX_ATTRIBUTES + 1]:
        parts = etree.QName(name)
        node.attrs[f"{prefixes[parts.namespace]}:{parts.localname}" if parts.namespace else name] = value
    return node


def _restore_case(document: Document, original: Element) -> None:
    """Lexbor writes the names that it is given in lower case, where XML has such as `viewBox`."""
    names = {name.rpartition("}")[2] for element in original.iter("*") for name in (str(element.tag), *element.keys())}
    cased = {xml_name(name.lower()): xml_name(name) for name in sorted(names) if name.lower() not in names}
    for element in document.elements if cased else ():
        element.tag = cased.get(str(element.tag), element.tag)
        attributes = element.items()
        element.attrib.clear()
        element.attrib.update([(cased.get(name, name), value) for name, value in attributes])
