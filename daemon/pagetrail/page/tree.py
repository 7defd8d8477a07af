"""Parses a snapshot. Everything but the XML is worked out on first use, since many readers need little of it."""

from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import msgspec
from lxml import etree

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_DEPTH, MAX_ELEMENTS, PROTOCOL, InnerTree, Snapshot, Style

Element = etree._Element
_COUNTED = 24
_count_before = etree.XPath("count(preceding::*) + count(ancestor::*)")
_decoder = msgspec.json.Decoder(Snapshot)
# Counted before parsing, so that a small message cannot take a great deal of memory.
_MAX_MARKS = 10 * MAX_ELEMENTS


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def decode_snapshot(data: bytes) -> Snapshot:
    if len(data) > _MAX_MARKS and max(map(data.count, (b"[", b"{", b"=", b"<"))) > _MAX_MARKS:
        raise PagetrailError(f"the snapshot has too many parts; the limit is {MAX_ELEMENTS:,} elements")
    try:
        snapshot = _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PagetrailError(f"not a snapshot: {error}") from None
    if snapshot.protocol != PROTOCOL:
        raise PagetrailError(f"the snapshot has version {snapshot.protocol}, not {PROTOCOL}: update Pagetrail")
    if (count := max(len(snapshot.style), len(snapshot.inner))) > MAX_ELEMENTS:
        raise PagetrailError(f"the snapshot has {count:,} elements; the limit is {MAX_ELEMENTS:,}")
    return snapshot


class PageTree:
    """Elements are known by their numbers, which index `elements` and the layout lists.

    Each shadow root and frame is a document of its own, so XPath on `root` sees the ordinary tree alone.
    `parents` and `children` join them into the tree that the browser draws.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.url = snapshot.url
        self.title = snapshot.title
        parser = etree.XMLParser(huge_tree=True, resolve_entities=False, collect_ids=False)
        self.root = _parse(snapshot.xml, parser)
        self.inner_roots = [_parse(tree.xml, parser) for tree in snapshot.inner]
        # For templates: elements by id or by text. See selectors/paths/lookups.py.
        self.tables: dict[str | None, dict[str, list[Element]]] = {}
        self._counted = 0

    def __len__(self) -> int:
        return len(self.snapshot.style)

    @cached_property
    def elements(self) -> list[Element]:
        inner = (root.iterdescendants() if tree.kind == "shadow" else root.iter() for tree, root in self._inner())
        return list(chain(self.root.iter(), *inner))

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return dict(zip(self.elements, range(len(self)), strict=True))

    def number_of(self, element: Element | None) -> int:
        """-1 for what is not an element. A few are found sooner by counting than by numbering all."""
        self._counted += 1
        if element is None or self._counted > _COUNTED or self.inner_roots or "numbers" in vars(self):
            return -1 if element is None else self.numbers.get(element, -1)
        return int(_count_before(element))

    @cached_property
    def hosted(self) -> dict[Element, Element]:
        """For each host element, its `<shadow-root>` or its frame's root element."""
        return {self.elements[tree.host]: root for tree, root in self._inner()}

    @cached_property
    def parents(self) -> list[int]:
        """Each element's parent as drawn, or -1 for the root. A slotted element's parent has a higher number."""
        numbers = self.numbers
        hosts = {root: tree.host for tree, root in self._inner()}
        lookup: dict[Element | None, int] = {None: -1}
        lookup.update(chain(hosts.items(), numbers.items()))
        parents = list(map(lookup.__getitem__, map(Element.getparent, self.elements)))
        for tree, root in self._inner():
            if tree.kind == "frame":
                parents[numbers[root]] = tree.host
        for element, slot in self.snapshot.slots:
            parents[element] = slot
        return parents

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for element, parent in enumerate(self.parents):
            if parent >= 0:
                children[parent].append(element)
        return children

    @cached_property
    def left(self) -> list[int]:
        return list(accumulate(self.snapshot.x))

    @cached_property
    def top(self) -> list[int]:
        return list(accumulate(self.snapshot.y))

    def box(self, element: int) -> Box | None:
        """The element's place in the top document, unless it was not measured."""
        width = self.snapshot.width[element]
        return Box(self.left[element], self.top[element], width, self.snapshot.height[element]) if width >= 0 else None

    def style(self, element: int) -> Style:
        return self.snapshot.styles[self.snapshot.style[element]]

    def host_of(self, element: Element) -> Element | None:
        """The host of the shadow root or frame that holds the element."""
        tree = self._trees.get(element.getroottree().getroot())
        return None if tree is None else self.elements[tree.host]

    def base_url(self, element: Element) -> str:
        """The address against which the element's links resolve."""
        while self.inner_roots and (tree := self._trees.get(element.getroottree().getroot())):
            if tree.url.startswith("http"):
                return tree.url
            element = self.elements[tree.host]
        return self.snapshot.base_url or self.url

    def check(self) -> None:
        """Refuses a snapshot from outside unless every reader can rely on it."""
        snapshot, count = self.snapshot, len(self)
        columns = (snapshot.x, snapshot.y, snapshot.width, snapshot.height, self.elements)
        if any(len(column) != count for column in columns) or max(snapshot.style) >= len(snapshot.styles):
            raise PagetrailError("the snapshot's layout does not fit its elements")
        references = chain((tree.host for tree in snapshot.inner), *snapshot.slots)
        if any(element >= count for element in references):
            raise PagetrailError("the snapshot refers to an element that it does not have")
        # A loop of hosts or slots is cut off from the root, so this walk misses it.
        level, reached = [0] if self.parents[0] < 0 else [], 0
        for _ in range(MAX_DEPTH):
            reached += len(level)
            if not (level := [child for element in level for child in self.children[element]]):
                break
        if level:
            raise PagetrailError(f"the snapshot is nested deeper than the limit of {MAX_DEPTH:,}")
        if reached != count:
            raise PagetrailError("the snapshot's shadow roots or frames contain themselves")

    @cached_property
    def _trees(self) -> dict[Element, InnerTree]:
        return {root: tree for tree, root in self._inner()}

    def _inner(self) -> "zip[tuple[InnerTree, Element]]":
        return zip(self.snapshot.inner, self.inner_roots, strict=True)


def _parse(xml: str, parser: etree.XMLParser) -> Element:
    # Declarations, comments and instructions are not elements, and the walker writes none.
    if "<!" in xml or "<?" in xml:
        raise PagetrailError("the snapshot's XML holds more than elements and text")
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        raise PagetrailError(f"the snapshot's XML is malformed: {error}") from None
