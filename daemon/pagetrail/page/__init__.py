"""A snapshot as an lxml tree with layout."""

from pagetrail.page.tree import Box, Page, decode_snapshot

__all__ = ["Box", "Page", "decode_snapshot"]
