"""Keeps a page's text from acting on a terminal or breaking a line."""

import re

# Control characters, line separators, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def printable_json(line: str) -> str:
    """The same value, with the unsafe characters that JSON allows written as escapes."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
