"""One parsed document or shadow root, held twice: lxml has what a snapshot keeps, and Lexbor matches CSS."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from selectolax.lexbor import LexborNode

from pagetrail.page.tree import Element

SHADOW_WRAPPER = "shadow-root"


@dataclass
class Document:
    """`root` and `source` have the same elements in the same order, but only `root` is blanked or trimmed.

    `sheets` holds each `<style>` or `<link>` with its sheet, and `shadows` each shadow root by its host's `mem_id`.
    `emptied` has the places inside fields and editors, whose shadow roots and frames are left out too.
    """

    root: Element
    source: LexborNode
    sheets: list[tuple[LexborNode, str]]
    shadows: dict[int, LexborNode]
    is_shadow: bool = False
    trimmed: bool = False
    emptied: set[int] = field(default_factory=set)

    @cached_property
    def elements(self) -> list[Element]:
        return list(self.root.iterdescendants() if self.is_shadow else self.root.iter())

    @cached_property
    def places(self) -> dict[int, int]:
        """Where in `elements` each node is, by its `mem_id`. What was trimmed away has no place."""
        nodes = self.source.css("*")
        return {node.mem_id: place for place, node in zip(range(len(self.elements)), nodes, strict=False)}

    @cached_property
    def has_quirks(self) -> bool:
        """Whether the page lacks a modern doctype. Lexbor shows it only by matching classes in any case."""
        probe = self.source.parser.create_node("p")
        probe.attrs["class"] = "A"
        return probe.css_matches(".a")

    def find(self, selector: str) -> Iterator[tuple[int, LexborNode]]:
        """The place and the node of each element that matches, in document order."""
        for node in self.source.css(selector):
            if (place := self.places.get(node.mem_id)) is not None:
                yield place, node
