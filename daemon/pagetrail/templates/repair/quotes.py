"""Turns the words that a file's `<evidence>` quotes into digests, leaving all else in the file as it is."""

import html
import re
from collections.abc import Callable

from pagetrail.errors import PagetrailError
from pagetrail.sites import host_of, parse_site
from pagetrail.templates.evidence.digests import label_digest, text_digest
from pagetrail.templates.evidence.model import GAP
from pagetrail.templates.read.document import MAX_FILE_BYTES, decoded, marked_encoding, parse_document
from pagetrail.templates.read.model import TemplateFile

# These also find what is commented out, and what stands in a file that is not well formed.
_EVIDENCE = re.compile(r"""<(?:\w+:)?evidence\b(?:\s*[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))*""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:]+)(\s*=\s*)(["'])(.*?)\3""", re.DOTALL)
_HOST = re.compile(r"""<(?:\w+:)?icdl\b[^>]*?\bhost\s*=\s*["']([^"']*)""", re.IGNORECASE)


def without_quotes(data: bytes, is_chosen: Callable[[str], bool]) -> bytes:
    """The file with digests in place of quoted words. It is unchanged if its host is known and not chosen."""
    if len(data) > MAX_FILE_BYTES:
        return data
    text, encoding = _text_of(data)
    if (hosts := _hosts_in(text)) and not any(map(is_chosen, hosts)):
        return data
    rewritten = _EVIDENCE.sub(lambda tag: _ATTRIBUTE.sub(_digested, tag[0]), text)
    return data if rewritten == text else rewritten.encode(encoding, "surrogateescape")


def _text_of(data: bytes) -> tuple[str, str]:
    """The file's text and encoding, even if its XML is broken."""
    try:
        return decoded(data, parse_document(TemplateFile(""), data))
    except PagetrailError, UnicodeError, LookupError:
        encoding = marked_encoding(data)
        return data.decode(encoding or "utf-8", "replace" if encoding else "surrogateescape"), encoding or "utf-8"


def _hosts_in(text: str) -> list[str]:
    try:
        return [host_of(parse_site(host)) for host in _HOST.findall(text)]
    except PagetrailError:
        return []


def _digested(attribute: re.Match[str]) -> str:
    name, equals, quote, written = attribute.groups()
    value = html.unescape(written.encode(errors="replace").decode()).strip()
    if name.lower() == "label":
        value = label_digest(value)
    elif name.lower() in ("after", "before"):
        texts = filter(None, map(str.strip, value.split("|")))
        # A gap is written as it was, since the file's encoding may not have the character.
        gap = GAP if GAP in written else f"&#{ord(GAP)};"
        value = " | ".join(gap if text == GAP else text_digest(text) for text in texts)
    else:
        return attribute[0]
    return f"{name}{equals}{quote}{value}{quote}"
