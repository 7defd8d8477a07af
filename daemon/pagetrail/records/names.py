"""Names of concepts, attributes and templates match ignoring case and spaces."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

_MOST_CANDIDATES = 200
_LONGEST_COMPARED = 100
_LEAST_LIKENESS = 0.7


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The name in the form in which it is compared."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known name, or nothing if none is near."""
    by_key = {name_key(candidate): candidate for candidate in islice(known, _MOST_CANDIDATES)}
    near = get_close_matches(name_key(name)[:_LONGEST_COMPARED], by_key, n=1, cutoff=_LEAST_LIKENESS)
    return f'; did you mean "{by_key[near[0]]}"?' if near else ""
