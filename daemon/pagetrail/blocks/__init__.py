"""Splits a page into named blocks."""

from pagetrail.blocks.model import Block, Method, Role
from pagetrail.page.tree import PageTree
lazy from pagetrail.blocks.cover import block_texts, owners
lazy from pagetrail.blocks.identity import identify
lazy from pagetrail.blocks.labels import apply_labels
lazy from pagetrail.blocks.layouts import layout_key
lazy from pagetrail.blocks.outline import outline_of
lazy from pagetrail.blocks.parts import finish
lazy from pagetrail.blocks.stable import stable_parts
lazy from pagetrail.blocks.weight import weight_parts

__all__ = ["VERSION", "Block", "Method", "Role", "apply_labels", "block_texts", "layout_key", "owners", "segment"]

# Raised whenever results change, so that stored views are rebuilt.
VERSION = 4


def segment(page: PageTree, method: Method = "stable") -> list[Block]:
    """The page's blocks, each after its parent. Every shown text is in one."""
    outline = outline_of(page)
    parts = weight_parts(outline) if method == "weight" else stable_parts(outline)
    identify(outline, parts)
    return [finish(outline, part) for part in parts]
