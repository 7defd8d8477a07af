"""What a value looks like, without what it says: `$1,299.00` and `$5` both have the shape `$9`."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from pagetrail.page.text import collapse

ShapeKind = Literal["money", "number", "address", "mixed", "words"]

_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*)|([^\W\d_]+(?:['’][^\W\d_]+)*)")
_REPEATED_WORD = re.compile(r"\b(Aa|A|a)(?: \1\b)+")
_ADDRESS = re.compile(r"(?:https?://|www\.|/)\S+|\S+@\S+\.\w+")
_LONGEST_SHAPED = 60
_SHAPE_LENGTH = 16
_SHORTEST_CODE = 4
_MOST_WORDS_IN_PRICE = 2
PROSE = "prose"


def _token_shape(token: re.Match[str]) -> str:
    number, word = token.groups()
    if number:
        # The length of a code tells a year from a postcode, and one kind of ISBN from the other.
        return "9" * len(number) if len(number) >= _SHORTEST_CODE and number.isdigit() else "9"
    if not word[0].isupper():
        return "a"
    return "A" if word.isupper() else "Aa"


@lru_cache(maxsize=4096)
def shape_of(text: str) -> str:
    """`9` for each number, and `a`, `Aa` or `A` for each run of words. Punctuation stays."""
    if _ADDRESS.fullmatch(text):
        return "email" if "@" in text and "/" not in text else "url"
    if len(text) > _LONGEST_SHAPED:
        return PROSE
    return _REPEATED_WORD.sub(r"\1", _TOKEN.sub(_token_shape, text.replace("|", "/")))[:_SHAPE_LENGTH].strip()


@lru_cache(maxsize=4096)
def kind_of(shape: str) -> ShapeKind:
    if shape in ("url", "email"):
        return "address"
    if "9" not in shape:
        return "words"
    words = shape.lower().replace("aa", "a").count("a")
    if words <= _MOST_WORDS_IN_PRICE and any(unicodedata.category(character) == "Sc" for character in shape):
        return "money"
    return "mixed" if words else "number"


def comparable(text: str) -> str:
    """The text in one spelling, so that an example as it was typed equals the page's."""
    return text if text.isascii() else collapse(unicodedata.normalize("NFKC", text))
