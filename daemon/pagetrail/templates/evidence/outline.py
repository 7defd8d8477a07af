"""A page as the run of its texts in reading order, and the spots in it that can hold a value."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from lxml import etree

from pagetrail.page.text import collapse, is_unread, visible_text
from pagetrail.page.tree import Element, PageTree
lazy from pagetrail.templates.evidence.claims import Claims
lazy from pagetrail.templates.evidence.roles.model import Answer


class Spot(NamedTuple):
    """An element, or its `part`: one of its own texts (`text()[2]`, blank ones not counted) or an attribute (`@href`).

    It covers the page's texts from `start` up to `end`.
    """

    element: Element
    part: str
    text: str
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def is_own_text(self) -> bool:
        return self.part.startswith("text")

    @property
    def is_attribute(self) -> bool:
        return self.part.startswith("@")


class TextOutline:
    """A page's `texts` in reading order. Each has one of `owners`, and each element has a span of them.

    Shadow roots and frames are read where their hosts stand.
    """

    def __init__(self, page: PageTree) -> None:
        self.page = page
        self.texts: list[str] = []
        self.owners: list[Element] = []
        self.spans: dict[Element, tuple[int, int]] = {}
        # The names that the page shows, once personal.py has looked for them.
        self.people: frozenset[str] | None = None
        # What plays each role on the page, once roles/reading.py has looked for it.
        self.answers: dict[str, Answer | None] = {}
        self._hosts = {root: host for host, root in page.hosted.items()} if page.inner_roots else {}
        self._read()

    def _read(self) -> None:
        texts, owners, spans = self.texts, self.owners, self.spans
        hosted = self.page.hosted if self._hosts else {}
        # The open elements, and the index of the first text in each.
        entered: list[Element] = []
        starts: list[int] = []
        # A walk is interrupted at a host, and goes on once the hosted tree is read.
        walks = [etree.iterwalk(self.page.root, events=("start", "end"))]
        while walks:
            for event, element in walks[-1]:
                if event == "start":
                    entered.append(element)
                    starts.append(len(texts))
                    text = element.text
                    if is_unread(element):
                        walks[-1].skip_subtree()
                        continue
                else:
                    spans[entered.pop()] = (starts.pop(), len(texts))
                    text = element.tail
                if text and not text.isspace():
                    texts.append(" ".join(text.split()))
                    owners.append(entered[-1])
                if hosted and event == "start" and element in hosted:
                    walks.append(etree.iterwalk(hosted[element], events=("start", "end")))
                    break
            else:
                walks.pop()

    def lineage(self, element: Element) -> Iterator[Element]:
        """The element and all that hold it, through hosts too."""
        current: Element | None = element
        while current is not None:
            yield current
            parent = current.getparent()
            current = self._hosts.get(current) if parent is None else parent

    def span(self, element: Element) -> tuple[int, int]:
        """The texts inside the element. One that nobody reads has none."""
        return self.spans.get(element) or next(self.spans[e] for e in self.lineage(element) if e in self.spans)

    def start(self, element: Element) -> int:
        """The index of the element's first text."""
        start, _ = self.span(element)
        return start

    def size(self, element: Element) -> int:
        """How many texts the element holds."""
        start, end = self.span(element)
        return end - start

    def meeting(self, one: Element, other: Element) -> Element:
        """The innermost element that holds both."""
        holders = set(self.lineage(one))
        return next(element for element in self.lineage(other) if element in holders)

    def way(self, ancestor: Element, element: Element) -> list[Element]:
        """The elements that lead down from below the ancestor to the element."""
        return list(takewhile(lambda each: each is not ancestor, self.lineage(element)))[::-1]

    def shown(self, element: Element) -> bool:
        number = self.page.numbers.get(element)
        return number is None or self.page.style(number).shown

    @cached_property
    def spots(self) -> list[Spot]:
        """One for each text: its element, if that holds no other."""
        spots = []
        counts: dict[Element, int] = {}
        for index, (text, owner) in enumerate(zip(self.texts, self.owners, strict=True)):
            part = ""
            if self.spans[owner] != (index, index + 1) or owner.tag == "shadow-root":
                counts[owner] = counts.get(owner, 0) + 1
                part = f"text()[{counts[owner]}]"
            # A spot has the value that it would give. `texts` stay as they are written, for selectors to quote.
            spots.append(Spot(owner, part, collapse(text) or text, index, index + 1))
        return spots

    @cached_property
    def counts(self) -> Counter[str]:
        """How often the page has each text."""
        return Counter(self.texts)

    @cached_property
    def claims(self) -> Claims:
        return Claims(self.page)

    def bare(self, element: Element) -> Spot:
        """The element as a spot without its text, for when only its place matters."""
        return Spot(element, "", "", *self.span(element))

    def whole(self, element: Element) -> Spot:
        """The element as a spot with all the text that it shows."""
        return Spot(element, "", visible_text(self.page, element), *self.span(element))
