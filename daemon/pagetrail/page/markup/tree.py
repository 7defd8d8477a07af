"""Joins a document with its shadow roots and frames into a tree whose styles and boxes wait until they are read."""

from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from pagetrail.page.links import base_address
from pagetrail.page.markup.document import Document
from pagetrail.page.markup.html import document_of, parse_html
from pagetrail.page.markup.media import WINDOW
from pagetrail.page.markup.styles import Look, looks_of
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree, xml_of
from pagetrail.protocol.messages import (
    MAX_ELEMENTS,
    MAX_LABEL_LENGTH,
    MAX_URL_LENGTH,
    PROTOCOL,
    InnerTree,
    Snapshot,
    Style,
)
lazy from pagetrail.page.markup.flow import estimate_boxes

# Each level is parsed again, and Chromium loads no more frames than this.
_MOST_LEVELS = 20
_MOST_FRAMES = 1000


class MarkupTree(PageTree):
    def __init__(self, document: Document, url: str) -> None:
        base_url = base_address(document.root, url)
        self._joined = joined = _Assembly()
        joined.add_page(document, base_url, level=0)
        without_layout = Snapshot(
            protocol=PROTOCOL,
            url=url[:MAX_URL_LENGTH],
            title=_title(document),
            window=WINDOW,
            xml="",
            x=[],
            y=[],
            width=[],
            height=[],
            style=[],
            styles=[],
            inner=joined.inner,
            slots=joined.slots,
            base_url="" if base_url == url else base_url,
            trimmed=joined.trimmed,
        )
        super().__init__(without_layout, document.root)

    def __len__(self) -> int:
        return self._joined.size

    @cached_property
    def xml(self) -> str:
        return xml_of(self.root)

    @cached_property
    def styles(self) -> list[Style]:
        return [look.style for look in self._looks]

    @cached_property
    def may_strike_out(self) -> bool:
        return any("line-through" in sheet for document in self._joined.documents for _, sheet in document.sheets)

    def style(self, element: int) -> Style:
        return self._looks[element].style

    @cached_property
    def snapshot(self) -> Snapshot:
        numbers = {style: number for number, style in enumerate(dict.fromkeys(self.styles))}
        x, y, width, height = estimate_boxes(self, self._looks)
        style = [numbers[style] for style in self.styles]
        return replace(
            self._snapshot, xml=self.xml, x=x, y=y, width=width, height=height, style=style, styles=list(numbers)
        )

    def check(self) -> None:
        """It was made within the limits, so there is nothing to refuse."""

    @cached_property
    def _looks(self) -> list[Look]:
        return looks_of(self, self._joined.documents)


@dataclass
class _Assembly:
    """The documents of a page, in the order in which the capture numbers their elements."""

    documents: list[Document] = field(default_factory=list)
    inner: list[InnerTree] = field(default_factory=list)
    slots: list[tuple[int, int]] = field(default_factory=list)
    size: int = 0
    frames: int = 0
    trimmed: bool = False

    def add_page(self, page: Document, base_url: str, level: int) -> None:
        """Adds a top or framed document, then what it holds, outermost first."""
        pending = deque(self._add(page, level))
        while pending:
            host = pending.popleft()
            if host.level >= _MOST_LEVELS:
                self.trimmed = True
            elif (shadow := host.document.shadows.get(host.node.mem_id)) is not None:
                document = document_of(shadow, is_shadow=True)
                if self._has_room_for(document):
                    self.inner.append(InnerTree("shadow", host.number, xml_of(document.root)))
                    self._add_slots(host, document)
                    pending += self._add(document, host.level + 1)
            elif self.frames < _MOST_FRAMES:
                self._add_frame(host, base_url)

    def _add(self, document: Document, level: int) -> list[_Host]:
        """Numbers the document's elements, and returns those that hold another."""
        start = self.size
        self.documents.append(document)
        self.size += len(document.elements)
        self.trimmed |= document.trimmed
        return [
            _Host(document, node, start, start + place, level)
            for place, node in document.find("*" if document.shadows else "iframe, frame")
            if (node.mem_id in document.shadows or _is_inline_frame(node)) and place not in document.emptied
        ]

    def _add_frame(self, host: _Host, base_url: str) -> None:
        self.frames += 1
        document = parse_html(host.node.attrs.sget("srcdoc"))
        if self._has_room_for(document):
            for body in document.root.iterchildren("body"):
                # Chromium hands these on to the frame's body.
                margins = {name: host.node.attrs.get(name) for name in ("marginwidth", "marginheight")}
                body.attrib.update({name: value for name, value in margins.items() if value and value.isdigit()})
            url = base_address(document.root, base_url)
            self.inner.append(InnerTree("frame", host.number, xml_of(document.root), url))
            self.add_page(document, url, host.level + 1)

    def _add_slots(self, host: _Host, shadow: Document) -> None:
        """Each child of the host goes to the first slot of the name that it asks for."""
        slots: dict[str, int] = {}
        for place, slot in shadow.find("slot"):
            slots.setdefault(slot.attrs.sget("name"), self.size + place)
        pairs = []
        for child in host.node.iter():
            if child.mem_id in host.document.places and (name := child.attrs.sget("slot")) in slots:
                pairs.append((host.start + host.document.places[child.mem_id], slots[name]))
        self.slots += sorted(pairs, key=itemgetter(1))

    def _has_room_for(self, document: Document) -> bool:
        has_room = self.size + len(document.elements) <= MAX_ELEMENTS
        self.trimmed |= not has_room
        return has_room


@dataclass
class _Host:
    """An element that holds a shadow root or a frame. `start` is the number of its document's first element."""

    document: Document
    node: LexborNode
    start: int
    number: int
    level: int


def _is_inline_frame(node: LexborNode) -> bool:
    """Whether it is a frame whose document needs no request."""
    if node.tag not in ("iframe", "frame"):
        return False
    return "srcdoc" in node.attrs or node.attrs.sget("src").strip().lower() in ("", "about:blank")


def _title(document: Document) -> str:
    titles = (title for title in document.root.iter("title") if next(title.iterancestors("svg"), None) is None)
    text = next((collapse(title.text or "") for title in titles), "")
    return text if len(text) <= MAX_LABEL_LENGTH else f"{text[: MAX_LABEL_LENGTH - 1]}…"
