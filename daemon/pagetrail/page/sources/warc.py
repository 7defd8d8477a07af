"""Reads the pages of a WARC file, one at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email.message import Message
from io import BufferedIOBase, BytesIO
from types import SimpleNamespace

import zstandard
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord

from pagetrail.errors import PagetrailError
from pagetrail.page.sources.model import PAGE_TYPES, XHTML_TYPE, SavedPage, read_whole

_NOT_WHOLE = "the WARC file is cut short or damaged; the pages before that were read"
_BEGINS_AS_HTML = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(!doctype html|!--|(html|head|body|title|script|style|h1|div|table|p|a)[\s>])", re.IGNORECASE
)
_WHOLE_ANSWERS = ("200", "203")
# These need a dictionary that the archive may not hold.
_UNREADABLE_COMPRESSIONS = ("dcb", "dcz")


def warc_pages(stream: BufferedIOBase) -> Iterator[tuple[str, SavedPage | PagetrailError]]:
    """Each page's address, with the page or why it cannot be read. Raises where the file itself is damaged.

    Requests, redirects, error pages and whatever is not HTML are passed over.
    """
    # A buffered read that fails at a cut would lose the whole pages before it.
    records = WARCIterator(SimpleNamespace(read=stream.read1))
    try:
        for record in records:
            page = _page(record, _content_type(record))
            records.read_to_end()
            if record.length is None or record.raw_stream.limit or records.err_count:
                raise PagetrailError(_NOT_WHOLE)
            if page:
                yield record.rec_headers["WARC-Target-URI"], page
    except ArchiveLoadFailed:
        raise PagetrailError(_NOT_WHOLE) from None
    # warcio takes a cut gzip stream, or a cut before a record's content, for the end.
    if stream.read(1) or records.offset < records.fh.tell():
        raise PagetrailError(_NOT_WHOLE)


def _content_type(record: ArcWarcRecord) -> Message | None:
    """Of what was fetched. It is None for any other record."""
    header, answer = Message(), record.http_headers
    if record.rec_type == "resource" and record.rec_headers["WARC-Target-URI"]:
        header["Content-Type"] = record.content_type
    elif record.rec_type == "response" and answer and answer.get_statuscode() in _WHOLE_ANSWERS:
        header["Content-Type"] = answer["Content-Type"] or record.rec_headers["WARC-Identified-Payload-Type"]
    else:
        return None
    return header


def _page(record: ArcWarcRecord, content_type: Message | None) -> SavedPage | PagetrailError | None:
    if content_type is None or (content_type["Content-Type"] and content_type.get_content_type() not in PAGE_TYPES):
        return None
    try:
        markup = _body(record)
    except PagetrailError as error:
        return error
    if not markup.strip() or not (content_type["Content-Type"] or _BEGINS_AS_HTML.match(markup)):
        return None
    return SavedPage(
        markup,
        record.rec_headers["WARC-Target-URI"],
        charset=content_type.get_content_charset(),
        is_xhtml=content_type.get_content_type() == XHTML_TYPE,
        time=_time(record),
        is_cut_short=bool(record.rec_headers["WARC-Truncated"]),
    )


def _body(record: ArcWarcRecord) -> bytes:
    """warcio undoes chunks and every other compression."""
    compression = record.http_headers.get_header("Content-Encoding", "").lower() if record.http_headers else ""
    if compression in _UNREADABLE_COMPRESSIONS:
        raise PagetrailError(f"the page is compressed with {compression}, which cannot be read")
    body = read_whole(record.content_stream().read)
    # Some crawlers store the plain page under its old header.
    if compression == "zstd" and body.startswith(zstandard.FRAME_HEADER):
        try:
            return read_whole(zstandard.open(BytesIO(body)).read)
        except zstandard.ZstdError as error:
            raise PagetrailError(f"the page is damaged ({error})") from None
    return body


def _time(record: ArcWarcRecord) -> int | None:
    with suppress(ValueError):
        return round(datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", "")).timestamp() * 1000)
    return None
