"""Takes chosen words, search words and other sites out of the pages and actions of a study bundle."""

import json
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote, unquote_plus

from lxml import etree
from msgspec.structs import replace

from pagetrail.page import Page
from pagetrail.page.tree import Element
from pagetrail.protocol import MAX_LABEL_LENGTH, MAX_TEXT_LENGTH, MAX_URL_LENGTH, AnyAction, Snapshot, Target

BLANK = "XXX"
_SEARCH = re.compile(
    r"([?&#](?:q|s|k|kw|_?nkw|wd|query|terms?|(?:field-)?keywords?|"
    r"search[_-]?(?:query|terms?|text|words?|string|for|key)?)=)"
    r"""([^&#\s"'<>]+)""",
    re.IGNORECASE,
)
_ORIGIN = re.compile(r"https?://[^/?#]*")


def search_words(url: str) -> list[str]:
    return [unquote_plus(value) for _, value in _SEARCH.findall(url)]


class Blanker:
    """Each of `words` goes wherever it stands, even inside a longer one. `searches` go only as whole words."""

    def __init__(self, words: Iterable[str], searches: Iterable[str], is_own: Callable[[str], bool]) -> None:
        patterns = [*_spellings(words), *(rf"(?<![a-z\d]){each}(?![a-z\d])" for each in _spellings(searches))]
        self._pattern = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        self._chosen = re.compile("|".join(_spellings(words)) or "(?!)", re.IGNORECASE)
        self._is_own = is_own

    def text(self, text: str, limit: int | None = None) -> str:
        return self._pattern.sub(BLANK, _SEARCH.sub(r"\1", text))[:limit]

    def url(self, url: str) -> str:
        origin = found[0] if (found := _ORIGIN.match(url)) else ""
        return (origin + self._chosen.sub(BLANK, _SEARCH.sub(r"\1", url[len(origin) :])))[:MAX_URL_LENGTH]

    def page(self, page: Page) -> tuple[Snapshot, set[int]]:
        """The page is changed in place. Every element stays; those of other sites' frames are emptied and returned."""
        snapshot, foreign, inner = page.snapshot, set[int](), []
        xml = self._tree(page.root)
        for tree, root in zip(snapshot.inner, page.inner_roots, strict=True):
            if is_foreign := tree.host in foreign or (tree.url.startswith("http") and not self._is_own(tree.url)):
                foreign.update(page.numbers[element] for element in root.iter() if element in page.numbers)
            url = "" if is_foreign else self.url(tree.url)
            inner.append(replace(tree, xml=self._tree(root, empty=is_foreign), url=url))
        addresses = {"url": self.url(snapshot.url), "base_url": self.url(snapshot.base_url)}
        title = self.text(snapshot.title, MAX_LABEL_LENGTH)
        return replace(snapshot, xml=xml, inner=inner, title=title, **addresses), foreign

    def action(self, action: AnyAction, *, is_foreign: bool) -> AnyAction:
        def blanked(holder: AnyAction | Target, name: str) -> str:
            limit = MAX_TEXT_LENGTH if name == "text" else MAX_LABEL_LENGTH
            return "" if is_foreign else self.text(getattr(holder, name), limit)

        changes: dict[str, object] = {"url": self.url(action.url)}
        changes |= {name: blanked(action, name) for name in ("title", "text", "form") if hasattr(action, name)}
        # These begin and end in mid-word, where a blanked word would not be recognised.
        changes |= {name: "" for name in ("prefix", "suffix") if hasattr(action, name)}
        if target := getattr(action, "target", None):
            changes["target"] = replace(target, label=blanked(target, "label"), heading=blanked(target, "heading"))
        return replace(action, **changes)

    def _tree(self, root: Element, *, empty: bool = False) -> str:
        for element in root.iter():
            element.text, element.tail = (
                None if empty or not t else self.text(t) for t in (element.text, element.tail)
            )
            for name, value in element.items():
                is_markup = name in ("class", "id")
                element.set(name, "" if empty else self._chosen.sub(BLANK, value) if is_markup else self.text(value))
        return etree.tostring(root, encoding="unicode")


def _spellings(phrases: Iterable[str]) -> list[str]:
    """Word by word, since markup may part them, and also as addresses and JSON write them."""
    words = {word for phrase in phrases for word in phrase.split()}
    cases = {cased for word in words for cased in (word, word.lower(), word.upper(), word.title())}
    spellings = {spelling for word in cases for spelling in (word, quote(word, safe=""), json.dumps(word)[1:-1])}
    return list(map(re.escape, sorted(spellings, key=len, reverse=True)))
