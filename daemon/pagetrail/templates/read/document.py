"""Parses a file's XML, and explains the mistakes that people make in it."""

import codecs
import re

from lxml import etree

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element
from pagetrail.templates.read.model import TemplateFile

MAX_FILE_BYTES = 5 * 1024 * 1024

_LINES_LOOKED_BACK = 4
_LONGEST_LINE = 1000
_ERRORS = etree.ErrorTypes
_AMPERSAND = 'a bare "&" must be written "&amp;" in XML, in a URL too'
_LATE_DECLARATION = re.compile(rb"\A(?:\xef\xbb\xbf)?(\s+)(<\?xml\s[^>]*>)")
_CURLY_QUOTE = re.compile(r"""^(?:[^"]|"[^"]*")*?=\s*([“”„‘’])|="[^"]*([”“])(?:\s*/?>|\s+\w+=)""")


def parse_document(file: TemplateFile, data: bytes) -> Element | None:
    """The root element, unless the XML is too broken to report anything more about."""
    if len(data) > MAX_FILE_BYTES:
        file.error(1, "the file is larger than the limit of 5 MB; split it into several")
        return None
    if not data.strip():
        file.error(1, 'the file is empty; it must hold <icdl host="example.org">')
        return None
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True, recover=True
    )
    try:
        root: Element | None = etree.fromstring(_LATE_DECLARATION.sub(rb"\2\1", data), parser)
    except etree.XMLSyntaxError:
        root = None
    lines = data.decode(errors="replace").split("\n") if parser.error_log else []
    for entry in parser.error_log:
        if entry.level < etree.ErrorLevels.ERROR or entry.domain == etree.ErrorDomains.NAMESPACE:
            continue
        if cause := _entity_fault(entry.type, entry.message):
            file.error(entry.line, cause)
            continue
        # What the parser reports after a fault of structure is mostly its echo.
        file.error(*_structure_fault(entry.type, entry.message.strip(), max(entry.line, 1), lines))
        return None
    if root is None and file.usable:
        file.error(1, 'this is not XML; the file must hold <icdl host="example.org">')
    return root


def decoded(data: bytes, root: Element | None) -> tuple[str, str]:
    """A file's text, and the encoding that gives its bytes again, for changing a part of it in place."""
    if root is None:
        raise PagetrailError("the template file is broken; `pagetrail check` says where")
    encoding = marked_encoding(data) or root.getroottree().docinfo.encoding or "utf-8"
    return data.decode(encoding), encoding


def marked_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 that a byte order mark names, if there is one."""
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2])


def _entity_fault(kind: int, message: str) -> str:
    if kind == _ERRORS.ERR_ENTITYREF_SEMICOL_MISSING or "xmlParseEntityRef" in message:
        return _AMPERSAND
    if kind in (_ERRORS.ERR_UNDECLARED_ENTITY, _ERRORS.WAR_UNDECLARED_ENTITY, _ERRORS.ERR_ENTITY_IS_EXTERNAL):
        return f"{message.strip()}: write the character itself. External entities are never read"
    return ""


def _structure_fault(kind: int, message: str, line: int, lines: list[str]) -> tuple[int, str]:
    if kind in (_ERRORS.ERR_ATTRIBUTE_NOT_STARTED, _ERRORS.ERR_LT_IN_ATTRIBUTE, _ERRORS.ERR_SPACE_REQUIRED):
        # A curly closing quote is noticed only at the next tag.
        for number in range(min(line, len(lines)), max(line - _LINES_LOOKED_BACK, 0), -1):
            if curly := _CURLY_QUOTE.search(lines[number - 1][:_LONGEST_LINE]):
                return number, f'{curly[1] or curly[2]} is a curly quote; XML needs straight quotes (")'
    if kind in (_ERRORS.ERR_ATTRIBUTE_NOT_STARTED, _ERRORS.ERR_STRING_NOT_STARTED):
        return line, 'a value must stand in straight quotes ("), not in curly quotes or in none'
    if kind == _ERRORS.ERR_LT_IN_ATTRIBUTE:
        return line, 'a "<" in a value must be written "&lt;", or else a closing quote is missing before it'
    if kind in (_ERRORS.ERR_INVALID_ENCODING, _ERRORS.ERR_UNSUPPORTED_ENCODING):
        return line, "the file's encoding is not the one that it declares (UTF-8, if none); save it as UTF-8"
    if kind == _ERRORS.ERR_SPACE_REQUIRED:
        return line, "attributes need a space between them; inside a value in \"quotes\", use 'single' ones"
    return line, f"the XML is not well formed: {message}"
