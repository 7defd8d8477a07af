"""Makes a page's text fit to be a name."""

import unicodedata
from collections.abc import Iterable

from pagetrail.page.text import collapse

MAX_NAME_LENGTH = 60
_UNSPACED_PUNCTUATION = "、。，；：！？/"


def opening(pieces: Iterable[tuple[int, str]]) -> str:
    """Enough of a text to make a name, without reading the rest."""
    text = ""
    for _, piece in pieces:
        text += piece
        if len(text) > 2 * MAX_NAME_LENGTH:
            if len(start := collapse(text)) > MAX_NAME_LENGTH:
                return start
            text = f"{start} " if text[-1].isspace() else start
    return collapse(text)


def shorten(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    """Fits a text to the limit: at a word or, in a script without spaces, at punctuation or between whole letters."""
    if len(text) <= limit:
        return text
    shortest = limit // 3
    cut = text.rfind(" ", 0, limit)
    if cut < shortest:
        cut = max(text.rfind(mark, 0, limit) for mark in _UNSPACED_PUNCTUATION)
    if cut < shortest:
        cut = limit - 1
        while cut > 1 and unicodedata.category(text[cut]).startswith("M"):
            cut -= 1
    return text[:cut].rstrip(" ,;:.-–—|") + "…"
