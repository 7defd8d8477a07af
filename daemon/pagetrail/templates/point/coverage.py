"""Turns a choice of stored pages into a template's address patterns."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from pagetrail.addresses import normal_address, split_address
from pagetrail.protocol.tools import Coverage
from pagetrail.selectors.urls.pattern import UrlPattern
from pagetrail.templates.edit.editor import Patterns
from pagetrail.templates.learn.addresses import are_kin

_SPECIAL = re.compile(r"[\\^$|*+()\[\]{}]")
_MOST_FOLDERS = 3


def folders_of(url: str) -> list[str]:
    """The folders that the page is in, widest first. `/` is the whole site."""
    steps = split_address(url)[1].partition("?")[0].partition("#")[0].split("/")[:-1]
    return ["/".join(steps[:depth]) + "/" for depth in range(1, min(len(steps), _MOST_FOLDERS) + 1)]


def chosen_patterns(start: Patterns, url: str, choice: Coverage, patterns_like: Callable[[str], list[str]]) -> Patterns:
    """`url` is the page that is pointed at. A page that is added brings those like it."""
    urls, exceptions = list(start.urls), list(start.exceptions)
    if choice.scope == "page":
        urls, exceptions = [_only(url)], []
    elif choice.scope in folders_of(url):
        # The narrower patterns stay, for the ids that they capture.
        urls.append(_origin(url) + _literal(choice.scope.removesuffix("/")) + "/.*")
    for address in choice.added:
        exceptions = [pattern for pattern in exceptions if not _matches([pattern], address)]
        if not _matches(urls, address):
            like = [] if choice.scope == "page" else patterns_like(address)
            urls += like if _matches(like, address) else [_only(address)]
    for address in choice.left_out:
        urls = [pattern for pattern in urls if pattern != _only(address)]
        if _matches(urls, address) and not _matches(exceptions, address):
            exceptions.append(_only(address))
    return Patterns(list(dict.fromkeys(urls)), exceptions)


def nearest_first(url: str, addresses: Sequence[str]) -> list[str]:
    """Of addresses that are equally near, the first given stay first."""
    own = normal_address(url).split("/")

    def nearness(address: str) -> tuple[bool, int, bool]:
        steps = normal_address(address).split("/")
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(own, steps, strict=False))
        return steps == own, len(list(shared)), are_kin(url, address)

    return sorted(addresses, key=nearness, reverse=True)


def _matches(patterns: Sequence[str], url: str) -> bool:
    site, rest = split_address(url)
    return any(UrlPattern(pattern, site).matches(rest) for pattern in patterns)


def _origin(url: str) -> str:
    return f"{url.partition(':')[0].lower()}://{split_address(url)[0]}"


def _only(url: str) -> str:
    rest = normal_address(url).removeprefix(split_address(url)[0])
    return _origin(url) + _literal(rest if rest.startswith("/") else f"/{rest}")


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
