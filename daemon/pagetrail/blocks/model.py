"""What segmentation gives."""

from typing import Literal

from msgspec import Struct

Method = Literal["stable", "weight"]
Role = Literal[
    "Header", "Footer", "Menu", "Logo", "Content", "Advertisement", "External Link", "Form", "Sidebar", "Dialog"
]


class Block(Struct):
    """A part of a page: the subtrees of `elements`, less the blocks nested in it.

    `box` is x, y, width and height. `characters` counts visible text, nested blocks included.
    In a page's list, a block comes after its parent.
    """

    id: str
    name: str
    role: Role
    level: int
    parent: str | None
    elements: list[int]
    box: tuple[int, int, int, int]
    characters: int
