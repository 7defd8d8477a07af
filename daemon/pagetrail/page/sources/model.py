"""A page as its source holds it, before it is parsed or rendered."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_SNAPSHOT_BYTES

XHTML_TYPE = "application/xhtml+xml"
PAGE_TYPES = ("text/html", XHTML_TYPE)


class Resource(NamedTuple):
    """A style sheet or a picture that was saved with a page."""

    content: bytes
    media_type: str | None


@dataclass(frozen=True)
class SavedPage:
    """`charset` is the one that its transport named, and `time` when it was fetched, if the source says.

    `folder` holds what was saved beside it, and `resources` what was saved with it, by address.
    """

    markup: bytes | str
    url: str
    charset: str | None = None
    is_xhtml: bool = False
    time: int | None = None
    folder: Path | None = None
    resources: dict[str, Resource] | None = None
    is_cut_short: bool = False


def read_whole(read: Callable[[int], bytes]) -> bytes:
    if len(content := read(MAX_SNAPSHOT_BYTES + 1)) > MAX_SNAPSHOT_BYTES:
        raise PagetrailError(f"the page is larger than the limit of {MAX_SNAPSHOT_BYTES >> 20} MB")
    return content
