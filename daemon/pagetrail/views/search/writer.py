"""The full-text index of blocks and selections."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

import zstandard

from pagetrail.activity.entry import Entry
from pagetrail.storage.sqlite import Database, scalar

# Scripts written without spaces: Thai, Lao, Tibetan, Myanmar, Khmer, kana, Han and Hangul.
_UNSPACED = re.compile("([\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff])")
# Nobody types the joiner or a mark of direction in a search. The non-joiner parts words, as a space typed for it does.
_UNTYPED = re.compile(r"[\u200d-\u200f\u061c]")


def index_words(text: str) -> str:
    """Where a script has no spaces each character is a word, and a search for several is a phrase."""
    if text.isascii():
        return text
    return _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", _UNTYPED.sub("", text)))


def passage_text(stored: bytes) -> str:
    return zstandard.decompress(stored).decode()


def index_blocks(views: Database, page: int, texts: Iterable[tuple[str, str]]) -> None:
    """Takes each block's name and text."""
    before = views.execute("DELETE FROM block_passages WHERE page = ? RETURNING passage", [page]).fetchall()
    rows = [(_passage(views, text), page, name) for name, text in texts if text]
    views.executemany("INSERT OR IGNORE INTO block_passages VALUES (?, ?, ?)", rows)
    _drop_unused(views, before)


def index_selections(views: Database, visit: int, entries: Iterable[Entry]) -> None:
    before = views.execute("DELETE FROM selection_passages WHERE visit = ? RETURNING passage", [visit]).fetchall()
    rows = [(_passage(views, entry.quote), visit, entry.id) for entry in entries if entry.quote]
    views.executemany("INSERT INTO selection_passages VALUES (?, ?, ?)", rows)
    _drop_unused(views, before)


def _passage(views: Database, text: str) -> int:
    key = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
    if not (number := scalar(views, "SELECT number FROM passages WHERE key = ?", key)):
        packed = zstandard.compress(text.encode(), 1)
        number = views.execute("INSERT INTO passages VALUES (NULL, ?, ?)", [key, packed]).lastrowid
        views.execute("INSERT INTO passage_words (rowid, words) VALUES (?, ?)", [number, index_words(text)])
    return int(number or 0)


def _drop_unused(views: Database, passages: list[tuple[int]]) -> None:
    unused = """
        DELETE FROM passages WHERE number = ?1 AND NOT EXISTS (SELECT 1 FROM block_passages WHERE passage = ?1)
            AND NOT EXISTS (SELECT 1 FROM selection_passages WHERE passage = ?1) RETURNING text"""
    for (number,) in passages:
        for (text,) in views.execute(unused, [number]).fetchall():
            delete = "INSERT INTO passage_words (passage_words, rowid, words) VALUES ('delete', ?, ?)"
            views.execute(delete, [number, index_words(passage_text(text))])
