"""Reads PAGE arguments: addresses, HTML files and saved snapshots."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.protocol.messages import MAX_SNAPSHOT_BYTES, Snapshot

if TYPE_CHECKING:
    from pagetrail.page.browser.render import Renderer

SNAPSHOT_SUFFIX = ".snapshot.gz"
_FILE_ORIGIN = "https://saved-page.invalid/"


class NoBrowser(PagetrailError):
    """No page can be rendered, so there is no use in trying the next."""


def is_url(argument: str) -> bool:
    return argument.lower().startswith(("http://", "https://"))


def load_pages(arguments: Sequence[str], url: str | None = None) -> Iterator[tuple[str, PageTree | PagetrailError]]:
    """Each argument with its page, or with an error that names it. Raises if a browser is needed and none starts.

    A file's address is `url` if that is given, and else the one that it was captured at or its `file:` one.
    """
    with ExitStack() as stack:

        @cache
        def renderer() -> "Renderer":
            try:
                from pagetrail.page.browser.render import Renderer

                started = stack.enter_context(Renderer(online=any(map(is_url, arguments))))
                started.browser  # noqa: B018
            except PagetrailError as error:
                raise NoBrowser(error) from None
            return started

        for argument in arguments:
            result: PageTree | PagetrailError
            try:
                if is_url(argument):
                    result = PageTree(renderer().render_url(argument))
                else:
                    snapshot = _load(Path(argument), renderer)
                    result = PageTree(msgspec.structs.replace(snapshot, url=url or snapshot.url))
                result.check()
            except NoBrowser:
                raise
            except PagetrailError as error:
                result = PagetrailError(f"{argument}: {error}")
            yield argument, result


def save_snapshot(snapshot: Snapshot, path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(snapshot), compresslevel=6, mtime=0))


def _load(path: Path, renderer: Callable[[], "Renderer"]) -> Snapshot:
    content = _read(path)
    if path.name.lower().endswith((SNAPSHOT_SUFFIX, ".snapshot")) or content.startswith(b'{"protocol"'):
        return decode_snapshot(content)
    if not content.strip():
        raise PagetrailError("the file is empty")
    if not path.name.lower().removesuffix(".gz").endswith(("html", ".htm")) and b"<html" not in content.lower():
        raise PagetrailError(f"not a page; give an address, or an .html, .html.gz or {SNAPSHOT_SUFFIX} file")
    path = path.resolve()
    snapshot = renderer().render_saved(content, _FILE_ORIGIN, path.parent)
    base_url = "" if snapshot.base_url.startswith(_FILE_ORIGIN) else snapshot.base_url
    return msgspec.structs.replace(snapshot, url=path.as_uri(), base_url=base_url)


def _read(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_SNAPSHOT_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PagetrailError(f"the file is not whole gzip data ({error}); save it again") from None
    except FileNotFoundError:
        raise PagetrailError("no such file; check the path, or begin an address with https://") from None
    except OSError as error:
        raise PagetrailError(f"cannot read the file: {error.strerror}") from None
    if len(content) > MAX_SNAPSHOT_BYTES:
        raise PagetrailError(f"the page is larger than the limit of {MAX_SNAPSHOT_BYTES >> 20} MB")
    return content
