"""Writes and reads an archive's file: JSON Lines in Zstandard. A file that is read may come from anyone."""

import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, get_args

import msgspec
import zstandard

from pagetrail.errors import PagetrailError
from pagetrail.protocol.archive import (
    FORMAT,
    VERSION,
    ArchiveKind,
    ChoicesLine,
    Content,
    EndLine,
    HeaderLine,
    PublishedLine,
    TemplateLine,
    VersionLine,
)
from pagetrail.protocol.messages import MAX_SNAPSHOT_BYTES

MAX_FILE_BYTES = 20 * 10**9
MAX_LINE_BYTES = MAX_SNAPSHOT_BYTES + 1_000_000
# Counted before a line is decoded, so that a small file cannot take a great deal of memory.
_MOST_BRACKETS = 4_000_000
_COMPRESSION_LEVEL = 3
_WINDOW_LOG = 24
_LARGEST_WINDOW_READ = 1 << 27
# A kilobyte of Zstandard expands to 33 MB at the most.
_BYTES_A_READ = 1024
# How a bundle of version 1 ends the line for a page that it already holds. It is not JSON.
_EMPTY_CONTENT = b',"content":}\n'
_NOT_AN_ARCHIVE = "it is not a file that `pagetrail export` wrote"
_UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_decoder: msgspec.json.Decoder[Content | EndLine] = msgspec.json.Decoder(Content | EndLine)


def write_archive(path: Path, kind: ArchiveKind, lines: Iterable[Content], check: Callable[[Path], None]) -> None:
    """Writes the lines to a file, which appears or replaces an older one only once `check` has let it pass."""
    partial = path.with_name(f"{path.name}.partial")
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _COMPRESSION_LEVEL, window_log=_WINDOW_LOG, write_checksum=True
    )
    try:
        with zstandard.open(partial, "wb", cctx=zstandard.ZstdCompressor(compression_params=parameters)) as file:
            file.write(msgspec.json.encode(HeaderLine(FORMAT, VERSION, kind)) + b"\n")
            count = 1
            for line in lines:
                file.write(msgspec.json.encode(line) + b"\n")
                count += 1
            file.write(msgspec.json.encode(EndLine(count)) + b"\n")
        check(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_archive(path: Path) -> Iterator[HeaderLine | Content]:
    """A file's lines, the header first. Raises at the first thing that is wrong, which may be the very end."""
    with path.open("rb") as file:
        _check_size_and_kind(file)
        texts = _unpacked_lines(file)
        header = _decode_header(next(texts, b""))
        yield header
        number = 1
        for number, text in enumerate(texts, 2):
            line = _decode_line(header, number, text)
            if isinstance(line, EndLine):
                if line.lines != number - 1 or next(texts, None):
                    raise PagetrailError("lines have been added to it or taken from it")
                return
            yield line
    raise PagetrailError(f"it is truncated after line {number:,}; copy or export it again")


def _check_size_and_kind(file: BinaryIO) -> None:
    size = file.seek(0, io.SEEK_END)
    if size > MAX_FILE_BYTES:
        raise PagetrailError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**9} GB")
    file.seek(0)
    if file.read(len(zstandard.FRAME_HEADER)) != zstandard.FRAME_HEADER:
        raise PagetrailError(_NOT_AN_ARCHIVE if size else "it is empty")
    file.seek(0)


def _decode_header(text: bytes) -> HeaderLine:
    try:
        header = msgspec.json.decode(text, type=HeaderLine)
    except _UNDECODABLE:
        raise PagetrailError(_NOT_AN_ARCHIVE) from None
    if header.format == FORMAT and header.version > VERSION:
        raise PagetrailError(f"a newer Pagetrail wrote it, in format {header.version}; update Pagetrail")
    if header.format != FORMAT or header.kind not in get_args(ArchiveKind):
        raise PagetrailError(_NOT_AN_ARCHIVE)
    return header


def _decode_line(header: HeaderLine, number: int, text: bytes) -> Content | EndLine:
    if header.version == 1 and text.endswith(_EMPTY_CONTENT):
        text = text.removesuffix(_EMPTY_CONTENT) + b"}"
    try:
        line = _decoder.decode(text)
    except _UNDECODABLE as error:
        raise PagetrailError(f"line {number:,} is malformed: {error}") from None
    if header.kind == "study" and isinstance(line, ChoicesLine | TemplateLine | VersionLine | PublishedLine):
        raise PagetrailError(f"line {number:,} has templates or settings, which a study bundle may not hold")
    return line


def _unpacked_lines(file: BinaryIO) -> Iterator[bytes]:
    decompressor = zstandard.ZstdDecompressor(max_window_size=_LARGEST_WINDOW_READ).decompressobj()
    pending = bytearray()
    try:
        while not decompressor.eof and (packed := file.read(_BYTES_A_READ)):
            for piece in io.BytesIO(decompressor.decompress(packed)):
                pending += piece
                if piece.endswith(b"\n") or len(pending) > MAX_LINE_BYTES:
                    yield _within_limits(pending)
                    pending = bytearray()
    except zstandard.ZstdError as error:
        raise PagetrailError(f"it is damaged ({error}); copy or export it again") from None
    if not decompressor.eof or pending:
        raise PagetrailError("it is truncated; copy or export it again")
    if decompressor.unused_data or file.read(1):
        raise PagetrailError("something has been added to its end")


def _within_limits(line: bytearray) -> bytes:
    has_too_many_parts = len(line) > _MOST_BRACKETS and line.count(b"[") + line.count(b"{") > _MOST_BRACKETS
    if len(line) > MAX_LINE_BYTES or has_too_many_parts:
        raise PagetrailError(f"a line in it is over the limit of {MAX_LINE_BYTES >> 20} MB, or has too many parts")
    return bytes(line)
