"""Finds words in stored blocks and selections."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.facts.sites import stored_sites
from pagetrail.page.text import without_invisibles
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import local_time
from pagetrail.views.log.reader import LogFilter
from pagetrail.views.log.visits import visit_title
from pagetrail.views.search.writer import index_words, passage_text
from pagetrail.wording import counted

_TERM = re.compile(r'["“”]([^"“”]+)["“”]|(\S+)')
_MOST_TERMS = 30
_SHORTEST_PREFIX = 4
_CONTEXT = 90
_LINKED_WORDS = 6
_WHEN = """{0}.time >= :since AND {0}.time < :until AND coalesce({1}.visitor = :visitor, 1)
    AND (:sites ISNULL OR {1}.site IN (SELECT value FROM json_each(:sites)))"""
_SELECTIONS = f"""
    SELECT quote, entries.time, url, entries.visit, block_name, prefix || quote || suffix FROM passage_words
        CROSS JOIN selection_passages found ON passage = passage_words.rowid
        CROSS JOIN entries ON (entries.visit, entries.id) = (found.visit, entry)
    WHERE passage_words MATCH :words AND {_WHEN.format("entries", "entries")} ORDER BY passage_words.rowid DESC"""
_LATEST_SHOWING = f"""
    SELECT snapshots.time, visits.url, visit, name FROM block_passages
        CROSS JOIN snapshots USING (page) CROSS JOIN visits ON visits.number = visit
    WHERE passage = :passage AND {_WHEN.format("snapshots", "visits")}
    ORDER BY page DESC, snapshots.time DESC LIMIT 1"""


@dataclass
class SearchResult:
    """A `selection` or a `block` that holds the words. `link` opens the page at them."""

    kind: str
    time: datetime
    url: str
    title: str
    block: str | None
    text: str
    excerpt: str
    link: str


class Hit(NamedTuple):
    """`excerpt` alternates between other text and the words that were sought."""

    kind: str
    text: str
    time: int
    url: str
    visit: int
    block: str | None
    title: str
    excerpt: list[str]

    @property
    def link(self) -> str:
        if self.kind == "selection" or len(self.excerpt) < 2:
            return passage_link(self.url, self.text)
        # The whole word, between its neighbours so that it is this one; and failing that, wherever it first stands.
        (*earlier, start), (end, *later) = self.excerpt[0].split(" "), "".join(self.excerpt[2:]).split(" ")
        word = _escaped((start + self.excerpt[1] + end).strip("…"))
        context = [
            *(f"{_escaped(each)}-" for each in earlier[-1:]),
            word,
            *(f"-{_escaped(each)}" for each in later[:1]),
        ]
        return f"{_with_directive(self.url, ','.join(context))}&text={word}"

    def described(self) -> SearchResult:
        time, excerpt = local_time(self.time), "".join(self.excerpt)
        return SearchResult(self.kind, time, self.url, self.title, self.block, self.text, excerpt, self.link)


def search(views: Database, words: str, only: LogFilter) -> Iterator[Hit]:
    """Selections and then blocks, each the newest first. Every word must occur, and words in quotes side by side."""
    found = (phrase or word for phrase, word in _TERM.findall(without_invisibles(words).replace("\0", " ")))
    terms = [term for term in found if any(map(str.isalnum, term))][:_MOST_TERMS]
    if not terms:
        return
    # In quotes, nothing is FTS5 syntax. The star lets the last word be unfinished, or have another ending.
    match = " ".join('"' + index_words(term).replace('"', '""') + '"' for term in terms)
    if len(terms[-1]) >= _SHORTEST_PREFIX:
        match += "*"
    sites = only.site and json.dumps(stored_sites(views, only.site))
    until = END_OF_TIME if only.until is None else only.until
    values = {"words": match, "since": only.since or 0, "until": until, "visitor": only.visitor, "sites": sites}
    sought = re.compile(f"({'|'.join(map(re.escape, sorted(terms, key=len, reverse=True)))})", re.IGNORECASE)

    def hit(kind: str, text: str, time: int, url: str, visit: int, block: str | None, setting: str = "") -> Hit:
        title = visit_title(views, visit) or url
        return Hit(kind, text, time, url, visit, block, title, _excerpt(setting or text, sought))

    # What is selected and then copied is found once.
    given = set()
    for selection in (hit("selection", *row) for row in views.execute(_SELECTIONS, values)):
        if (key := (selection.visit, selection.block, selection.text)) not in given:
            given.add(key)
            yield selection
    matching = """
        SELECT number, text FROM passage_words CROSS JOIN passages ON number = passage_words.rowid
        WHERE passage_words MATCH :words ORDER BY passage_words.rowid DESC"""
    for passage, text in views.execute(matching, values):
        if showing := views.execute(_LATEST_SHOWING, {**values, "passage": passage}).fetchone():
            yield hit("block", passage_text(text), *showing)


def unsearched_remark(views: Database) -> str | None:
    """A page that the size cap dropped has its text only in the views, and so not in a copy or after a rebuild."""
    query = """
        SELECT count(*) FROM pages
        WHERE kept NOTNULL AND NOT EXISTS (SELECT 1 FROM block_passages WHERE page = pages.number)"""
    pages = scalar(views, query)
    return f"Not searched: the text of {counted(pages, 'snapshot')} that the size cap dropped." if pages else None


def passage_link(url: str, text: str) -> str:
    """The address with a text fragment, to which the browser scrolls."""
    words = text.split()
    ends = [words] if len(words) <= 2 * _LINKED_WORDS else [words[: _LINKED_WORDS // 2], words[-_LINKED_WORDS // 2 :]]
    return _with_directive(url, ",".join(_escaped(" ".join(part)) for part in ends))


def _with_directive(url: str, directive: str) -> str:
    return f"{url}{'' if '#' in url else '#'}:~:text={directive}"


def _escaped(text: str) -> str:
    return quote(text, safe="").replace("-", "%2D")


def _excerpt(text: str, sought: re.Pattern[str]) -> list[str]:
    start = max(first.start() - _CONTEXT, 0) if (first := sought.search(text)) else 0
    end = start + 3 * _CONTEXT
    before, after = "…" if start else "", "…" if end < len(text) else ""
    return sought.split(before + text[start:end] + after)
