"""Makes a tree of HTML without a browser: the one that a browser would capture, with its scripts off.

`html` and `xhtml` parse a document, and `tree` adds its shadow roots and frames. Only when they are first read,
`styles` works out what is shown and how, and `flow` estimates where.
"""

import re
from contextlib import suppress

from pagetrail.page.encoding import decode_markup
from pagetrail.page.links import base_address, resolved
from pagetrail.page.markup.document import Document
from pagetrail.page.markup.html import parse_html
from pagetrail.page.markup.limits import check_size
from pagetrail.page.markup.tree import MarkupTree
from pagetrail.page.sources.model import SavedPage
from pagetrail.page.sources.resources import saved_resource, shown_at
from pagetrail.page.tree import PageTree
lazy from pagetrail.page.markup.xhtml import parse_xhtml

_RELATIVE_ADDRESS = re.compile(r"""(url\(\s*+["']?+)(?![a-z]++:|[/#])([^"'()]++)""")


def parse_markup(markup: str | bytes, url: str, *, charset: str | None = None, is_xhtml: bool = False) -> PageTree:
    """The tree of the page at `url`. `charset` is what a header said of the bytes, if there was one."""
    return parse_saved(SavedPage(markup, url, charset, is_xhtml), url)


def parse_saved(saved: SavedPage, url: str) -> PageTree:
    """The same, with the style sheets that were saved with the page."""
    check_size(markup := saved.markup)
    if isinstance(markup, bytes):
        markup = decode_markup(markup, saved.charset)
    # Text that was read as plain UTF-8 still has its byte order mark.
    markup = markup.removeprefix("\ufeff")
    document = parse_xhtml(markup) if saved.is_xhtml else parse_html(markup)
    if saved.folder or saved.resources:
        _read_linked_sheets(document, saved)
    return MarkupTree(document, url)


def _read_linked_sheets(document: Document, saved: SavedPage) -> None:
    base, read = base_address(document.root, shown_at(saved)), set()
    for position, (node, _) in enumerate(document.sheets):
        if node.tag == "link":
            with suppress(ValueError):
                sheet = saved_resource(saved, resolved(base, node.attrs.sget("href").strip()))
                # Each is read once, however often it is linked.
                if sheet and sheet not in read:
                    read.add(sheet)
                    text = sheet.content.decode("utf-8-sig", errors="replace")
                    document.sheets[position] = node, _as_if_inline(text, node.attrs.sget("href").strip())


def _as_if_inline(sheet: str, address: str) -> str:
    """A linked sheet's addresses are relative to itself, and an inline one's to the page."""
    if not address.startswith(("/", "http:", "https:")):
        return _RELATIVE_ADDRESS.sub(lambda found: found[1] + address[: address.rfind("/") + 1] + found[2], sheet)
    return _RELATIVE_ADDRESS.sub(lambda found: found[1] + resolved(address, found[2]), sheet)
