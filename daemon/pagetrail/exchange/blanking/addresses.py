"""Rewrites parts of an address, and leaves the rest exactly as it was written."""

import re
from collections.abc import Callable
from urllib.parse import quote, unquote

Rewrite = Callable[[str], str]

_PARTS = re.compile(r"((?:[A-Za-z][\w+.-]*:)?//[^/?#]*|)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_PARAMETERS = re.compile(r"[^/?=]*=")
_NESTED = re.compile(r"[\w.:-]*[/?#]|[\w-]+=")
# An address ends before the quote or bracket around it, and before the punctuation of its sentence.
_IN_TEXT = re.compile(
    r"""(?:https?://|(?<![\w/<])(?:#!?)?/(?=[\w%/])|[?#](?=[\w-]+=))(?:[^\s"'<>()]|'(?=\w))*(?<![.,;])"""
)
_MOST_ESCAPINGS = 5


def rewrite_address(address: str, path: Rewrite, parameter: Callable[[str, str], str]) -> str:
    """`path` is given its path and its route after `#`. `parameter` is given each name and value, in either."""

    def parameters(text: str) -> str:
        pairs = (pair.partition("=") for pair in text.split("&"))
        return "&".join(
            f"{name}={parameter(name, value)}" if mark else parameter("", name) for name, mark, value in pairs
        )

    def rewritten(text: str) -> tuple[str, str | None]:
        parts = _PARTS.fullmatch(text)
        assert parts, "every part may be empty"
        origin, steps, query, fragment = parts.groups()
        return origin + path(steps) + ("" if query is None else f"?{parameters(query)}"), fragment

    result, fragment = rewritten(address)
    for part in [] if fragment is None else fragment.split("#"):
        result += "#" + (parameters(part) if _PARAMETERS.match(part) else rewritten(part)[0])
    return result


def rewrite_nested(value: str, rewrite: Rewrite) -> str | None:
    """Rewrites the address that a parameter's value holds, escaped any number of times. None if it holds none."""
    address = value
    for escapings in range(_MOST_ESCAPINGS):
        if _NESTED.match(address):
            if (result := rewrite(f"?{address}")[1:] if _PARAMETERS.match(address) else rewrite(address)) == address:
                return value
            for _ in range(escapings):
                result = quote(result, safe="+", errors="replace")
            return result
        address = unquote(address)
    return None


def rewrite_in_text(text: str, rewrite: Rewrite) -> str:
    return _IN_TEXT.sub(lambda address: rewrite(address[0]), text)
