"""What evidence keeps of a text: enough to know it again on a page, and too little to read it.

A user's name stands on every page that the user sees, often as a label does, so no text is safe to quote.
"""

import re
import zlib
from functools import cache, lru_cache

from pagetrail.templates.evidence.labels import bare
from pagetrail.templates.evidence.names import stems_of

COMPARED_LENGTH = 24
# A text has one of 65,536 digests, and a word of a label one of 256.
_DIGEST = re.compile(r"(~[0-9a-f]{4})((?:-[0-9a-f]{2})*)")
_MOST_WORDS = 6
# Words that a label can gain or lose, and still name the same thing.
_FILLERS = "the our your by of on item product no number"


@lru_cache(maxsize=8192)
def text_digest(text: str) -> str:
    """A short hash of the text's start, the same with or without a colon or capitals. A digest stands for itself."""
    if known := _DIGEST.fullmatch(text):
        return known[1]
    key = bare(text[:COMPARED_LENGTH].replace("|", "/").strip())
    return f"~{zlib.crc32(key.encode()) >> 16:04x}" if key else ""


@lru_cache(maxsize=1024)
def label_digest(label: str) -> str:
    """The text's digest and one for each word, by which a reworded label is known."""
    if _DIGEST.fullmatch(label):
        return label
    words = sorted({f"-{zlib.crc32(stem.encode()) >> 24:02x}" for stem in stems_of(label)})
    return text_digest(label) + "".join(words[:_MOST_WORDS])


def label_words(label: str) -> frozenset[str]:
    """The digests of the words of a label, or of its digest."""
    return frozenset(label_digest(label).split("-")[1:])


def names_field(label: str, field: str) -> bool:
    """Whether two labels, or a label and a field's name, have the same words but for fillers. Digests will do."""
    words = label_words(label)
    return bool(words & label_words(field)) and words ^ label_words(field) <= _filler_words()


@cache
def _filler_words() -> frozenset[str]:
    return frozenset(word for filler in _FILLERS.split() for word in label_words(filler))
