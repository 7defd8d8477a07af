"""Infers a URL pattern, and the id in it, from addresses of pages that a template is for."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from urllib.parse import parse_qsl, unquote

from pagetrail.addresses import normal_address, split_address

_SPECIAL = re.compile(r"[\\^$|*+()\[\]{}]")
_NUMBER = re.compile(r"(?<![%\d])(?<!%\d)\d{3,}")
_ANY_SEGMENT = "[^/]+"
# The segment after one of these is a user's name.
_USERS = re.compile(r"u|users?|profiles?|people|members?|customers?|patients?", re.IGNORECASE)
_SUFFIX = re.compile(r"\.[a-z]{3,5}$")


def infer_patterns(addresses: Iterable[str], concept: str | None, names_someone: Callable[[str], bool]) -> list[str]:
    """A pattern for each depth of path. With `concept`, it captures what tells the pages apart as that one's id."""
    unique = {normal_address(url): url for url in addresses if split_address(url)[0]}
    pages = sorted(map(_Address, unique.values()), key=lambda page: len(page.segments))
    groups = groupby(pages, key=lambda page: len(page.segments))
    return [_pattern(list(group), concept, names_someone) for _, group in groups]


def are_kin(one: str, other: str) -> bool:
    """Whether two addresses could be of one kind of page."""
    first, second = _Address(one).segments, _Address(other).segments
    return len(first) == len(second) and (len(first) < 2 or first[0] == second[0])


class _Address:
    """A route in the fragment counts as more of the path."""

    def __init__(self, url: str) -> None:
        self.scheme = url.partition(":")[0].lower()
        self.site = split_address(url)[0]
        rest, _, route = normal_address(url).removeprefix(self.site).partition("#")
        path, _, query = rest.partition("?")
        self.segments = (f"{path}/#{route.partition('?')[0]}" if route else path).split("/")[1:]
        self.query = dict(parse_qsl(query))


def _pattern(pages: list[_Address], concept: str | None, names_someone: Callable[[str], bool]) -> str:
    columns = list(zip(*(page.segments for page in pages), strict=True))
    varying = [n for n, column in enumerate(columns) if len(set(column)) > 1 or _looks_particular(column[0], pages)]
    parameter = _id_parameter(pages) if concept and not any(_has_number(columns[n]) for n in varying) else None
    if concept and not varying and not parameter and len(pages) == 1 and columns:
        varying = [len(columns) - 1]
    if concept and len(pages) == 1 and varying and not parameter:
        # With nothing to compare, whatever lies between the section and the id may vary too.
        varying = sorted({*varying, *range(1, len(columns))})
    open_segments = {*varying, *_personal_segments(pages[0].segments, names_someone)}
    parts = [_ANY_SEGMENT if n in open_segments else _literal(column[0]) for n, column in enumerate(columns)]
    query = ""
    if concept and parameter:
        query = f"?(.*&)?{_literal(parameter)}=({concept}.id[[^&]*])(&.*)?"
    elif concept:
        distinct = [n for n in varying if len(set(columns[n])) == len(pages)]
        numbered = [n for n in distinct if _has_number(columns[n])]
        # A name alone, such as a model's, may need the rest of the path to be an id.
        if numbered:
            position = max(numbered, key=lambda n: (len(max(_NUMBER.findall(columns[n][0]) or [""], key=len)), n))
            parts[position] = _capture(columns[position], concept)
        elif len(varying) == 1 and distinct:
            parts[distinct[0]] = _capture(columns[distinct[0]], concept)
    return f"{pages[0].scheme}://{pages[0].site}/{'/'.join(parts)}{query}"


def _personal_segments(segments: list[str], names_someone: Callable[[str], bool]) -> list[int]:
    """One user's pages all have that user's name in the same place."""
    return [
        position
        for position, (before, segment) in enumerate(pairwise(["", *map(unquote, segments)]))
        if _USERS.fullmatch(before) or segment.startswith("~") or "@" in segment or names_someone(segment)
    ]


def _looks_particular(segment: str, pages: list[_Address]) -> bool:
    return len(pages) == 1 and (segment.isdigit() or bool(_NUMBER.search(segment)))


def _has_number(column: Sequence[str]) -> bool:
    """Years and the like, which many pages share, do not count."""
    return all(
        (segment.isdigit() or _NUMBER.search(segment)) and not re.fullmatch(r"(.*\D)?(19|20)\d\d(\D.*)?", segment)
        for segment in column
    )


def _capture(column: Sequence[str], concept: str) -> str:
    if all(map(str.isdigit, column)):
        return f"({concept}.id[0-9]*)"
    suffixes = {found[0] if (found := _SUFFIX.search(segment)) else "" for segment in column}
    return f"({concept}.id[[^/]*]){suffixes.pop() if len(suffixes) == 1 else ''}"


def _id_parameter(pages: list[_Address]) -> str | None:
    shared = [name for name in pages[0].query if all(page.query.get(name) for page in pages)]
    distinct = [name for name in shared if len({page.query[name] for page in pages}) == len(pages)]
    named = [name for name in distinct if re.search(r"(id|sku|isbn|no|item|product)$", name, re.IGNORECASE)]
    return next(iter(named or (distinct if len(pages) > 1 else [])), None)


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
