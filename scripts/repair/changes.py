"""Scripted changes to a page, each of which a site might make."""

import zlib
from collections.abc import Callable, Collection

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pagetrail.page.text import collapse
from pagetrail.templates.evidence.shapes import comparable

_BOXES = ("div", "ul", "dl", "table")
_LINES = ("div", "p", "li", "dd", "tr")
# The parser inserts text alone, so these stand for angle brackets until the page is written out.
_HIDING, _SHOWING = str.maketrans("<>", "\uf8f0\uf8f1"), str.maketrans("\uf8f0\uf8f1", "<>")

Change = Callable[[LexborHTMLParser, list[LexborNode]], None]


def changed(html: str, values: Collection[str], change: Change) -> str:
    """The page after a change, which is told the elements that show these values."""
    document = LexborHTMLParser(html)
    texts = (node for node in (document.body or document.css("html")[0]).traverse(include_text=True))
    showing = (node.parent for node in texts if comparable(collapse(node.text_content or "")) in values)
    change(document, list({node.mem_id: node for node in showing if node and node.tag != "body"}.values()))
    return (document.html or "").translate(_SHOWING)


def remove(_: LexborHTMLParser, holders: list[LexborNode]) -> None:
    for holder in holders:
        holder.remove(recursive=False)


def restyle(document: LexborHTMLParser, holders: list[LexborNode]) -> None:
    """Puts a wrapper around each value and a notice before it, gives all classes generated names, and drops the ids."""
    for box in _around(holders, _BOXES):
        box.insert_before("<div>".translate(_HIDING))
        box.insert_after("</div>".translate(_HIDING))
    for line in _around(holders, _LINES):
        notice = "<td>Offer</td><td>Join the club</td>" if line.tag == "tr" else "Join the club"
        line.insert_before(f"<{line.tag} class=notice>{notice}</{line.tag}>".translate(_HIDING))
    for node in document.css("[class]"):
        names = (node.attributes["class"] or "").split()
        node.attrs["class"] = " ".join(f"css-{zlib.crc32(name.encode()):x}" for name in names)
    for node in document.css("[id]"):
        del node.attrs["id"]


def _around(holders: list[LexborNode], tags: tuple[str, ...]) -> list[LexborNode]:
    """The nearest element with one of these tags to each holder, each once."""

    def nearest(node: LexborNode | None) -> LexborNode | None:
        return node if node is None or node.tag in tags else nearest(node.parent)

    return list({node.mem_id: node for node in map(nearest, holders) if node}.values())
