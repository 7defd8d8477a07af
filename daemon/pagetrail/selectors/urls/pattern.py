"""A `<url>`: which addresses of its file's host it matches, and what it captures from them."""

import re
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

import re2

from pagetrail.addresses import TRACKING_NAMES, TRACKING_PREFIX
from pagetrail.errors import PagetrailError
from pagetrail.selectors.urls import nodes
from pagetrail.selectors.urls.backtracking import safe_source
from pagetrail.selectors.urls.nodes import (
    SINGLE,
    Alternation,
    PatternNode,
    Repeat,
    Sequence,
    any_but,
    literal,
    optional,
    sequence,
)
from pagetrail.selectors.urls.syntax import PatternParser
from pagetrail.sites import host_of, parse_site

MAX_PATTERN_LENGTH = 2_000

RE2_OPTIONS = re2.Options()
RE2_OPTIONS.log_errors = False
RE2_OPTIONS.max_mem = 256 * 1024 * 1024

_ORIGIN = re.compile(r"(?:[^/]*:(?:\\?/){2}|//)?((?:\[[^\]]*\]|\(www\\?\.\)\?|\\[^/]|[^/?#\\])*)")
_SLASH = SINGLE["/"]
_TRACKING = Alternation((*map(literal, TRACKING_NAMES), sequence(literal(TRACKING_PREFIX), any_but("=&#"))))
_TRACKER = sequence(_TRACKING, SINGLE["="], any_but("&#"))
_TRACKERS_BEFORE = nodes.source(Repeat(sequence(_TRACKER, SINGLE["&"]), 0, None))
_TRACKERS_AFTER = nodes.source(Repeat(sequence(SINGLE["&"], _TRACKER), 0, None))


class OtherHostError(PagetrailError):
    """The pattern is well formed, but names a host that its file does not describe."""


class UrlCapture(NamedTuple):
    """The value that a capture such as `(book.id[0-9]*)` took from an address."""

    concept: str
    attribute: str
    value: str


class UrlPattern:
    """A parsed `<url>`. `site` is the file's host, with the pattern's own port if only the pattern has one."""

    def __init__(self, text: str, host: str) -> None:
        if len(text) > MAX_PATTERN_LENGTH:
            raise PagetrailError(f"it is longer than the limit of {MAX_PATTERN_LENGTH:,} characters")
        self.text = text
        self.site, rest = _split_origin(re.sub(r"^\^|(?<!\\)\$$", "", text), host)
        parser = PatternParser(rest)
        self.captures = parser.captures
        self.warnings = parser.warnings
        self._parts = {mark: sequence(*items) for mark, items in parser.parts.items() if items or not mark}
        if "{" in text:
            # Only counts can make a pattern of this length too large for RE2.
            self._compiled  # noqa: B018

    @cached_property
    def source(self) -> str:
        """The expression for RE2, which matches all that follows the host."""
        return self._assemble({mark: nodes.source(part, captures=True) for mark, part in self._optional_slash.items()})

    @cached_property
    def browser_source(self) -> str | None:
        """The expression for JavaScript, which matches a whole address. None if no safe form is small enough."""
        parts = {mark: safe_source(part) for mark, part in self._optional_slash.items()}
        if None in parts.values():
            return None
        host = nodes.source(literal(host_of(self.site)))
        port = self.site[len(host_of(self.site)) + 1 :]
        start = rf"(?:[^/?#]*@)?(?:www\.)?{host}\.?"
        origin = f"https?://{start}:{port}" if port else f"https?://{start}(?::[0-9]+)?"
        if port in ("80", "443"):
            origin = f"https?://{start}(?::{port})?"
        return f"^{origin}(?=/){self._assemble({mark: part or '' for mark, part in parts.items()})}$"

    def matches(self, rest: str) -> bool:
        """`rest` is all that follows the address's host."""
        return self._compiled.fullmatch(rest.encode()) is not None

    def capture(self, rest: str) -> list[UrlCapture]:
        """What the captures take from a matching address. `rest` is all that follows its host."""
        if not self.captures:
            return []
        match = self._compiled.fullmatch(rest.encode())
        query = range(rest.find("?") + 1, len(rest.partition("#")[0])) if "?" in rest else range(0)
        found = []
        for number, (concept, attribute) in enumerate(self.captures, 1):
            start, end = match.span(number)
            value = unquote_plus(rest[start:end]) if start in query else unquote(rest[start:end].rstrip("/"))
            if value := " ".join(value.split()):
                found.append(UrlCapture(concept, attribute, value))
        return found

    @cached_property
    def _optional_slash(self) -> dict[str, PatternNode]:
        return {**self._parts, "": _without_last_slash(self._parts[""])}

    @cached_property
    def _compiled(self) -> Any:
        try:
            return re2.compile(self.source.encode(), RE2_OPTIONS)
        except re2.error:
            raise PagetrailError("its counts multiply to more than 1000; use + or *") from None

    @staticmethod
    def _assemble(parts: dict[str, str]) -> str:
        query = rf"\?{_TRACKERS_BEFORE}{parts['?']}{_TRACKERS_AFTER}" if "?" in parts else r"(?:\?[^#]*)?"
        fragment = f"#{parts['#']}/?" if "#" in parts else "(?:#.*)?"
        return f"{parts['']}/?{query}{fragment}"


def _split_origin(text: str, host: str) -> tuple[str, str]:
    """Takes the scheme and host off a pattern, so that nothing in the rest can reach another host."""
    origin = _ORIGIN.match(text)
    assert origin is not None
    named, rest = origin[1], text[origin.end() :].replace("\\/", "/")
    if wildcard := re.search(r"\.[*+]", named):
        # `shop.example.*` and `.*shop.example.*` run on into the path, and so does `.*shoes`.
        if named.endswith((".*", ".+")) and _names_host(named, host):
            return host, f".*{rest}"
        if not _names_host(named, host) and _names_host(named[: wildcard.end()], host) and "://" not in text:
            return host, named[wildcard.start() :] + rest
    rest = rest if rest.startswith("/") else f"/{rest}"
    if not named:
        return host, rest
    try:
        site = parse_site(named.replace("\\.", "."))
    except PagetrailError:
        site = host if _names_host(named, host) else ""
    if host_of(site) != host_of(host) or (site != host and host_of(host) != host and host_of(site) != site):
        raise OtherHostError(f'it names "{named}", but this file describes {host}')
    return max(site, host, key=len), rest


def _names_host(pattern: str, host: str) -> bool:
    expression = nodes.source(sequence(*PatternParser(pattern.lower()).parts[""]))
    spellings = (prefix + name for prefix in ("", "www.") for name in (host, host_of(host)))
    return any(re2.fullmatch(expression, spelling, RE2_OPTIONS) for spelling in spellings)


def _without_last_slash(node: PatternNode) -> PatternNode:
    """Makes a final slash optional, with whatever can be empty after it: `/shop/.*` matches `/shop`."""
    if isinstance(node, Alternation):
        return Alternation(tuple(map(_without_last_slash, node.options)))
    if isinstance(node, Repeat) and node.most == 1:
        return Repeat(_without_last_slash(node.item), node.least, 1)
    if not isinstance(node, Sequence) or not node.items:
        return node
    items = node.items
    for index in reversed(range(len(items))):
        if items[index] == _SLASH:
            return Sequence((*items[:index], optional(*items[index:])), node.capture)
        if not nodes.can_be_empty(items[index]):
            break
    return Sequence((*items[:-1], _without_last_slash(items[-1])), node.capture)
