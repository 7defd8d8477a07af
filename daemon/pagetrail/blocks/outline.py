"""The page as flat lists in drawing order, so that any subtree or run of siblings is a range."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress

from lxml import etree

from pagetrail.page.text import FLOWING_DISPLAYS, UNREAD_TAGS, is_icon
from pagetrail.page.tree import Element, PageTree

MEDIA_TAGS = frozenset({"img", "svg", "video", "audio", "canvas", "iframe", "frame", "embed", "object", "image"})
FIELD_TAGS = frozenset({"input", "select", "textarea"})
HEADING_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
# The text inside these is a fallback, a choice or a description: it is not drawn as text.
_SILENT_TAGS = UNREAD_TAGS | MEDIA_TAGS | {"title", "desc", "option", "textarea", "noframes"}
_ICON_FONT_MARKS = ("material-icons", "-symbols", "<mat-icon", "<md-icon")
# White space that no page's text can hold.
BREAK = "\x1f"
_find_roles = etree.XPath("descendant-or-self::*/@role/..")


def drawing_order(page: PageTree) -> Sequence[int]:
    """Element numbers, each followed by those drawn inside it."""
    if not page.inner_roots:
        return range(len(page))
    order, pending = [], [0]
    while pending:
        order.append(number := pending.pop())
        pending.extend(reversed(page.children[number]))
    return order


class LayoutOutline:
    """A page's elements, texts and layout, each as a list by node.

    A node is a position in drawing order; its subtree is `range(node, ends[node])`.
    `numbers` gives each node's element number. The two differ only under shadow roots and frames.
    """

    def __init__(self, page: PageTree) -> None:
        self.page = page
        snapshot = page.snapshot
        self.numbers = drawing_order(page)
        self.nodes: Sequence[int] = self.numbers
        self.parents = page.parents
        if snapshot.inner:
            self._reorder()
        self.elements = self._ordered(page.elements)
        self.tags: list[str] = [element.tag for element in self.elements]  # type: ignore[misc]
        self.styles = self._ordered([snapshot.styles[style] for style in snapshot.style])
        self.widths, self.heights = self._ordered(snapshot.width), self._ordered(snapshot.height)
        self.shown = [style.shown for style in self.styles]
        self.ends = self._ends()
        self.texts = [element.text for element in self.elements]
        self.tails = [element.tail for element in self.elements]
        self._move_texts_to_slots()
        self._silence_icons()
        self.characters = self._characters()
        self.characters_before = [0, *accumulate(self.characters)]

    def __len__(self) -> int:
        return len(self.tags)

    @cached_property
    def lefts(self) -> list[int]:
        return self._ordered(self.page.left)

    @cached_property
    def tops(self) -> list[int]:
        return self._ordered(self.page.top)

    @cached_property
    def aria_roles(self) -> dict[int, str]:
        numbers, nodes = self.page.numbers, self.nodes
        found = (element for root in (self.page.root, *self.page.inner_roots) for element in _find_roles(root))
        return {nodes[numbers[element]]: element.get("role").strip().partition(" ")[0].lower() for element in found}

    @cached_property
    def objects(self) -> list[int]:
        """The pictures, embedded objects and fields that are drawn: what a block can hold besides text."""
        widths, heights = self.widths, self.heights
        found = self.shown_with(MEDIA_TAGS | FIELD_TAGS)
        return [node for node in found if widths[node] > 1 and heights[node] > 1 and not self.length(node)]

    @cached_property
    def objects_before(self) -> list[int]:
        marks = [0] * (len(self) + 1)
        for node in self.objects:
            marks[node + 1] = 1
        return list(accumulate(marks))

    @cached_property
    def ids(self) -> dict[str, int]:
        return {name: node for node, element in enumerate(self.elements) if (name := element.get("id"))}

    def shown_with(self, tags: frozenset[str]) -> list[int]:
        shown = self.shown
        return [node for node in compress(range(len(self)), map(tags.__contains__, self.tags)) if shown[node]]

    def children(self, node: int) -> list[int]:
        ends, children = self.ends, []
        child, end = node + 1, ends[node]
        while child < end:
            children.append(child)
            child = ends[child]
        return children

    def length(self, node: int) -> int:
        """The visible characters in a subtree."""
        return self.characters_before[self.ends[node]] - self.characters_before[node]

    def flows(self, node: int) -> bool:
        return self.styles[node].display.startswith(FLOWING_DISPLAYS)

    def pieces(self, root: int, *, hidden_too: bool = False) -> Iterator[tuple[int, str]]:
        """A subtree's text in reading order, each piece with the node that holds it. BREAK sets boxes apart."""
        texts, tails, tags, shown = self.texts, self.tails, self.tags, self.shown
        ends, parents, breaks = self.ends, self.parents, self._breaks
        for node in range(root, ends[root]):
            if breaks[node]:
                yield parents[node], BREAK
            if (text := texts[node]) and (hidden_too or shown[node]) and tags[node] not in _SILENT_TAGS:
                yield node, text
            closed = node
            while closed != root and ends[closed] == node + 1:
                parent = parents[closed]
                if breaks[closed]:
                    yield parent, BREAK
                if (tail := tails[closed]) and (hidden_too or shown[parent]) and tags[parent] not in _SILENT_TAGS:
                    yield parent, tail
                closed = parent

    def own_text(self, node: int) -> str:
        """The text that stands directly in the node."""
        return " ".join(filter(None, (self.texts[node], *(self.tails[child] for child in self.children(node)))))

    @cached_property
    def _breaks(self) -> list[bool]:
        snapshot = self.page.snapshot
        is_box = [style.shown and not style.display.startswith(FLOWING_DISPLAYS) for style in snapshot.styles]
        return [
            is_box[style] or tag == "br" for style, tag in zip(self._ordered(snapshot.style), self.tags, strict=True)
        ]

    def _move_texts_to_slots(self) -> None:
        """A shadow root is drawn in place of its host's own text, which shows only where a slot takes it."""
        page = self.page
        for host, root in page.hosted.items() if page.inner_roots else ():
            if root in page.numbers:
                continue
            node, children = self._node_of(host), list(map(self._node_of, host))
            slot = next((self._node_of(slot) for slot in root.iter("slot") if not slot.get("name")), None)
            unplaced = [child for child in children if self.parents[child] != slot]
            own = "".join(filter(None, [self.texts[node], *(self.tails[child] for child in unplaced)]))
            self.texts[node] = root.text
            for child in unplaced:
                self.tails[child] = None
            if slot is not None and (own.strip() or len(unplaced) < len(children)):
                self.texts[slot] = own

    def _silence_icons(self) -> None:
        page = self.page
        sources = zip((page.root, *page.inner_roots), (page.xml, *(tree.xml for tree in page.inner)), strict=True)
        for root, xml in sources:
            if any(mark in xml for mark in _ICON_FONT_MARKS):
                for icon in filter(is_icon, root.iter("i", "span", "mat-icon", "md-icon")):
                    self.texts[self._node_of(icon)] = None

    def _node_of(self, element: Element) -> int:
        return self.nodes[self.page.numbers[element]]

    def _reorder(self) -> None:
        order = self.numbers
        self.nodes = sorted(range(len(order)), key=order.__getitem__)
        self.parents = [-1, *(self.nodes[self.page.parents[number]] for number in order[1:])]

    def _ordered[Cell](self, column: list[Cell]) -> list[Cell]:
        """A list by element number, put in drawing order."""
        return [column[number] for number in self.numbers] if self.page.inner_roots else column

    def _ends(self) -> list[int]:
        count, parents = len(self), self.parents
        ends = list(range(1, count + 1))
        for node in range(count - 1, 0, -1):
            if ends[parent := parents[node]] <= node:
                ends[parent] = ends[node]
        return ends

    def _characters(self) -> list[int]:
        """Each node's own visible characters, with a run of spaces counted once."""
        speaks = [shown and tag not in _SILENT_TAGS for shown, tag in zip(self.shown, self.tags, strict=True)]
        characters = [
            len(" ".join(text.split())) if text and heard else 0 for text, heard in zip(self.texts, speaks, strict=True)
        ]
        for parent, tail in compress(zip(self.parents, self.tails, strict=True), self.tails):
            if tail and speaks[parent] and not tail.isspace():
                characters[parent] += len(" ".join(tail.split()))
        return characters


@lru_cache(maxsize=1)
def outline_of(page: PageTree) -> LayoutOutline:
    """The page's outline. The last is kept, since segmenting, labelling and indexing each ask for it in turn."""
    return LayoutOutline(page)
