"""Keeps a page's text from acting on a terminal or breaking a line."""

import json
import re
from datetime import datetime

lazy import msgspec

# Control characters, line separators, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def printable_json(line: str) -> str:
    """The same value, with the unsafe characters that JSON allows written as escapes."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def json_line(value: object) -> str:
    """A Struct or dataclass becomes an object, and a datetime ISO 8601 text in whole seconds."""
    # msgspec would write UTC as Z, and a fraction of a second only where there is one.
    plain = msgspec.to_builtins(value, builtin_types=[datetime])
    return printable_json(
        json.dumps(plain, ensure_ascii=False, default=lambda time: time.isoformat(timespec="seconds"))
    )
