"""Rewrites parts of an address, and leaves the rest exactly as it was written."""

import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from pagetrail.exchange.blanking.words import MOST_ESCAPINGS

Rewrite = Callable[[str], str]

_PARTS = re.compile(r"((?:[A-Za-z][\w+.-]*:)?//[^/?#]*|)([^?#]*)(?:\?([^#]*))?")
_PARAMETERS = re.compile(r"[^/?=]*=")
_NESTED = re.compile(r"[\w.:-]*[/?#]|[\w-]+=")
# An address ends before the quote or bracket around it, and before the punctuation of its sentence.
_IN_TEXT = re.compile(
    r"""(?:https?://|(?<![\w/<])(?:#!?)?/(?=[\w%/])|[?#](?=[\w-]+=))(?:[^\s"'<>()]|'(?=\w))*(?<![.,;])"""
)


def rewrite_address(address: str, path: Rewrite, parameter: Callable[[str, str], str]) -> str:
    """Rewrites an address's paths and parameters, those in a route after `#` too.

    `path` is given each path, and `parameter` each name and value.
    """

    def parameters(text: str) -> str:
        pairs = (pair.partition("=") for pair in text.split("&"))
        return "&".join(
            f"{name}={parameter(name, value)}" if mark else parameter("", name) for name, mark, value in pairs
        )

    def rewritten(text: str) -> str:
        parts = _PARTS.fullmatch(text)
        assert parts, "every part may be empty"
        origin, steps, query = parts.groups()
        return origin + path(steps) + ("" if query is None else f"?{parameters(query)}")

    start, *fragments = address.split("#")
    result = rewritten(start)
    for fragment in fragments:
        result += "#" + (parameters(fragment) if _PARAMETERS.match(fragment) else rewritten(fragment))
    return result


def rewrite_nested(value: str, rewrite: Rewrite) -> str | None:
    """Rewrites the address that a parameter's value holds, escaped any number of times. None if it holds none."""
    address = value
    for escapings in range(MOST_ESCAPINGS):
        if _NESTED.match(address):
            result = rewrite(f"?{address}").removeprefix("?") if _PARAMETERS.match(address) else rewrite(address)
            if result == address:
                return value
            for _ in range(escapings):
                result = quote(result, safe="+", errors="replace")
            return result
        address = unquote(address)
    return None


def rewrite_in_text(text: str, rewrite: Rewrite) -> str:
    """Rewrites each address that stands in a text."""
    return _IN_TEXT.sub(lambda address: rewrite(address[0]), text)
