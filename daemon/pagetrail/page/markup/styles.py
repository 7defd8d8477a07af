"""Works out how each element is drawn."""

from dataclasses import dataclass

from pagetrail.page.markup.document import Document
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import Style

_BLOCKS = {
    "html", "body", "div", "p", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6", "table", "tr", "td", "th", "dl",
    "dt", "dd", "section", "article", "main",
}  # fmt: skip


@dataclass
class Look:
    style: Style


def looks_of(page: PageTree, documents: list[Document]) -> list[Look]:
    looks: list[Look] = []
    for element, parent in zip(page.elements, page.parents, strict=True):
        is_hidden = element.tag in ("head", "script", "style") or element.get("hidden") is not None
        shown = not is_hidden and (not 0 <= parent < len(looks) or looks[parent].style.shown)
        looks.append(Look(Style(shown, "block" if element.tag in _BLOCKS else "inline", "static", 16, 400)))
    return looks
