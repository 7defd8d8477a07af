"""Splits a page into named blocks."""

from pagetrail.blocks.cover import block_texts, owners
from pagetrail.blocks.identity import identify
from pagetrail.blocks.labels import apply_labels
from pagetrail.blocks.layouts import layout_key
from pagetrail.blocks.model import Block, Method, Role
from pagetrail.blocks.outline import outline_of
from pagetrail.blocks.parts import finish
from pagetrail.blocks.stable import stable_parts
from pagetrail.blocks.weight import weight_parts
from pagetrail.page.tree import PageTree

__all__ = ["VERSION", "Block", "Method", "Role", "apply_labels", "block_texts", "layout_key", "owners", "segment"]

# Raised whenever results change, so that stored views are rebuilt.
VERSION = 1


def segment(page: PageTree, method: Method = "stable") -> list[Block]:
    """The page's blocks, each after its parent. Every shown text is in one."""
    outline = outline_of(page)
    parts = weight_parts(outline) if method == "weight" else stable_parts(outline)
    identify(outline, parts)
    return [finish(outline, part) for part in parts]
