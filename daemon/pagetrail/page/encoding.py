"""Which encoding a saved page's bytes are in. The browser and the parser both ask here, so they agree."""

from w3lib.encoding import html_to_unicode, resolve_encoding


def decode_markup(markup: bytes, charset: str | None) -> str:
    return html_to_unicode(content_type("text/html", markup, charset), markup)[1]


def content_type(media_type: str, markup: str | bytes, charset: str | None) -> str:
    """What is valid UTF-8 is UTF-8, unless its server said otherwise: a page saved again keeps its old `meta`."""
    if isinstance(markup, bytes) and charset and resolve_encoding(charset):
        return f"{media_type}; charset={charset}"
    return f"{media_type}; charset=utf-8" if isinstance(markup, str) or _is_utf8(markup) else media_type


def _is_utf8(markup: bytes) -> bool:
    try:
        return not markup.decode().isascii()
    except UnicodeDecodeError:
        return False
