"""Makes a tree of HTML without a browser: the one that a browser would capture, with its scripts off.

`html` and `xhtml` parse a document, and `tree` adds its shadow roots and frames. Only when they are first read,
`styles` works out what is shown and how, and `flow` estimates where.
"""

from pagetrail.page.encoding import decode_markup
from pagetrail.page.markup.html import parse_html
from pagetrail.page.markup.limits import check_size
from pagetrail.page.markup.tree import MarkupTree
from pagetrail.page.tree import PageTree
lazy from pagetrail.page.markup.xhtml import parse_xhtml


def parse_markup(markup: str | bytes, url: str, *, charset: str | None = None, is_xhtml: bool = False) -> PageTree:
    """The tree of the page at `url`. `charset` is what a header said of the bytes, if there was one."""
    check_size(markup)
    if isinstance(markup, bytes):
        markup = decode_markup(markup, charset)
    # Text that was read as plain UTF-8 still has its byte order mark.
    markup = markup.removeprefix("\ufeff")
    return MarkupTree(parse_xhtml(markup) if is_xhtml else parse_html(markup), url)
