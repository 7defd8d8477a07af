"""Tells which pages of a site share a layout."""

from pagetrail.blocks.identity import digest
from pagetrail.blocks.model import Block
from pagetrail.page import Page


def layout_key(page: Page, blocks: list[Block]) -> str:
    title = next(page.root.iter("h1"), page.root)
    return digest("/".join(str(element.tag) for element in title.iterancestors()))
