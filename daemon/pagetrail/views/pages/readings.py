"""Readings as the views hold them: compressed MessagePack, with the blocks apart so that templates can change alone."""

from typing import NamedTuple

import msgspec
import zstandard

from pagetrail.activity.reading import Findings, Reading, Segmentation
from pagetrail.addresses import normal_address
from pagetrail.blocks.model import Block
from pagetrail.facts.pages import PageVersion
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.pages.outdated import READ_ANEW

_QUICKEST_LEVEL = 1


class EarlierReading(NamedTuple):
    """What the views hold of a page version that is about to be read again."""

    reading: Reading
    first_seen: int
    is_reusable: bool

    def blocks_for(self, findings: Findings) -> Segmentation | None:
        """Its blocks, if they still stand. Templates change them only by giving labels."""
        has_same_labels = findings.extraction.labels == self.reading.findings.extraction.labels
        return self.reading.segmentation if self.is_reusable and has_same_labels else None

    def is_same(self, reading: Reading, first_seen: int) -> bool:
        return self.is_reusable and (reading, first_seen) == (self.reading, self.first_seen)


def load_reading(views: Database, version: int) -> Reading | None:
    row = views.execute("SELECT segmentation, findings FROM readings WHERE page = ?", [version]).fetchone()
    if row is None:
        return None
    segmentation, findings = row
    return Reading(thaw(segmentation, Segmentation), thaw(findings, Findings))


def load_blocks(views: Database, version: int) -> list[Block]:
    stored = scalar(views, "SELECT segmentation FROM readings WHERE page = ?", version)
    return thaw(stored, Segmentation).blocks if stored else []


def as_earlier(views: Database, version: int, reading: Reading) -> EarlierReading:
    """Takes the stored reading from the caller, who may have it in memory."""
    time, fingerprint = views.execute("SELECT time, fingerprint FROM readings WHERE page = ?", [version]).fetchone()
    return EarlierReading(reading, time, is_reusable=fingerprint != READ_ANEW)


def save_reading(
    views: Database, version: PageVersion, reading: Reading, fingerprint: str, *, same_blocks: bool
) -> None:
    """With `same_blocks`, the stored blocks are kept and need no encoding."""
    stored_blocks = "SELECT segmentation FROM readings WHERE page = ?"
    row = {
        "page": version.number,
        "host": host_of(version.site),
        "address": normal_address(version.url),
        "time": version.first_seen,
        "fingerprint": fingerprint,
        "outcomes": msgspec.json.encode(reading.findings.extraction.outcomes).decode(),
        "findings": freeze(reading.findings),
        "segmentation": scalar(views, stored_blocks, version.number) if same_blocks else freeze(reading.segmentation),
    }
    query = """
        INSERT OR REPLACE INTO readings (page, host, address, time, fingerprint, outcomes, findings, segmentation)
        VALUES (:page, :host, :address, :time, :fingerprint, :outcomes, :findings, :segmentation)"""
    views.execute(query, row)


def save_fingerprint(views: Database, version: int, fingerprint: str) -> None:
    views.execute("UPDATE readings SET fingerprint = ? WHERE page = ?", [fingerprint, version])


def remove_reading(views: Database, version: int) -> None:
    views.execute("DELETE FROM readings WHERE page = ?", [version])


def freeze(part: Findings | Segmentation) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(part), _QUICKEST_LEVEL)


def thaw[Part: (Findings, Segmentation)](stored: bytes, kind: type[Part]) -> Part:
    return msgspec.msgpack.decode(zstandard.decompress(stored), type=kind)
