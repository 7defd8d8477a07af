"""Stores each page version once, compressed against a similar one.

A site's pages share most of their markup, and the versions of one page nearly all of it. So a version is
stored against its address's last version, and a new address against the site's last stand-alone version.
"""

import hashlib
from threading import Lock
from typing import NamedTuple

import zstandard
from cachetools import LRUCache, cached

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.storage.sqlite import Database, scalar

# The most bases that lie below a version, all of which are read to load it.
MAX_CHAIN = 4
# A version stands alone unless its site's base brings it under this share of its size.
_WORTHWHILE_SHARE = 0.9
_LEVEL = 3
_REMEMBERED_BASE_BYTES = 4_000_000
# The bounds of Zstandard's tables, as powers of two.
_LEAST_REACH_BYTES = 1 << 17
_MOST_WINDOW_LOG, _MOST_HASH_LOG, _MOST_CHAIN_LOG = 27, 23, 22


class Packed(NamedTuple):
    """A page version's compressed JSON. `base` is the version that it needs, and `depth` counts the bases below it."""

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
    """Compresses a new version against the most similar one that is stored, if that pays."""
    same_address = """
        SELECT number, depth FROM pages WHERE url = ? AND depth < ? AND content NOTNULL ORDER BY number DESC LIMIT 1"""
    if row := facts.execute(same_address, [url, MAX_CHAIN]).fetchone():
        base, depth = row
        return pack_against(facts, data, base, depth)
    alone = pack_alone(data)
    same_site = "SELECT number FROM pages WHERE site = ? AND depth = 0 AND content NOTNULL ORDER BY number DESC LIMIT 1"
    if base := scalar(facts, same_site, site):
        shared = pack_against(facts, data, base, base_depth=0)
        if len(shared.content) < len(alone.content) * _WORTHWHILE_SHARE:
            return shared
    return alone


def pack_alone(data: bytes) -> Packed:
    return Packed(zstandard.compress(data, _LEVEL))


def pack_against(facts: Database, data: bytes, base: int, base_depth: int) -> Packed:
    dictionary = _dictionary(facts, base)
    # The match tables must reach back over the whole base, or a large page would find nothing in it.
    reach_log = max(len(dictionary) + len(data), _LEAST_REACH_BYTES).bit_length()
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _LEVEL,
        window_log=min(reach_log, _MOST_WINDOW_LOG),
        hash_log=min(reach_log - 2, _MOST_HASH_LOG),
        chain_log=min(reach_log - 3, _MOST_CHAIN_LOG),
    )
    compressor = zstandard.ZstdCompressor(dict_data=dictionary, compression_params=parameters)
    return Packed(compressor.compress(data), base, base_depth + 1)


def unpack(facts: Database, version: int) -> bytes:
    """A page version's JSON."""
    row = facts.execute("SELECT content, base FROM pages WHERE number = ? AND content NOTNULL", [version]).fetchone()
    if row is None:
        raise PagetrailError("the snapshot is no longer stored")
    content, base = row
    try:
        return zstandard.ZstdDecompressor(None if base is None else _dictionary(facts, base)).decompress(content)
    except zstandard.ZstdError:
        url = scalar(facts, "SELECT url FROM pages WHERE number = ?", version)
        raise PagetrailError(f"facts.sqlite is damaged in a snapshot of {url}; restore a backup") from None


def snapshot_content(facts: Database, visitor: str, snapshot_id: str) -> bytes | None:
    """The JSON of a snapshot's page version, or None if that is not stored or the snapshot is another visitor's."""
    query = """
        SELECT page FROM snapshots JOIN pages ON pages.number = page JOIN visits ON visits.number = visit
        WHERE snapshots.id = ? AND visitor = ? AND content NOTNULL"""
    version = scalar(facts, query, snapshot_id, visitor)
    return None if version is None else unpack(facts, version)


def load_page(facts: Database, version: int) -> PageTree:
    page = PageTree(decode_snapshot(unpack(facts, version)))
    page.seen = scalar(facts, "SELECT min(time) FROM snapshots WHERE page = ?", version) or page.seen
    return page


def _dictionary(facts: Database, base: int) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(_base_content(facts, base), dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def _stored_digest(facts: Database, version: int) -> str | None:
    digest: str | None = scalar(facts, "SELECT digest FROM pages WHERE number = ?", version)
    return digest


@cached(LRUCache(_REMEMBERED_BASE_BYTES, getsizeof=len), key=_stored_digest, lock=Lock())
def _base_content(facts: Database, base: int) -> bytes:
    """Remembered, since a site's pages all ask for the same few bases."""
    return unpack(facts, base)
