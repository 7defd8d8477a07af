"""Stores each page version once, compressed against a similar one.

A site's pages share most of their markup, and the versions of one page nearly all of it. So a version is
stored against its address's last version, and a new address against the site's last stand-alone page.
"""

import hashlib
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

import zstandard
from cachetools import LRUCache, cached

from pagetrail.errors import PagetrailError
from pagetrail.facts.frames import note_frames
from pagetrail.page.frames import frames_in
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.storage.sqlite import Database, scalar

MAX_CHAIN = 4
# A page that shares less than this with its site's base starts a new one.
_WORTHWHILE_SHARE = 0.9


class Packed(NamedTuple):
    content: bytes
    base: int | None = None
    depth: int = 0


class PageVersion(NamedTuple):
    """A stored page version, less its content. `kept` is what had been read from it, if the size cap dropped that."""

    number: int
    digest: str
    site: str
    url: str
    title: str
    kept: bytes | None
    first_seen: int


def find_version(facts: Database, number: int) -> PageVersion | None:
    query = """
        SELECT number, digest, site, url, title, kept, (SELECT min(time) FROM snapshots WHERE page = :number)
        FROM pages WHERE number = :number"""
    row = facts.execute(query, {"number": number}).fetchone()
    return PageVersion(*row) if row else None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def pack(facts: Database, site: str, url: str, data: bytes) -> Packed:
    latest = "SELECT number, depth FROM pages WHERE content IS NOT NULL AND {} ORDER BY number DESC LIMIT 1"
    if same_page := facts.execute(latest.format("url = ? AND depth < ?"), [url, MAX_CHAIN]).fetchone():
        return _pack_against(facts, data, *same_page)
    alone = pack_alone(data)
    if same_site := facts.execute(latest.format("site = ? AND depth = 0"), [site]).fetchone():
        shared = _pack_against(facts, data, *same_site)
        if len(shared.content) < len(alone.content) * _WORTHWHILE_SHARE:
            return shared
    return alone


def pack_alone(data: bytes) -> Packed:
    return Packed(zstandard.compress(data, 3))


def unpack(facts: Database, page: int) -> bytes:
    """A page version's JSON."""
    row = facts.execute("SELECT content, base FROM pages WHERE number = ?", [page]).fetchone()
    if row is None or row[0] is None:
        raise PagetrailError("the snapshot is no longer stored")
    content, base = row
    try:
        return zstandard.ZstdDecompressor(None if base is None else _dictionary(facts, base)).decompress(content)
    except zstandard.ZstdError:
        url = scalar(facts, "SELECT url FROM pages WHERE number = ?", page)
        raise PagetrailError(f"facts.sqlite is damaged in a snapshot of {url}; restore a backup") from None


def load_page(facts: Database, page: int) -> PageTree:
    return PageTree(decode_snapshot(unpack(facts, page)))


def release(facts: Database, pages: set[int]) -> None:
    """Drops these versions' content, first storing anew the others that were compressed against them."""
    for page in pages:
        if scalar(
            facts, "SELECT 1 FROM unlisted_pages JOIN pages ON number = page WHERE page = ? AND content NOTNULL", page
        ):
            note_frames(facts, page, frames_in(unpack(facts, page)))
    children = "SELECT number, site FROM pages WHERE base = ?"
    dependents = [row for page in pages for row in facts.execute(children, [page]) if row[0] not in pages]
    store = "UPDATE pages SET content = ?, base = ?, depth = ? WHERE number = ?"
    # The first of a site's dependents stands alone, and the rest are stored against it.
    new_bases: dict[str, int] = {}
    for page, site in sorted(dependents):
        data, base = unpack(facts, page), new_bases.setdefault(site, page)
        facts.execute(store, [*(pack_alone(data) if base == page else _pack_against(facts, data, base, 0)), page])
    facts.executemany(store, [(None, None, 0, page) for page in pages])


def drop_unshown(facts: Database, pages: Iterable[int]) -> None:
    """Deletes those of the versions that no snapshot holds any more. The views of all of them are built again."""
    pages = set(pages)
    facts.executemany("INSERT INTO revisions (kind, owner) VALUES ('page', ?)", zip(pages))
    unshown = {page for page in pages if not scalar(facts, "SELECT 1 FROM snapshots WHERE page = ?", page)}
    facts.executemany("DELETE FROM unlisted_pages WHERE page = ?", zip(unshown))
    release(facts, unshown)
    facts.executemany("DELETE FROM pages WHERE number = ?", zip(unshown))


def _pack_against(facts: Database, data: bytes, base: int, depth: int) -> Packed:
    dictionary = _dictionary(facts, base)
    # The match tables must reach back over the whole base, or a large page would find nothing in it.
    reach = max(len(dictionary) + len(data), 1 << 17).bit_length()
    parameters = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=min(reach, 27), hash_log=min(reach - 2, 23), chain_log=min(reach - 3, 22)
    )
    compressor = zstandard.ZstdCompressor(dict_data=dictionary, compression_params=parameters)
    return Packed(compressor.compress(data), base, depth + 1)


def _dictionary(facts: Database, page: int) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(_base_content(facts, page), dict_type=zstandard.DICT_TYPE_RAWCONTENT)


@cached(
    LRUCache(4_000_000, getsizeof=len),
    key=lambda facts, page: scalar(facts, "SELECT digest FROM pages WHERE number = ?", page),
    lock=Lock(),
)
def _base_content(facts: Database, page: int) -> bytes:
    """Remembered, since a site's pages all ask for the same few bases."""
    return unpack(facts, page)
