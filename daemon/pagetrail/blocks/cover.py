"""Which block each element and each piece of text belongs to."""

from pagetrail.blocks.model import Block
from pagetrail.blocks.outline import drawing_order, outline_of
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree


def owners(page: PageTree, blocks: list[Block]) -> list[int]:
    """For each element, the position in `blocks` of its innermost block, or -1."""
    # The extra last item is the owner of the root's parent, -1.
    found = [-1] * (len(page) + 1)
    for position, block in enumerate(blocks):
        for element in block.elements:
            found[element] = position
    parents = page.parents
    for element in drawing_order(page):
        if found[element] < 0:
            found[element] = found[parents[element]]
    return found[:-1]


def block_texts(page: PageTree, blocks: list[Block]) -> list[str]:
    """Each block's visible text, less that of the blocks nested in it."""
    outline, owner_of = outline_of(page), owners(page, blocks)
    texts: list[list[str]] = [[] for _ in range(len(blocks) + 1)]
    numbers, last = outline.numbers, -1
    for node, text in outline.pieces(0):
        owner = owner_of[numbers[node]]
        texts[owner].append(text if owner == last else f" {text}")
        last = owner
    return [collapse("".join(pieces)) for pieces in texts[:-1]]
