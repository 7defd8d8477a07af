"""Takes chosen words and search words out of the texts, addresses and actions of a study bundle."""

import json
import re
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from pagetrail.exchange.blanking.addresses import Rewrite, rewrite_in_text
from pagetrail.exchange.blanking.searches import Searches
from pagetrail.exchange.blanking.words import BLANK, MARKUP, TextRange, Words, blanked, key_of
from pagetrail.protocol.messages import (
    MAX_LABEL_LENGTH,
    MAX_TEXT_LENGTH,
    MAX_URL_LENGTH,
    AnyAction,
    Arrive,
    Navigate,
    Target,
)

_BETWEEN_WORDS = re.compile(r"[\s,;、，；]+")
_ORIGIN = re.compile(r"https?://[^/?#\s\"'<>()]*")
_WHOLE_ADDRESS = re.compile(r"(https?://|\.{0,2}/|[?#])\S*")
_ESCAPED_ADDRESS = re.compile(r"(https?%(25)*3A)?%(25)*2F\S*", re.IGNORECASE)
# The fewest letters of a word that is sought inside longer ones.
_SHORTEST_GLUED = 3
_GERMAN_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_STRING = r'"(?:[^"\\]|\\.)*+"'
_JSON_PART = re.compile(
    rf'(?P<keyword>"@(?:type|context|vocab)"\s*:\s*(?:{_STRING}|\[(?:\s*{_STRING}\s*,?)*\s*\]))'
    rf"|(?P<string>{_STRING})(?P<colon>\s*:)?|(?P<bare>[^\s\",:\[\]{{}}]+)",
    re.DOTALL,
)


class ChosenWords(Words):
    """What the participant asked to blank. Each word goes alone, and so does a whole name that is written as one."""

    def __init__(self, requests: Iterable[str]) -> None:
        names = [name for request in requests for name in re.split("[,;、，；]", request)]
        # For each word, the keys under which it may be found.
        self._keys: dict[str, set[str]] = {}
        for name in names:
            for word in name.split():
                spellings = (word, word.lower().translate(_GERMAN_SPELLINGS), name)
                self._keys.setdefault(word, set()).update(map(key_of, spellings))
        super().__init__([*self._keys, *(key for keys in self._keys.values() for key in keys)])
        self._longer_words: set[str] = set()

    def note_longer_words(self, line: str) -> None:
        """Learns from a page's text that "Annual" is a word of its own."""
        self._longer_words.update(token.key for token in self.holders(line, _SHORTEST_GLUED))

    def glued_spans(self, label: str) -> list[TextRange]:
        """Where a label has joined a word to its neighbour, as in "Accountann", which no page has as a word."""
        holders = self.holders(label, _SHORTEST_GLUED)
        return [(token.start, token.end) for token in holders if token.key not in self._longer_words]

    def unmatched(self) -> list[str]:
        """The words that were nowhere in what has been blanked so far."""
        return [word for word, keys in self._keys.items() if not keys & self.found]


class Blanker:
    """Blanks the things of one visit, with a method for each kind. `searched` are the words that led to the visit.

    The origins that `is_recorded` stay, since visits are known by them.
    """

    def __init__(
        self, chosen: ChosenWords, searches: Searches, searched: Collection[str], is_recorded: Callable[[str], bool]
    ) -> None:
        self._chosen, self._searches, self._is_recorded = chosen, searches, is_recorded
        self._phrases = Words(searched)
        self._long_phrases = Words(phrase for phrase in searched if _BETWEEN_WORDS.search(phrase))
        # A page of results also shows the words one by one.
        words = (word for phrase in searched for word in _BETWEEN_WORDS.split(phrase))
        self._echoes = Words([*searched, *words], spare_amounts=True)

    def text(self, text: str) -> str:
        """Blanks what a person reads."""
        return self._blank(text, self._without_searches_in_addresses(text), self._echoes)

    def composed(self, text: str) -> str:
        """Blanks a label, a selection or a block's name, which may join several texts or be cut short."""
        text = self.text(text)
        spans = [*self._chosen.cut_spans(text), *self._echoes.cut_spans(text)]
        return blanked(text, [*spans, *self._chosen.glued_spans(text)])

    def line(self, pieces: list[tuple[str, str]]) -> list[str]:
        """Blanks a text that markup parts. Each piece comes after its SEAM or SPLICE."""
        original = "".join(mark + piece for mark, piece in pieces)
        text = "".join(mark + self._without_searches_in_addresses(piece) for mark, piece in pieces)
        self._chosen.note_longer_words(original)
        return MARKUP.split(self._blank(original, text, self._echoes))[1:]

    def name(self, text: str) -> str:
        """Blanks what markup calls a thing. A search for "price" must not take that class out of the page."""
        return self._blank(text, self._without_searches_in_addresses(text), self._long_phrases)

    def address(self, address: str) -> str:
        return self._blank(address, self._searches.remove(address, self._phrases))

    def escaped(self, value: str) -> str:
        """Blanks what is escaped as a parameter's value is, and may be an address."""
        return self.address(f"?{value}")[1:]

    def url(self, url: str) -> str:
        return self.address(url)[:MAX_URL_LENGTH]

    def label(self, text: str) -> str:
        self._chosen.note_longer_words(text)
        return self.text(text)[:MAX_LABEL_LENGTH]

    def value(self, value: str) -> str:
        """Blanks an address, JSON or a text, whichever it looks like."""
        if _WHOLE_ADDRESS.fullmatch(value):
            return self.address(value)
        if _ESCAPED_ADDRESS.fullmatch(value):
            return self.escaped(value)
        return _rewrite_json(value, self.value, self.name) if value.startswith(('{"', '["', "[{")) else self.text(value)

    def linked_data(self, text: str) -> str:
        """Blanks JSON-LD. Its keys stay: they are a vocabulary's, and say what the values mean."""
        return _rewrite_json(text, self.value, str)

    def action(self, action: AnyAction, *, is_foreign: bool) -> AnyAction:
        """Blanks an action. One that `is_foreign` was in a frame of another address, and loses all its words."""

        def blank(holder: AnyAction | Target, name: str) -> str:
            limit = MAX_TEXT_LENGTH if name == "text" else MAX_LABEL_LENGTH
            return "" if is_foreign else self.composed(getattr(holder, name))[:limit]

        changes: dict[str, object] = {"url": self.url(action.url)}
        changes |= {name: blank(action, name) for name in ("text", "form", "row") if hasattr(action, name)}
        if isinstance(action, Arrive | Navigate):
            changes["title"] = self.label(action.title)
        # These begin and end in mid-word, where a blanked word would not be recognised.
        changes |= {name: "" for name in ("prefix", "suffix") if hasattr(action, name)}
        if target := target_of(action):
            changes["target"] = replace(target, label=blank(target, "label"), heading=blank(target, "heading"))
        return replace(action, **changes)

    def _without_searches_in_addresses(self, text: str) -> str:
        if "/" not in text and "=" not in text:
            return text
        return rewrite_in_text(text, lambda address: self._searches.remove(address, self._phrases))

    def _blank(self, original: str, text: str, *others: Words) -> str:
        if text != original:
            # A chosen word that went with a search was found all the same.
            self._chosen.matches(original)
        if not (spans := [span for words in (self._chosen, *others) for span in words.spans(text)]):
            return text
        kept = [range(*origin.span()) for origin in _ORIGIN.finditer(text) if self._is_recorded(origin[0])]
        return blanked(text, ((start, end) for start, end in spans if not any(start in origin for origin in kept)))


def target_of(action: AnyAction) -> Target | None:
    """The element acted on, for the kinds of action that have one."""
    return getattr(action, "target", None)


def _rewrite_json(text: str, value: Rewrite, key: Rewrite) -> str:
    """Rewrites keys and values one by one, so that JSON stays JSON, and what is nearly JSON is still blanked."""

    def rewritten(part: re.Match[str]) -> str:
        if part["keyword"] or part["bare"] in ("true", "false", "null"):
            return part[0]
        if part["bare"]:
            return part[0] if value(part[0]) == part[0] else json.dumps(BLANK)
        try:
            string = json.loads(part["string"], strict=False)
        except ValueError:
            string = part["string"][1:-1]
        new = key(string) if part["colon"] else value(string)
        return part[0] if new == string else json.dumps(new) + (part["colon"] or "")

    return _JSON_PART.sub(rewritten, text)
