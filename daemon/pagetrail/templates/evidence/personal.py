"""Tells a site's own wording from what may be a person's name or street, which a template must not quote.

Comparing pages cannot tell them apart, since a user's name is the same on all of that user's pages.
"""

import re
from functools import cache, lru_cache
from itertools import pairwise
lazy from importlib.resources import files

from pagetrail.page.text import without_invisibles
from pagetrail.templates.evidence.names import stems_of, words_of
from pagetrail.templates.evidence.outline import TextOutline

_WORD = re.compile(r"[^\W\d_]+")
_GREETED = re.compile(r"(?:\b(?:hello|hi|hey|dear|welcome(?: back)?|in as)[,:]? |(?<!\w)@)(\w[\w.-]*)", re.IGNORECASE)
_OWNER = re.compile(r"([^\W\d_]+)['’]s\b|\b(?:for|to|by|from) ([^\W\d_]+)")
_STREETS = frozenset({"street", "st", "road", "rd", "avenue", "ave", "lane", "drive", "way", "place", "square"})
_LONGEST_READ = 120


def is_quotable(outline: TextOutline, text: str, *, is_label: bool, field: str = "") -> bool:
    """Whether a template may quote the text: one of common words, or a label that names no one."""
    text = without_invisibles(text)
    if not any(map(_is_uncommon, _without(field, _WORD.findall(text)))):
        return True
    owners = (word for match in _OWNER.findall(text) for word in match if word[:1].isupper())
    return is_label and not any(map(_is_uncommon, owners)) and not _pairs_in(text) and not names_someone(outline, text)


def names_someone(outline: TextOutline, text: str) -> bool:
    """Whether a text, an id or a class spells out a name that the page shows."""
    if outline.people is None:
        outline.people = _people_in([without_invisibles(each) for each in (outline.page.title, *outline.texts)])
    words = words_of(without_invisibles(text))
    return not outline.people.isdisjoint((*words, *map("".join, pairwise(words))))


def _people_in(texts: list[str]) -> frozenset[str]:
    """The names that the texts greet or spell out, each in lower case and without spaces."""
    short = [text for text in texts if len(text) <= _LONGEST_READ]
    # The name in a greeting often has an element of its own.
    names = (name for pair in pairwise([*short, ""]) for name in _GREETED.findall(" ".join(pair)))
    greeted = {"".join(words_of(name)) for name in names if _is_uncommon(name)}
    pairs = (pair for text in short for pair in _pairs_in(text))
    return frozenset(greeted.union(*((first + last, first[0] + last) for first, last in pairs)))


def is_part_of_name(words: str, text: str) -> bool:
    """Whether the text has one of these words in a first and last name, or a street."""
    return any(word in pair for word in words_of(words) for pair in _pairs_in(text))


def _pairs_in(text: str) -> set[tuple[str, str]]:
    """Neighbouring capitalised words that could be a first and last name, or a street. They are in lower case."""
    return {
        (first.casefold(), second.casefold())
        for first, second in pairwise(_WORD.findall(text))
        if first[0].isupper() and second[0].isupper() and f"{first} {second}" in text
        if _is_uncommon(first) and (_is_uncommon(second) or second.casefold() in _STREETS)
    }


def _without(field: str, words: list[str]) -> list[str]:
    """The words that are not in the field's name, which is the user's own choice."""
    return [word for word in words if not stems_of(word) <= stems_of(field)]


@lru_cache(maxsize=8192)
def _is_uncommon(word: str) -> bool:
    return _common_words().isdisjoint((word.casefold(), word.casefold().removesuffix("s")))


@cache
def _common_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("common_words.txt").read_text(encoding="utf-8").split())
