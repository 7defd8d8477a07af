"""Reads MHTML, in which a browser saves a page with its styles, pictures and frames."""

import re
from contextlib import suppress
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from email.utils import parsedate_to_datetime
from html import escape
from typing import cast

from pagetrail.addresses import is_url
from pagetrail.errors import PagetrailError
from pagetrail.page.encoding import decode_markup
from pagetrail.page.sources.model import PAGE_TYPES, XHTML_TYPE, Resource, SavedPage

# Chromium writes a shadow root with an attribute of its own, which only its MHTML reader knows.
_SHADOW_ROOT = '<template shadowmode="'
_MOVED_PART = re.compile(r'<link [^<>]*href="(cid:[^"]+)"[^<>]*>|(<i?frame [^<>]*?)(?<= )src="(cid:[^"]+)"')


def mhtml_page(content: bytes, file_url: str) -> SavedPage:
    """The page is at the address where it was saved from, if the file says."""
    message = message_from_bytes(content)
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise PagetrailError("the MHTML file is cut short; save it again")
    parts = [part for part in message.walk() if not part.is_multipart()]
    pages = [part for part in parts if part.get_content_type() in PAGE_TYPES]
    if not pages:
        raise PagetrailError("not an MHTML file, or one that holds no page")
    root = next((part for part in pages if _id(part) == _as_id(str(message.get_param("start")))), pages[0])
    return SavedPage(
        _restored(root, {_id(part): part for part in parts if part is not root}),
        address if is_url(address := _location(root)) else file_url,
        is_xhtml=root.get_content_type() == XHTML_TYPE,
        time=_time(message),
        resources={_location(part): Resource(_content(part), part.get_content_type()) for part in parts},
    )


def _restored(page: Message, unused: dict[str, Message]) -> str:
    """The page's markup, with the `<style>` elements and the frames that were moved to other parts put back."""

    def put_back(moved: re.Match[str]) -> str:
        sheet, frame_tag, frame = moved.groups()
        if (part := unused.pop(sheet or frame, None)) is None:
            return moved[0]
        if sheet:
            return "<style>" + _text(part).replace("</", r"<\/") + "</style>"
        return f'{frame_tag}srcdoc="{escape(_restored(part, unused))}"'

    return _MOVED_PART.sub(put_back, _text(page).replace(_SHADOW_ROOT, '<template shadowrootmode="'))


def _content(part: Message) -> bytes:
    return cast(bytes, part.get_payload(decode=True))


def _text(part: Message) -> str:
    return decode_markup(_content(part), part.get_content_charset())


def _location(part: Message) -> str:
    return "".join(str(part.get("Content-Location", "")).split())


def _id(part: Message) -> str:
    """As a link names the part."""
    return _as_id(str(part["Content-ID"])) if "Content-ID" in part else _location(part)


def _as_id(content_id: str) -> str:
    return f"cid:{content_id.strip('<> ')}"


def _time(message: Message) -> int | None:
    with suppress(ValueError):
        return round(parsedate_to_datetime(str(message["Date"])).timestamp() * 1000)
    return None
