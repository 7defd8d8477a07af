"""Pages from HTML, files, archives and addresses, and what can be read from one."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import get_args

from pagetrail.addresses import NO_ADDRESS, checked_url, is_url
from pagetrail.api.arguments import check_choice, check_type, source_name
from pagetrail.api.failures import file_failures_explained
from pagetrail.api.notices import Notices
from pagetrail.blocks import Block, Method, segment
from pagetrail.errors import PageError, PagetrailError
from pagetrail.page.markup import parse_markup
from pagetrail.page.sources.folders import PAGE_SUFFIX
from pagetrail.page.sources.loading import PageLoader
from pagetrail.page.tree import PageTree
from pagetrail.wording import counted, progress_bar
lazy from pagetrail.api.extracting import ExtractedRecord, rdf_of, records_of
lazy from pagetrail.api.templates import Templates
lazy from pagetrail.page.sources.snapshots import save_snapshot

PageSource = str | os.PathLike[str]
_QUIET_SECONDS = 1
_REDRAW_SECONDS = 0.1


class Page:
    """A page as it stood at one moment. `parse`, `load` and `load_all` make one.

    `source` is what it was loaded from: the argument as given, a folder's file, or its address in a WARC file.
    """

    def __init__(self, tree: PageTree, source: str, fetched: int | None = None) -> None:
        self.tree = tree
        self.source = source
        self.fetched = fetched

    def __repr__(self) -> str:
        return f"<Page {self.title!r} at {self.url!r}>"

    @property
    def url(self) -> str:
        return self.tree.url

    @property
    def title(self) -> str:
        return self.tree.title

    def blocks(self, method: Method = "stable") -> list[Block]:
        """The page's named parts, each after its parent."""
        check_choice("method", method, get_args(Method))
        return segment(self.tree, method)

    def extract(self, templates: Templates | None = None, *, use: str | None = None) -> list[ExtractedRecord]:
        """The records that the templates find, and then those that the page embeds.

        `use` names a template to apply whatever the address.
        """
        return records_of(self, templates, use, Notices())

    def rdf(self, templates: Templates | None = None, *, use: str | None = None, format: str = "nquads") -> str:
        """The same records as a named graph: in `nquads`, `trig`, `turtle` or `jsonld`."""
        return rdf_of(self, templates, use, format)

    def save(self, path: PageSource) -> None:
        """Writes a snapshot, which loads again without a browser. Its name must end in `.snapshot.gz`."""
        if not (name := source_name(path)).lower().endswith(".snapshot.gz"):
            raise PagetrailError(f"{name}: a snapshot's name must end in .snapshot.gz")
        with file_failures_explained():
            save_snapshot(self.tree.snapshot, Path(name))


def parse(html: str | bytes, url: str | None = None, *, charset: str | None = None, xhtml: bool = False) -> Page:
    """Reads HTML with no browser and no network. `charset` is the one that the server named, for bytes."""
    check_type("html", html, str | bytes, "text or bytes")
    check_type("charset", charset, str | None, "text")
    address = NO_ADDRESS if url is None else checked_url(url)
    if not html.strip():
        raise PageError(url or "", "the page is empty")
    if isinstance(html, str) and "<" not in html and _names_a_source(html):
        raise PageError(html, "this names a page, and is not its HTML; use pagetrail.load")
    try:
        return Page(parse_markup(html, address, charset=charset, is_xhtml=xhtml), address)
    except PagetrailError as error:
        raise PageError(url or "", str(error)) from None


def load(source: PageSource, url: str | None = None, *, browser: bool | None = None) -> Page:
    """Reads the page at an address or in a file. `url` is the address to assume for a file.

    Unless `browser` says, an address is rendered, and so is a file if the `render` extra is installed.
    """
    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise PagetrailError("this is a page's HTML, and not its path or address; use pagetrail.parse")
    [page] = load_each([source], Notices(), url=url, browser=browser)
    return page


def load_all(
    *sources: PageSource,
    url: str | None = None,
    browser: bool | None = None,
    on_error: Callable[[PageError], object] | None = None,
) -> Iterator[Page]:
    """Like `load`, for many pages: folders and WARC files too. They are read one at a time, in one browser at most.

    A page that cannot be read raises its error, unless `on_error` is there to take it.
    """
    if on_error is not None and not callable(on_error):
        raise PagetrailError(f"on_error must be a function, such as print, not {type(on_error).__name__}")
    return load_pages(sources, Notices(), url=url, browser=browser, on_error=on_error)


def load_each(
    sources: Sequence[PageSource], notices: Notices, *, url: str | None = None, browser: bool | None = None
) -> list[Page]:
    """The pages of sources that hold one each."""
    with closing(load_pages(sources, notices, url=url, browser=browser)) as pages:
        first = list(islice(pages, len(sources) + 1))
    if len(first) > len(sources):
        raise PagetrailError("a folder or a WARC file holds several pages; name one, or use pagetrail.load_all")
    return first


def load_pages(
    sources: Iterable[PageSource],
    notices: Notices,
    *,
    url: str | None = None,
    browser: bool | None = None,
    on_error: Callable[[PageError], object] | None = None,
) -> Generator[Page]:
    address = None if url is None else checked_url(url)
    with PageLoader([*map(source_name, sources)], address, browser=browser) as loader, notices.progress() as show:
        next_drawing = time.monotonic() + _QUIET_SECONDS
        for count, loaded in enumerate(loader.pages(), 1):
            if time.monotonic() > next_drawing:
                show(f"{progress_bar(loader.share_done)}  {counted(count, 'page')}")
                next_drawing = time.monotonic() + _REDRAW_SECONDS
            if not isinstance(loaded, PageError):
                if loaded.is_cut_short:
                    notices.warn(f"{loaded.name}: the crawler kept only the beginning of this page")
                if loaded.tree.trimmed:
                    notices.warn(f"{loaded.name}: the page is past a snapshot's limits, and was trimmed")
                yield Page(loaded.tree, loaded.name, loaded.time)
            elif on_error is None:
                raise loaded
            else:
                on_error(loaded)


def _names_a_source(text: str) -> bool:
    return "\n" not in text and bool(is_url(text) or PAGE_SUFFIX.search(text))
