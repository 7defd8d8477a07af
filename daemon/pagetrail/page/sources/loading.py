"""Turns sources into pages, with a browser or without one."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import cached_property
from importlib.util import find_spec
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from pagetrail.addresses import is_url, without_password
from pagetrail.errors import NoBrowserError, PageError, PagetrailError
from pagetrail.page.links import at_address
from pagetrail.page.markup import parse_markup, parse_saved
from pagetrail.page.sources.files import file_pages
from pagetrail.page.sources.folders import page_files
from pagetrail.page.sources.model import PAGE_TYPES, XHTML_TYPE, SavedPage
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import MAX_SNAPSHOT_BYTES, Snapshot
lazy from pagetrail.fetching import fetch
lazy from pagetrail.page.browser.thread import BrowserThread

STANDARD_INPUT = "-"


class LoadedPage(NamedTuple):
    """`name` is its source as given, its file in a folder, or its address in an archive."""

    name: str
    tree: PageTree
    time: int | None = None
    is_cut_short: bool = False


class PageLoader(ExitStack):
    """Loads the pages of some sources, in one browser at most.

    `url` is the address to assume for a file. Unless `browser` says, files are rendered if Playwright is installed.
    """

    def __init__(self, sources: list[str], url: str | None = None, *, browser: bool | None = None) -> None:
        super().__init__()
        self._sources = [each for source in sources for each in _expanded(source)]
        self._url = url
        self._renders_addresses = browser is not False
        self._renders_files = find_spec("playwright") is not None if browser is None else browser
        # How much of the work is done, from 0 to 1.
        self.share_done = 0.0

    def pages(self) -> Iterator[LoadedPage | PageError]:
        """A page that fails gives an error in its place. Raises if a browser is needed and none starts."""
        for done, source in enumerate(self._sources):
            if isinstance(source, PageError):
                yield source
                continue
            try:
                for page, share in [(self._from_web(source), 1.0)] if is_url(source) else self._from_file(source):
                    self.share_done = (done + share) / len(self._sources)
                    yield page
            except NoBrowserError:
                raise
            except PagetrailError as error:
                yield PageError(without_password(source), str(error))
            except OSError as error:
                yield _unreadable(source, error)

    def _from_web(self, url: str) -> LoadedPage:
        if self._renders_addresses:
            return LoadedPage(url, _checked(self._browser.run(lambda renderer: renderer.render_url(url))))
        answer = fetch(url, MAX_SNAPSHOT_BYTES, "page")
        if answer.media_type not in (*PAGE_TYPES, None):
            raise PagetrailError(f"not a page, but {answer.media_type}")
        is_xhtml = answer.media_type == XHTML_TYPE
        return LoadedPage(url, parse_markup(answer.content, answer.url, charset=answer.charset, is_xhtml=is_xhtml))

    def _from_file(self, source: str) -> Iterator[tuple[LoadedPage | PageError, float]]:
        """Each page, with the share of the file that has been read."""
        path = None if source == STANDARD_INPUT else Path(source)
        size = path.stat().st_size if path and path.is_file() else 0
        saved_at = path.stat().st_mtime_ns // 1_000_000 if path and size else None
        is_empty = True
        with _opened(path) as file:
            for address, found in file_pages(file, path):
                is_empty = False
                # A pipe has no size: it is done once it gives a page that is not an archive's.
                share = file.tell() / size if size else 0 if address else 1
                page = self._load(source, address, found)
                if isinstance(page, LoadedPage):
                    page.tree.seen = page.time or saved_at or page.tree.seen
                yield page, share
        if is_empty:
            raise PagetrailError("the archive holds no HTML page")

    def _load(
        self, source: str, address: str | None, found: SavedPage | Snapshot | PagetrailError
    ) -> LoadedPage | PageError:
        try:
            if isinstance(found, PagetrailError):
                raise found
            if isinstance(found, Snapshot):
                return LoadedPage(source, at_address(_checked(found), self._url or found.url))
            tree = self._tree(found, address or self._url or found.url)
            return LoadedPage(address or source, tree, found.time, found.is_cut_short)
        except NoBrowserError:
            raise
        except PagetrailError as error:
            return PageError(source, f"{address}: {error}" if address else str(error))

    def _tree(self, saved: SavedPage, url: str) -> PageTree:
        if not self._renders_files:
            return parse_saved(saved, url)
        if saved.is_xhtml:
            # This refuses malformed XHTML, of which a browser would show the beginning as if it were all.
            parse_saved(saved, url)
        return at_address(_checked(self._browser.run(lambda renderer: renderer.render_saved(saved))), url)

    @cached_property
    def _browser(self) -> BrowserThread:
        online = any(isinstance(source, str) and is_url(source) for source in self._sources)
        return self.enter_context(closing(BrowserThread(online=online)))


def _expanded(source: str) -> list[str | PageError]:
    """A folder stands for its files."""
    try:
        if source == STANDARD_INPUT or is_url(source) or not Path(source).is_dir():
            return [source]
        files: list[str | PageError] = [str(path) for path in page_files(Path(source))]
    except OSError as error:
        return [_unreadable(str(error.filename or source), error)]
    return files or [PageError(source, "the folder holds no .html, .xhtml, .mhtml, .warc or .snapshot.gz file")]


def _opened(path: Path | None) -> AbstractContextManager[BufferedReader]:
    return path.open("rb") if path else nullcontext(cast(BufferedReader, sys.stdin.buffer))


def _unreadable(source: str, error: OSError) -> PageError:
    if isinstance(error, FileNotFoundError):
        return PageError(source, "no such file; check the path, or begin an address with https://")
    return PageError(source, f"cannot read the file: {error.strerror}")


def _checked(snapshot: Snapshot) -> PageTree:
    tree = PageTree(snapshot)
    tree.check()
    return tree
