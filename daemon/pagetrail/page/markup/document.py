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

    `sheets` holds the text of each `<style>`, and `shadows` each shadow root, by the `mem_id` of its node in `source`.
    """

    root: Element
    source: LexborNode
    sheets: dict[int, str] = field(default_factory=dict)
    shadows: dict[int, LexborNode] = field(default_factory=dict)
    is_shadow: bool = False
    has_quirks: bool = False
    trimmed: bool = False

    @cached_property
    def elements(self) -> list[Element]:
        return list(self.root.iterdescendants() if self.is_shadow else self.root.iter())

    @cached_property
    def places(self) -> dict[int, int]:
        """Where in `elements` each node is, by its `mem_id`. What was trimmed away has no place."""
        nodes = self.source.css("*")
        return {node.mem_id: place for place, node in zip(range(len(self.elements)), nodes, strict=False)}

    def find(self, selector: str) -> Iterator[tuple[int, LexborNode]]:
        """The place and the node of each element that matches, in document order."""
        for node in self.source.css(selector):
            if (place := self.places.get(node.mem_id)) is not None:
                yield place, node
