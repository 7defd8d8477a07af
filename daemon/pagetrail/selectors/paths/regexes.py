"""`regex=`: keeps a part of a value."""

import re
from functools import lru_cache
from math import prod

lazy import regex

from pagetrail.errors import PagetrailError
from pagetrail.selectors.paths.limit import RULE_SECONDS, RunawayError, in_time

_MOST_LENGTH = 2_000
_MOST_UNROLLED = 100_000


class Regex:
    """An author's regular expression, which is stopped if it runs away."""

    def __init__(self, text: str) -> None:
        # Unlike `re`, this package can stop a match. It takes a while to import, and most templates need none.
        if len(text) > _MOST_LENGTH:
            raise PagetrailError(f"it is longer than the limit of {_MOST_LENGTH:,} characters")
        # Counts are unrolled when compiling, so those of nested groups multiply.
        of_groups = prod(max(1, int(count)) for count in re.findall(r"\)\{(\d+)", text))
        if of_groups * max(map(int, re.findall(r"\{(\d+)", text)), default=1) > _MOST_UNROLLED:
            raise PagetrailError("its counts are too large; use + or *")
        try:
            self._compiled = regex.compile(text)
        except (regex.error, RecursionError, ValueError) as error:
            raise PagetrailError(str(error)) from None

    def parts(self, value: str, *, every: bool) -> list[str]:
        """What the first match keeps, or every one: its first group that took part, or else all of it."""
        parts = []
        try:
            for match in self._compiled.finditer(value, timeout=RULE_SECONDS, concurrent=True):
                groups = match.groups() or (match[0],)
                if part := next(filter(None, groups), "").strip():
                    parts.append(part)
                    if not every:
                        break
            in_time()
        except TimeoutError, MemoryError:
            raise RunawayError from None
        return parts


compile_regex = lru_cache(maxsize=4096)(Regex)
