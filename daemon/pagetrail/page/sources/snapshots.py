"""Saves a page with its layout, so that it can be read again without a browser."""

import gzip
from pathlib import Path

import msgspec

from pagetrail.protocol.messages import Snapshot

SNAPSHOT_SUFFIX = ".snapshot.gz"


def save_snapshot(snapshot: Snapshot, path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(snapshot), compresslevel=6, mtime=0))
