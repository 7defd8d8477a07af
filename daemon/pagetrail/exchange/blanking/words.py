"""Finds whole words in a text, however they are spelt or escaped.

A text is cut into tokens: runs of letters or digits, parted where the case rises, and single characters of the scripts
that have no spaces. A word stands where neighbouring tokens spell it, so "Ann" is in `annSmith` and not in "Annual".
"""

import html
import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

import regex

BLANK = "XXX"
# These stand where markup parts a text; XML cannot hold them. A word may end at a SEAM, and goes on across a SPLICE.
SEAM, SPLICE = "\x1f", "\x1e"
MARKUP = regex.compile(f"[{SEAM}{SPLICE}]")
TextRange = tuple[int, int]
# How many escapes, one inside another, are undone.
MOST_ESCAPINGS = 5

# The most characters, spaces aside, between two tokens of one phrase.
_LONGEST_GAP = 4
_CONTINUATION = "%[89ab][0-9a-f]"
_ESCAPE = regex.compile(
    rf"%[0-7][0-9a-f]|%[cd][0-9a-f]{_CONTINUATION}|%e[0-9a-f](?:{_CONTINUATION}){{2}}|%f[0-4](?:{_CONTINUATION}){{3}}"
    # Old sites write addresses in Latin-1.
    r"|%[c-f][0-9a-f]"
    r"|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\u[0-9a-f]{4}|&#?\w{1,30};",
    regex.IGNORECASE,
)
_UNSPACED = r"[\p{L}&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]]"
# The modifier letters that are left out serve as apostrophes.
_CASELESS = rf"[\p{{L}}--\p{{Cased}}--{_UNSPACED}--[\u02b9-\u02bf]]"
_ATTACHED = rf"[\p{{M}}\p{{Cf}}{SPLICE}]*+"
_UPPER, _LOWER = rf"[\p{{Uppercase}}\p{{Lt}}]{_ATTACHED}", rf"\p{{Lowercase}}{_ATTACHED}"
_TOKEN = regex.compile(
    # The first is the letter of an escape such as `\n`, which may also begin a name in a file's path.
    rf"(?<=\\)[nrt]|(?:{_UPPER})?(?:{_LOWER})+|(?:{_UPPER}(?!{_LOWER}))+|(?:\d{_ATTACHED})+"
    rf"|(?:{_CASELESS}{_ATTACHED})+|(?={_UNSPACED}|\p{{Emoji_Presentation}})\X{_ATTACHED}",
    regex.VERSION1,
)
# What addresses and user names leave out of a word: invisible characters, accents, and Hebrew and Arabic vowels.
_OPTIONAL = regex.compile(rf"[{SPLICE}\p{{Cf}}\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_CLAUSE_END = regex.compile("[、。，]")
_AMOUNT_BEFORE = regex.compile(rf"(?<=(?:\p{{Sc}}|\d[.,:]){MARKUP.pattern}*)")
_AMOUNT_AFTER = regex.compile(rf"{MARKUP.pattern}*(?:[.,:]{MARKUP.pattern}*\d|\s?[\p{{Sc}}%])")


class WordMatch(NamedTuple):
    """Where a word stands in a text. Its `key` is the same for all its spellings."""

    start: int
    end: int
    key: str


class _Attempt(NamedTuple):
    """A phrase that has begun in a text: where, how far it is `spelt`, and after how many letters the text had gaps."""

    start: int
    spelt: str
    gaps: frozenset[int]


class Words:
    """Finds some phrases in texts. Each is found whole, with or without the gaps that it has.

    `found` has the keys of those seen so far. With `spare_amounts`, a number is not found inside a price or a time.
    """

    def __init__(self, phrases: Iterable[str], *, spare_amounts: bool = False) -> None:
        self.found: set[str] = set()
        self._spare_amounts = spare_amounts
        # For each key, the lengths at which one of its tokens ends.
        self._joints: defaultdict[str, set[int]] = defaultdict(set)
        for phrase in phrases:
            key, spelt = key_of(phrase), ""
            for token in _TOKEN.findall(unescaped(phrase)):
                spelt += _folded(token)
                self._joints[key].add(len(spelt))
        self._beginnings = {key[:length] for key in self._joints for length in range(1, len(key) + 1)}

    def __bool__(self) -> bool:
        return bool(self._joints)

    def matches(self, text: str) -> list[WordMatch]:
        """Each place where one of the phrases stands, in order. They may overlap."""
        if not self._joints:
            return []
        plain = unescaped(text)
        if (matches := list(self._matches(plain))) and plain != text:
            places = _places(text)
            matches = [WordMatch(places[start], places[end], key) for start, end, key in matches]
        self.found.update(match.key for match in matches)
        return matches

    def spans(self, text: str) -> list[TextRange]:
        return [(match.start, match.end) for match in self.matches(text)]

    def blank(self, text: str) -> str:
        return blanked(text, self.spans(text))

    def is_all_of(self, text: str) -> bool:
        """Whether the text is one of the phrases and nothing more."""
        return bool(self._joints) and key_of(text) in self._joints

    def cut_spans(self, text: str) -> list[TextRange]:
        """The beginnings of words, where a label was shortened."""
        cut = (token for token in tokens_of(text) if text.startswith("…", token.end))
        return [(token.start, token.end) for token in cut if len(token.key) > 1 and token.key in self._beginnings]

    def holders(self, text: str, shortest: int) -> list[WordMatch]:
        """The tokens that have inside them a word of at least that many letters."""
        keys = [key for key in self._joints if len(key) >= shortest]
        folded = _fold(text)
        if not any(key in folded for key in keys):
            return []
        return [token for token in tokens_of(text) if any(key in token.key for key in keys)]

    def _matches(self, text: str) -> Iterator[WordMatch]:
        begun: list[_Attempt] = []
        end = 0
        for token in _TOKEN.finditer(text):
            letters = _folded(token[0])
            if not begun and letters not in self._beginnings:
                continue
            if begun and (gap := MARKUP.sub("", text[end : token.start()])):
                is_bridged = len(gap.strip()) <= _LONGEST_GAP and not _CLAUSE_END.search(gap)
                begun = [_Attempt(start, spelt, gaps | {len(spelt)}) for start, spelt, gaps in begun if is_bridged]
            begun.append(_Attempt(token.start(), "", frozenset()))
            longer = (_Attempt(start, spelt + letters, gaps) for start, spelt, gaps in begun)
            begun, end = [attempt for attempt in longer if attempt.spelt in self._beginnings], token.end()
            for start, spelt, gaps in begun:
                if spelt in self._joints and gaps <= self._joints[spelt] and not self._is_spared(text, start, end):
                    yield WordMatch(start, end, spelt)

    def _is_spared(self, text: str, start: int, end: int) -> bool:
        if not self._spare_amounts or any(map(str.isalpha, text[start:end])):
            return False
        return bool(_AMOUNT_BEFORE.match(text, start) or _AMOUNT_AFTER.match(text, end))


def tokens_of(text: str) -> list[WordMatch]:
    return [WordMatch(*token.span(), _folded(token[0])) for token in _TOKEN.finditer(text)]


def key_of(phrase: str) -> str:
    """A phrase's letters and digits in a plain form, which is the same for all its spellings."""
    return "".join(map(_folded, _TOKEN.findall(unescaped(phrase))))


def unescaped(text: str) -> str:
    """The text less the escapes of addresses, JSON and HTML, even where one is inside another."""
    for _ in range(MOST_ESCAPINGS):
        if "%" in text or "&" in text or "\\" in text:
            text = _ESCAPE.sub(_unescape, text)
    return text


def blanked(text: str, spans: Iterable[TextRange]) -> str:
    """The text with a blank for each span. Spans that overlap share one.

    A blank keeps the seams and splices that it covers, so that the text still parts into as many pieces.
    """
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += text[done:start], BLANK
        pieces += MARKUP.findall(text, max(start, done), end)
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _fold(text: str) -> str:
    return _OPTIONAL.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)


# For tokens, which recur.
_folded = lru_cache(maxsize=50_000)(_fold)


def _unescape(escape: regex.Match[str]) -> str:
    if escape[0].startswith("\\"):
        return str(json.loads(f'"{escape[0].lower()}"'))
    if escape[0].startswith("%"):
        return unquote(escape[0], "utf-8" if escape[0].count("%") > 1 else "latin-1")
    return html.unescape(escape[0])


def _places(text: str) -> list[int]:
    """For each character of the unescaped text, and for its end, the place in the text as it is."""
    places = list(range(len(text) + 1))
    for _ in range(MOST_ESCAPINGS):
        kept, done = [], 0
        for escape in _ESCAPE.finditer(text):
            kept += places[done : escape.start() + len(_unescape(escape))]
            done = escape.end()
        places, text = kept + places[done:], _ESCAPE.sub(_unescape, text)
    return places
