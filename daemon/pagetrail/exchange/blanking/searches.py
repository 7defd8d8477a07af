"""Knows which words were searched for, and takes them out of addresses.

Where the browser said what was typed, its address shows where that site puts a search: under which parameter, or after
which step of the path. Without that there are only guesses, from the usual names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from pagetrail.exchange.blanking.addresses import rewrite_address, rewrite_nested
from pagetrail.exchange.blanking.words import BLANK, TextRange, WordMatch, Words, blanked, key_of, unescaped

_SEARCH_NAME = re.compile(
    r"(\w+\[)?(o?q|_?nkw|wd|query|(field-)?keywords?|search[_-]?(query|terms?|text|words?|string|for|key)?)(\[?\])?",
    re.IGNORECASE,
)
# These give a size, an order or a key as often as a search.
_DOUBTFUL_NAME = re.compile(r"s|k|kw|text|(utm_)?terms?", re.IGNORECASE)
# These say which page is meant, so their values are the site's own even if someone searched for the same.
_IDENTIFYING_NAME = re.compile(r"(.*[_-])?(id|sku|slug|page|product|item|category|lang|sort|order)", re.IGNORECASE)
_AFTER_SEARCH = re.compile(r"(?:^|/)search/(.+)", re.IGNORECASE | re.DOTALL)
_PART_OF_SEARCHING = re.compile(
    r"(advanced|all|feed|help|images|index|page|results?|saved|settings|suggest|tips)(\.\w+)?|\d{0,3}"
    r"|.*\.(css|js|png|svg|gif|jpe?g|webp|php|aspx?|jsp)",
    re.IGNORECASE,
)
_EXTENSION = re.compile(r"\.[a-z]{2,4}\Z")
_PAGING = re.compile(r"(/(p|page)[/-]?\d+)?/?\Z")
_FOLDER = re.compile(r"\A/[^/]+/\Z|/search/?\Z")
_SHORTEST_TELLING = 3
_MOST_NESTING = 8


class TypedSearch(NamedTuple):
    """Words that were typed into a search box, and the addresses of a visit that they led to."""

    words: str
    addresses: list[str]


class Guess(NamedTuple):
    """Words that an address seems to search for. `doubtful_name` is their parameter's, if it often holds others."""

    words: str
    doubtful_name: str = ""


class _Parts(NamedTuple):
    paths: list[str]
    parameters: list[tuple[str, str]]


class _PathPlace(NamedTuple):
    """Where words stand in a path: after which step, and with which key."""

    after: str
    key: str


class Searches:
    """What was searched for on some sites, and where their addresses put it.

    `others` are the addresses of the visits in which nothing was typed.
    """

    def __init__(self, typed: list[TypedSearch], others: Iterable[str]) -> None:
        self._phrases = {key_of(search.words): search.words for search in typed}
        self._typed = Words(self._phrases.values())
        # The parameters, and the places in paths, that hold searches.
        self._names: set[str] = set()
        self._places: set[_PathPlace] = set()
        # The steps of the other addresses: all of them, and those that have more below.
        self._visited_places: set[_PathPlace] = set()
        self._folders: set[_PathPlace] = set()
        addresses: defaultdict[str, list[str]] = defaultdict(list)
        for search in typed:
            addresses[key_of(search.words)] += search.addresses
        guessed = []
        for address in set(others).difference(*addresses.values()):
            guessed += [guess.words for guess in guesses_in(address) if not guess.doubtful_name]
            for path in _parts(address).paths:
                steps = _PAGING.sub("", path).removeprefix("/").split("/")
                places = [_PathPlace(before, key_of(step)) for before, step in pairwise(["", *steps])]
                self._visited_places.update(places)
                self._folders.update(places[:-1])
        self._telling = Words(filter(is_telling, [*self._phrases.values(), *guessed]))
        for key, phrase in self._phrases.items():
            self._learn(Words([phrase]), [_parts(address) for address in addresses[key]])

    def typed_in(self, address: str) -> set[str]:
        """The typed words that the address searches for, as does the second page of results or a bookmark."""
        paths, parameters = _parts(address)
        matches = [match for path in paths for match in self._in_places(path)]
        matches += [match for name, value in parameters if name in self._names for match in self._typed.matches(value)]
        return {self._phrases[match.key] for match in matches}

    def remove(self, address: str, own: Words, nesting: int = 0) -> str:
        """The address without search words. `own` are those that led to the page that has it or holds it."""
        if nesting > _MOST_NESTING:
            return ""
        return rewrite_address(address, partial(self._path, own), partial(self._parameter, own, nesting))

    def _learn(self, words: Words, parts: list[_Parts]) -> None:
        """Notes where these addresses have the words.

        A path may hold them by chance, as /shop/?q=shop does, so the plainest sign of a search is believed.
        """
        parameters = (parameter for part in parts for parameter in part.parameters)
        names = {
            name for name, value in parameters if words.is_all_of(value) or (words.spans(value) and not _nests(value))
        }
        self._names |= names
        paths = (path for part in parts for path in part.paths)
        places = {path: _place(path, matches[-1]) for path in paths if (matches := words.matches(path))}
        endings = {places[path] for path in places if words.is_all_of(_last_step(path)) and not _FOLDER.search(path)}
        if names:
            self._places |= endings - self._folders
        elif endings:
            # /find/WORD may well be the folder of /find/WORD/2, but a first step that is a folder is the site's.
            self._places |= {place for place in endings if place.after or place not in self._folders}
        else:
            self._places |= set(places.values()) - self._folders

    def _in_places(self, path: str) -> list[WordMatch]:
        return [match for match in self._typed.matches(path) if _place(path, match) in self._places]

    def _path(self, own: Words, path: str) -> str:
        spans = [(match.start, match.end) for match in self._in_places(path)]
        # A page of results links to the same search elsewhere, as in /feeds/WORD.xml.
        if own.is_all_of(_last_step(path)):
            last = own.matches(path)[-1:]
            spans += [(match.start, match.end) for match in last if _place(path, match) not in self._visited_places]
        return blanked(path, [*spans, *_steps_after_search(path)])

    def _parameter(self, own: Words, nesting: int, name: str, value: str) -> str:
        if _SEARCH_NAME.fullmatch(unquote(name)) or _DOUBTFUL_NAME.fullmatch(name):
            return ""
        if name in self._names:
            value = self._typed.blank(value)
        if _IDENTIFYING_NAME.fullmatch(name):
            return value
        if self._telling.is_all_of(value) and not unescaped(value).startswith("/"):
            return BLANK
        if (nested := rewrite_nested(value, partial(self.remove, own=own, nesting=nesting + 1))) is not None:
            return nested
        echoes = [(match.start, match.end) for match in own.matches(value) if is_telling(match.key)]
        return blanked(value, [*self._telling.spans(value), *echoes])


def guesses_in(address: str) -> list[Guess]:
    """What an address seems to search for, going by the usual names."""
    paths, parameters = _parts(address)
    guesses = []
    for name, value in parameters:
        if _SEARCH_NAME.fullmatch(unquote(name)) and key_of(value):
            guesses.append(Guess(_as_typed(value)))
        elif _DOUBTFUL_NAME.fullmatch(name) and is_telling(value):
            guesses.append(Guess(_as_typed(value), name))
    # In /search/products?q=tea the path only says where to look.
    steps = (path[start:end] for path in paths for start, end in _steps_after_search(path))
    return guesses or [Guess(_as_typed(_EXTENSION.sub("", step)).replace("-", " ")) for step in steps]


def is_telling(words: str) -> bool:
    """Whether these are unlikely to turn up by chance, as a number or a letter or two would."""
    key = key_of(words)
    return any(map(str.isalpha, key)) and (len(key) >= _SHORTEST_TELLING or not key.isascii())


@lru_cache(maxsize=256)
def _parts(address: str) -> _Parts:
    """The paths and parameters of the address, of its route, and of the addresses in it."""
    parts = _Parts([], [])

    def path(text: str) -> str:
        parts.paths.append(text)
        return text

    def parameter(nesting: int, name: str, value: str) -> str:
        parts.parameters.append((name, value))
        if nesting < _MOST_NESTING:
            rewrite_nested(value, lambda inner: rewrite_address(inner, path, partial(parameter, nesting + 1)))
        return value

    rewrite_address(address, path, partial(parameter, 0))
    return parts


def _nests(value: str) -> bool:
    return rewrite_nested(value, str) is not None


def _place(path: str, match: WordMatch) -> _PathPlace:
    folder = path[: match.start].rpartition("/")[0]
    return _PathPlace(folder.rpartition("/")[2], match.key)


def _last_step(path: str) -> str:
    return _EXTENSION.sub("", _PAGING.sub("", path).rpartition("/")[2])


def _steps_after_search(path: str) -> Iterator[TextRange]:
    if rest := _AFTER_SEARCH.search(path):
        steps = re.compile("[^/]+").finditer(path, rest.start(1))
        yield from (step.span() for step in steps if not _PART_OF_SEARCHING.fullmatch(step[0]))


def _as_typed(value: str) -> str:
    return unescaped(value).replace("+", " ")
