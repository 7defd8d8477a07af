"""A template file as the text that a person edits, and back again in the file's own encoding and line endings."""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from pagetrail.errors import PagetrailError
from pagetrail.templates.read.document import marked_encoding

_DECLARED = re.compile(r"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_LINE_END = re.compile(r"\r\n|\r|\n")
_DECLARATION_BYTES = 200
_MARK = "\ufeff"


def editable_text(data: bytes) -> str:
    return _LINE_END.sub("\n", _text_of(data).removeprefix(_MARK))


def edited_content(data: bytes, text: str) -> bytes:
    """The file with this text in it. Its encoding changes only if the text declares another."""
    old = _text_of(data)
    new = _with_line_ends(_LINE_END.split(text), old.removeprefix(_MARK))
    keeps_encoding = _declared(new) == _declared(old.removeprefix(_MARK))
    encoding = (marked_encoding(data) if keeps_encoding else None) or _declared(new)
    mark = _MARK if keeps_encoding and old.startswith(_MARK) else ""
    try:
        return (mark + new).encode(encoding, "xmlcharrefreplace")
    except LookupError, UnicodeError:
        raise PagetrailError(f"the text cannot be written as {encoding}; declare UTF-8") from None


def _text_of(data: bytes) -> str:
    encoding = marked_encoding(data) or _declared(data[:_DECLARATION_BYTES].decode("utf-8-sig", "replace"))
    try:
        return data.decode(encoding)
    except LookupError, UnicodeError:
        # It is not in the encoding that it declares, which saving will mend. This is the usual culprit.
        return data.decode("cp1252", "replace")


def _declared(text: str) -> str:
    try:
        return codecs.lookup(match[1]).name if (match := _DECLARED.match(text)) else "utf-8"
    except LookupError:
        return "utf-8"


def _with_line_ends(lines: list[str], old: str) -> str:
    """A line that was there keeps its ending, and a new one gets the commonest."""
    old_ends = _LINE_END.findall(old)
    kinds = Counter(old_ends)
    ends = [max(kinds, key=kinds.__getitem__, default="\n")] * (len(lines) - 1)
    if len(kinds) > 1:
        matcher = SequenceMatcher(None, _LINE_END.split(old)[:-1], lines[:-1])
        for start, new_start, size in matcher.get_matching_blocks():
            ends[new_start : new_start + size] = old_ends[start : start + size]
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
