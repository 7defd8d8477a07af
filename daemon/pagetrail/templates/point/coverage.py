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
            exceptions.append(_exception(address, [url, *choice.added]))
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
    _, mark, route = normal_address(url).partition("#")
    query = "&".join(_parameters(url))
    return _place(url) + _literal(f"{query and '?'}{query}{mark}{route}")


def _exception(url: str, kept: Sequence[str]) -> str:
    """An address that only adds a parameter, such as `do=login`, to a kept one takes all that have it along."""
    own, other = _parameters(kept[0]), _parameters(url)
    extra = [part for part in other if _name(part) not in map(_name, own)]
    if own and len(extra) == 1 and _place(url) == _place(kept[0]):
        pattern = f"{_place(url)}?(.*&)?{_literal(extra[0])}(&.*)?"
        if _matches([pattern], url) and not any(_matches([pattern], each) for each in kept):
            return pattern
    return _only(url)


def _place(url: str) -> str:
    path = re.split("[?#]", normal_address(url))[0].removeprefix(split_address(url)[0])
    return _origin(url) + _literal(path or "/")


def _parameters(url: str) -> list[str]:
    """Those that count, in the address's own order, which is how a pattern meets them."""
    written = list(map(_name, _query(url).split("&")))
    parts = filter(None, _query(normal_address(url)).split("&"))
    return sorted(parts, key=lambda part: written.index(_name(part)) if _name(part) in written else len(written))


def _query(url: str) -> str:
    return url.partition("#")[0].partition("?")[2]


def _name(parameter: str) -> str:
    return parameter.partition("=")[0]


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
