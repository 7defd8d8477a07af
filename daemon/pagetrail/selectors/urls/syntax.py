"""Parses the part of a URL pattern that follows the host."""

import re
import string

from pagetrail.addresses import encoded
from pagetrail.errors import PagetrailError
from pagetrail.selectors.urls.nodes import (
    PRINTABLE,
    SINGLE,
    Alternation,
    Characters,
    PatternNode,
    Repeat,
    Sequence,
    sequence,
)

_MOST_NESTING = 20
_MOST_COUNT = 1000
_NAME = r"\s*([^\W\d][^.()\[\]|\\/*+?]*)\.([^\W\d][^.()\[\]|\\/*+?]*)"
# Each published spelling of a capture: how it opens, and how it closes.
_CAPTURES = (
    (re.compile(rf"\(\[{_NAME}(?=[\[\\(]|\.[*+]|\]\))"), "])"),
    (re.compile(rf"\({_NAME}\[(?=[\[(]|\\[dw][*+]\]|\.[*+]\])"), "])"),
    (re.compile(rf"\({_NAME}(?=\[|\\[dw]|\.[*+])"), ")"),
)
_COUNT = re.compile(r"[*+]|\{(?P<least>\d{1,9})(?P<range>,(?P<most>\d{0,9}))?\}")
_QUERY_AHEAD = re.compile(r"[^/]*=|\.[*+]|\(\[")
_CLASS = re.compile(r"\[(\^?)((?:\\.|[^\]\\])+)\]")
_MEMBER = re.compile(r"(\\.|.)(?:-(\\.|.))?")
_DIGITS, _WORD = frozenset(string.digits), frozenset(string.ascii_letters + string.digits + "_")
_ESCAPES = {"d": _DIGITS, "D": PRINTABLE - _DIGITS, "w": _WORD, "W": PRINTABLE - _WORD, "S": PRINTABLE}
_HEX = frozenset(string.hexdigits)
_BEYOND_ASCII = sequence(
    SINGLE["%"],
    frozenset("CDEFcdef"),
    _HEX,
    Repeat(sequence(SINGLE["%"], frozenset("89ABab"), _HEX), 1, 3),
)


class PatternParser:
    """Reads a pattern into `parts`: the items of its path under "", and of a query and fragment under "?" and "#"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.captures: list[tuple[str, str]] = []
        self.warnings: list[str] = []
        self.parts: dict[str, list[PatternNode]] = {"": []}
        # As in `/search.*q=shoes`, a wildcard can be the only mention of where the query starts.
        self._excluded = frozenset("#" if "?" not in text and re.search(r"\.[*+][^/]*=", text) else "?#")
        self._depth = 0
        self._in_capture = False
        self._read_parts()

    def _read_parts(self) -> None:
        part = ""
        while self.position < len(self.text):
            mark = self._take("#") or (not part and (self._take("?") or self._take("\\?")))
            if mark and part != "#":
                part = mark[-1]
                self.parts[part] = []
                self._excluded = frozenset("#" if part == "?" else "")
            elif self.text[self.position : self.position + 1] == ")":
                raise PagetrailError('a ")" closes nothing; write \\) for the character itself')
            else:
                self.parts[part] += [SINGLE["#"]] if mark else self._item()

    def _take(self, expected: str) -> str:
        if not self.text.startswith(expected, self.position):
            return ""
        self.position += len(expected)
        return expected

    def _item(self) -> list[PatternNode]:
        character = self.text[self.position]
        if character == "(":
            return [self._counted(self._group())]
        if character == "[":
            return [self._counted(self._class())]
        self.position += 1
        if character == "\\":
            return [self._counted(self._escape())]
        if character == "." and _COUNT.match(self.text, self.position):
            return [self._counted(PRINTABLE - self._excluded)]
        if character == "%" and re.match("[0-9A-Fa-f]{2}", digits := self.text[self.position : self.position + 2]):
            self.position += 2
            return _either_case(f"%{digits}")
        if character == "*":
            self.warnings.append('a lone "*" matches only itself; write ".*" to match anything')
        return _spelled(character)

    def _escape(self) -> PatternNode:
        character = self.text[self.position : self.position + 1]
        self.position += 1
        if character in _ESCAPES:
            return _ESCAPES[character] - self._excluded
        if not character or (character.isalnum() and character != "s"):
            raise PagetrailError(f'"\\{character}" is not an escape that a URL pattern can use')
        items = _spelled(" " if character == "s" else character)
        return items[0] if len(items) == 1 else sequence(*items)

    def _counted(self, node: PatternNode) -> PatternNode:
        if count := _COUNT.match(self.text, self.position):
            self.position = count.end()
            least, most = _bounds(count)
            if max(least, most or 0) > _MOST_COUNT or (most is not None and most < least):
                raise PagetrailError(f'the count "{count[0]}" must rise, and stay within {_MOST_COUNT}')
            # Whether a repeat is lazy does not change which addresses match.
            self._take_modifier()
            return Repeat(node, least, most)
        return Repeat(node, 0, 1) if self._take_modifier() else node

    def _take_modifier(self) -> bool:
        """Takes a `?` that belongs to what stands before it, as opposed to one that starts the query."""
        starts_query = "?" in self._excluded and not self._depth and _QUERY_AHEAD.match(self.text, self.position + 1)
        return not starts_query and bool(self._take("?"))

    def _group(self) -> PatternNode:
        for opening, closing in () if self._in_capture else _CAPTURES:
            if found := opening.match(self.text, self.position):
                self.position = found.end()
                self.captures.append((found[1].strip(), found[2].strip()))
                self._in_capture = True
                body = self._options(closing)
                self._in_capture = False
                whole_segment = Repeat(PRINTABLE.difference("/?#&"), 1, None)
                return Sequence((whole_segment if body == sequence() else body,), len(self.captures))
        if not self._take("(?:") and self._take("(") and re.match(r"\?[=!<P]", self.text[self.position :]):
            raise PagetrailError("look-around and named groups are not supported; a capture is ([item.id[0-9]+])")
        return self._options(")")

    def _options(self, closing: str) -> PatternNode:
        self._depth += 1
        if self._depth > _MOST_NESTING:
            raise PagetrailError(f"groups are nested deeper than the limit of {_MOST_NESTING}")
        options: list[list[PatternNode]] = [[]]
        while not self._take(closing):
            if self.text[self.position : self.position + 1] in ("", ")"):
                raise PagetrailError(f'a group is not closed with "{closing}"; write \\( for the character itself')
            if self._take("|"):
                options.append([])
            else:
                options[-1] += self._item()
        self._depth -= 1
        return Alternation(tuple(sequence(*items) for items in options)) if options[1:] else sequence(*options[0])

    def _class(self) -> PatternNode:
        found = _CLASS.match(self.text, self.position)
        if found is None:
            raise PagetrailError('a "[" has no class after it; write \\[ for the character itself')
        self.position = found.end()
        characters: set[str] = set()
        beyond_ascii = False
        for members in _split_members(found[2]) if self._in_capture else [found[2]]:
            for first, last in _MEMBER.findall(members):
                if first[1:] in _ESCAPES:
                    characters |= _ESCAPES[first[1]] | ({"-", last[-1]} if last else set())
                    continue
                low, high = (ord(" " if end == "\\s" else end[-1]) for end in (first, last or first))
                if high < low:
                    raise PagetrailError(f'the range "{first}-{last}" runs backwards')
                characters.update(map(chr, range(low, min(high, 0x7E) + 1)))
                beyond_ascii |= high > 0x7F
        if found[1]:
            return PRINTABLE - characters - self._excluded
        plain: Characters = (PRINTABLE & characters) - self._excluded
        # An address holds spaces and letters beyond ASCII only as escapes.
        escaped = [sequence(*_spelled(" "))] if " " in characters else []
        if beyond_ascii:
            escaped.append(_BEYOND_ASCII)
        return Alternation((plain, *escaped)) if escaped else plain


def _bounds(count: re.Match[str]) -> tuple[int, int | None]:
    """How often a count repeats, at least and at most."""
    if not count["least"]:
        return (1 if count[0] == "+" else 0), None
    least = int(count["least"])
    if not count["range"]:
        return least, least
    return least, int(count["most"]) if count["most"] else None


def _split_members(members: str) -> list[str]:
    """A capture's class, split at its commas as in `A-Z, a-z`. A space that stands alone is a member itself."""
    parts = re.split(r"(?<!\\),", members)
    return [part.strip() or part for part in parts] if parts[1:] and members != "," else [members]


def _spelled(character: str) -> list[PatternNode]:
    return [SINGLE[character]] if character in SINGLE else _either_case(encoded(character))


def _either_case(escapes: str) -> list[PatternNode]:
    return [frozenset((character.lower(), character.upper())) for character in escapes]
