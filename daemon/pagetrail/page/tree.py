"""A page version as a tree of elements, with their styles and boxes.

Everything but the XML is worked out on first use, since many readers need little of it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import msgspec
from lxml import etree

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_DEPTH, MAX_ELEMENTS, PROTOCOL, InnerTree, Snapshot, Style
from pagetrail.times import now

Element = etree._Element
# Numbering every element costs about as much as counting those before an element this many times.
_MOST_COUNTS = 24
_count_before = etree.XPath("count(preceding::*) + count(ancestor::*)")
_decoder = msgspec.json.Decoder(Snapshot)
# Each of these becomes an object. They are counted before parsing, so that a small message cannot take much memory.
_MARKS = (b"[", b"{", b"=", b"<")
_MAX_MARKS = 10 * MAX_ELEMENTS


class Box(NamedTuple):
    """Where an element is drawn, in CSS pixels from the top left corner of the page."""

    x: int
    y: int
    width: int
    height: int


def decode_snapshot(data: bytes) -> Snapshot:
    """Reads a snapshot's JSON, or says what is wrong with it."""
    if len(data) > _MAX_MARKS and max(map(data.count, _MARKS)) > _MAX_MARKS:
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
    """A page version, parsed. Elements are known by their numbers, which index `elements` and `styles`.

    Each shadow root and frame is a document of its own, so XPath on `root` sees the ordinary tree alone.
    `parents` and `children` join them into the tree that the browser draws.
    """

    def __init__(self, snapshot: Snapshot, root: Element | None = None) -> None:
        """`root` is the snapshot's `xml`, where that is parsed already."""
        self._snapshot = snapshot
        self.url = snapshot.url
        self.title = snapshot.title
        self.inner = snapshot.inner
        self.trimmed = snapshot.trimmed
        # What "3 hours ago" counts from. Whoever loads a page that was seen earlier says when.
        self.seen = now()
        parser = etree.XMLParser(huge_tree=True, resolve_entities=False, collect_ids=False)
        self.root = _parse(snapshot.xml, parser) if root is None else root
        self.inner_roots = [_parse(tree.xml, parser) for tree in snapshot.inner]
        # For templates: elements by id or by text. See selectors/paths/lookups.py.
        self.tables: dict[str | None, dict[str, list[Element]]] = {}
        # The elements that no line is drawn through, from themselves or from around them. See marks.py.
        self.unstruck: set[Element] = set()
        # How far from the subject the elements that were asked about lie. See asides.py.
        self.remoteness: dict[Element, int] = {}
        self._counts = 0

    def __len__(self) -> int:
        return len(self._snapshot.style)

    def __reduce__(self) -> tuple[type[PageTree], tuple[Snapshot], dict[str, int]]:
        # lxml's elements cannot be pickled.
        return PageTree, (self.snapshot,), {"seen": self.seen}

    @property
    def snapshot(self) -> Snapshot:
        """All of the page, as it is saved. A tree made from markup has to estimate its boxes for this."""
        return self._snapshot

    @property
    def xml(self) -> str:
        """The ordinary tree as text, in which a quick search can spare a walk."""
        return self._snapshot.xml

    @cached_property
    def elements(self) -> list[Element]:
        inner = (root.iterdescendants() if tree.kind == "shadow" else root.iter() for tree, root in self._inner())
        return list(chain(self.root.iter(), *inner))

    @cached_property
    def styles(self) -> list[Style]:
        """How each element is drawn."""
        return list(map(self._snapshot.styles.__getitem__, self._snapshot.style))

    @cached_property
    def may_strike_out(self) -> bool:
        """If not, nobody need ask for an element's style to know that it is not struck out."""
        return any(style.struck for style in self._snapshot.styles)

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return dict(zip(self.elements, range(len(self)), strict=True))

    def number_of(self, element: Element | None) -> int:
        """The element's number, or -1 for what is not an element. The first few are counted, to spare `numbers`."""
        if element is None:
            return -1
        self._counts += 1
        if self._counts > _MOST_COUNTS or self.inner_roots or "numbers" in vars(self):
            return self.numbers.get(element, -1)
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
        for element, slot in self._snapshot.slots:
            parents[element] = slot
        return parents

    @cached_property
    def children(self) -> list[list[int]]:
        """Each element's children as drawn."""
        children: list[list[int]] = [[] for _ in self.parents]
        for element, parent in enumerate(self.parents):
            if parent >= 0:
                children[parent].append(element)
        return children

    @cached_property
    def drawing_order(self) -> Sequence[int]:
        """The elements' numbers, each followed by those drawn inside it."""
        if not self.inner_roots:
            return range(len(self))
        order, pending = [], [0]
        while pending:
            order.append(number := pending.pop())
            pending.extend(reversed(self.children[number]))
        return order

    @cached_property
    def left(self) -> list[int]:
        return list(accumulate(self.snapshot.x))

    @cached_property
    def top(self) -> list[int]:
        return list(accumulate(self.snapshot.y))

    def box(self, element: int) -> Box | None:
        """The element's place in the top document, unless it was not measured."""
        width = self.snapshot.width[element]
        if width < 0:
            return None
        return Box(self.left[element], self.top[element], width, self.snapshot.height[element])

    def style(self, element: int) -> Style:
        return self._snapshot.styles[self._snapshot.style[element]]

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
        return self._snapshot.base_url or self.url

    def check(self) -> None:
        """Refuses a snapshot from outside unless every reader can rely on it."""
        snapshot, count = self.snapshot, len(self)
        columns = (snapshot.x, snapshot.y, snapshot.width, snapshot.height, self.elements)
        if any(len(column) != count for column in columns) or max(snapshot.style) >= len(snapshot.styles):
            raise PagetrailError("the snapshot's layout does not fit its elements")
        references = chain((tree.host for tree in snapshot.inner), *snapshot.slots)
        if any(element >= count for element in references):
            raise PagetrailError("the snapshot refers to an element that it does not have")
        self._check_nesting()

    def _check_nesting(self) -> None:
        # A loop of hosts or slots is cut off from the root, so this walk misses it.
        level = [0] if self.parents[0] < 0 else []
        reached = 0
        for _ in range(MAX_DEPTH):
            reached += len(level)
            if not (level := [child for element in level for child in self.children[element]]):
                break
        if level:
            raise PagetrailError(f"the snapshot is nested deeper than the limit of {MAX_DEPTH:,}")
        if reached != len(self):
            raise PagetrailError("the snapshot's shadow roots or frames contain themselves")

    @cached_property
    def _trees(self) -> dict[Element, InnerTree]:
        return {root: tree for tree, root in self._inner()}

    def _inner(self) -> Iterator[tuple[InnerTree, Element]]:
        return zip(self.inner, self.inner_roots, strict=True)


def xml_of(root: Element) -> str:
    """A tree as a snapshot holds it."""
    return etree.tostring(root, encoding="unicode")


def _parse(xml: str, parser: etree.XMLParser) -> Element:
    # Declarations, comments and instructions are not elements, and the walker writes none.
    if "<!" in xml or "<?" in xml:
        raise PagetrailError("the snapshot's XML holds more than elements and text")
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        raise PagetrailError(f"the snapshot's XML is malformed: {error}") from None
