"""Readings as the views hold them: compressed MessagePack, with the blocks apart so that templates can change alone."""

from typing import TypeVar

import msgspec
import zstandard

from pagetrail.activity.reading import Findings, Reading, Segmentation
from pagetrail.blocks.model import Block
from pagetrail.storage.sqlite import Database, scalar

Part = TypeVar("Part", Findings, Segmentation)


def freeze(part: Findings | Segmentation) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(part), 1)


def thaw(stored: bytes, kind: type[Part]) -> Part:
    return msgspec.msgpack.decode(zstandard.decompress(stored), type=kind)


def load_reading(views: Database, page: int) -> Reading | None:
    row = views.execute("SELECT segmentation, findings FROM readings WHERE page = ?", [page]).fetchone()
    return Reading(thaw(row[0], Segmentation), thaw(row[1], Findings)) if row else None


def load_blocks(views: Database, page: int) -> list[Block]:
    stored = scalar(views, "SELECT segmentation FROM readings WHERE page = ?", page)
    return thaw(stored, Segmentation).blocks if stored else []
