"""Tells what kind of file holds a page, and takes its pages out."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

from pagetrail.addresses import NO_ADDRESS, file_url
from pagetrail.errors import PagetrailError
from pagetrail.page.markup import parse_markup
from pagetrail.page.sources.folders import PAGE_SUFFIX
from pagetrail.page.sources.model import SavedPage, read_whole
from pagetrail.page.tree import decode_snapshot
from pagetrail.protocol.messages import Snapshot
lazy from pagetrail.page.sources.mhtml import mhtml_page
lazy from pagetrail.page.sources.warc import warc_pages

# What was found, after the address under which an archive holds it.
FilePage = tuple[str | None, SavedPage | Snapshot | PagetrailError]

_GZIP_MAGIC = b"\x1f\x8b"
_MIME_HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,50}?Content-Type:\s*multipart/related", re.IGNORECASE)
_BEGINS_WITH_TAG = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")


def file_pages(file: BufferedReader, path: Path | None) -> Iterator[FilePage]:
    """`path` is None for standard input. The kind is told by the content, and else by the name."""
    try:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
        if stream.peek(5).startswith(b"WARC/"):
            yield from warc_pages(stream)
        else:
            yield None, _single_page(read_whole(stream.read), path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PagetrailError(f"the file is not whole gzip data ({error}); save it again") from None


def _single_page(content: bytes, path: Path | None) -> SavedPage | Snapshot:
    suffix = PAGE_SUFFIX.search(path.name) if path else None
    kind = suffix[1].lower() if suffix else ""
    url = file_url(path.resolve()) if path else NO_ADDRESS
    if kind == "snapshot" or content.startswith(b'{"protocol"'):
        return decode_snapshot(content)
    if not content.strip():
        raise PagetrailError("the file is empty")
    if kind == "warc":
        raise PagetrailError("not a WARC file, which begins with WARC/")
    if kind in ("mht", "mhtml") or _MIME_HEADERS.match(content):
        return mhtml_page(content, url)
    if not (kind or b"<html" in content.lower() or (path is None and _BEGINS_WITH_TAG.match(content))):
        raise PagetrailError("not a page; give an address, a folder, or an .html, .mhtml, .warc or .snapshot.gz file")
    is_xhtml = kind in ("xht", "xhtml") if kind else _is_xml(content)
    return SavedPage(content, url, is_xhtml=is_xhtml, folder=path and path.resolve().parent)


def _is_xml(content: bytes) -> bool:
    """Many HTML pages begin with an XML declaration too, but those are seldom well formed."""
    if not content.removeprefix(codecs.BOM_UTF8).startswith(b"<?xml"):
        return False
    try:
        parse_markup(content, NO_ADDRESS, is_xhtml=True)
    except PagetrailError:
        return False
    return True
