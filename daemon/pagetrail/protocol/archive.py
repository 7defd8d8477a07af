"""The file that `export` writes and `import` reads: JSON Lines in Zstandard. docs/studies.md describes it."""

import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import msgspec
import zstandard
from msgspec import Meta, Raw, Struct

from pagetrail.errors import PagetrailError
from pagetrail.protocol.evidence import StoredEvidence
from pagetrail.protocol.kept import KeptReading
from pagetrail.protocol.messages import MAX_SNAPSHOT_BYTES, AnyAction, Id, ShortText, Time, Url

VERSION = 2
MAX_FILE_BYTES = 20 * 10**9
MAX_LINE_BYTES = MAX_SNAPSHOT_BYTES + 1_000_000
ACTIONS_A_LINE = 500
VISITS_A_LINE = 500
_WINDOW_LOG = 24
_MOST_MARKS = 4_000_000
# How a bundle of version 1 ends the line for a page that it already holds. It is not JSON.
_EMPTY_CONTENT = b',"content":}\n'
_SENT_GRAPH = r"\A(urn:pagetrail:[!-~]{1,300}|hidden:[0-9a-f]{8}:([0-9a-f][0-9a-f]){1,300})\Z"
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Line(Struct, tag_field="type", tag=lambda name: name.removesuffix("Line").lower(), omit_defaults=True):
    pass


class HeaderLine(Line):
    format: str
    version: int
    kind: str = ""


class ChoicesLine(Line):
    """A backup's settings and sites."""

    everywhere: bool
    search_words: bool
    method: Literal["stable", "weight"]
    size_cap: Annotated[int, Meta(ge=0, lt=2**62)] | None
    sites: dict[ShortText, Literal["allow", "off", "block"]]


class TemplateLine(Line):
    """A file in the template folder, as it is now."""

    file: ShortText
    content: bytes


class VersionLine(Line):
    """A version of a template file that was in force from `time` on, or its removal."""

    file: ShortText
    host: ShortText
    time: Time
    content: bytes | None


class VisitorLine(Line):
    """A backup has the `pseudonym` of one who may have made bundles, and the `disguise` that replaces their ids."""

    id: Id
    name: ShortText
    browser: ShortText = ""
    group: ShortText = ""
    pseudonym: Id | None = None
    disguise: Id | None = None


class EditionLine(Line):
    """The file has these visits as a bundle had them at `time`. One of which it holds nothing was left out then."""

    visitor: Id
    time: Time
    visits: Annotated[list[Id], Meta(max_length=VISITS_A_LINE)]


class PublishedLine(Line):
    """Graphs that were published to the stores whose address has this hash."""

    store: Id
    graphs: Annotated[list[Annotated[str, Meta(pattern=_SENT_GRAPH)]], Meta(max_length=VISITS_A_LINE)]


class Dropped(Struct):
    """What was read from a page whose content was dropped to save space."""

    url: Url
    title: ShortText
    reading: KeptReading


class SnapshotLine(Line):
    """The first to name a `page` digest has its `content` or what is left of it, and any samples taken from it."""

    visitor: Id
    visit: Id
    id: Id
    time: Time
    page: Digest
    content: Raw = Raw()
    dropped: Dropped | None = None
    samples: list[tuple[Id, Time, StoredEvidence]] = []


class ActionsLine(Line):
    visitor: Id
    actions: Annotated[list[AnyAction], Meta(max_length=ACTIONS_A_LINE)]


class EndLine(Line):
    """`lines` counts those before this one."""

    lines: int


Content = (
    ChoicesLine | TemplateLine | VersionLine | VisitorLine | EditionLine | PublishedLine | SnapshotLine | ActionsLine
)
ArchiveKind = Literal["backup", "study"]
_decoder: msgspec.json.Decoder[Content | EndLine] = msgspec.json.Decoder(Content | EndLine)


def write_archive(path: Path, kind: ArchiveKind, lines: Iterable[Content], check: Callable[[Path], None]) -> None:
    """The file appears, or replaces an older one, only once it is whole and `check` has not refused it."""
    partial, count = path.with_name(f"{path.name}.partial"), 1
    parameters = zstandard.ZstdCompressionParameters.from_level(3, window_log=_WINDOW_LOG, write_checksum=True)
    try:
        with zstandard.open(partial, "wb", cctx=zstandard.ZstdCompressor(compression_params=parameters)) as file:
            file.write(msgspec.json.encode(HeaderLine("pagetrail", VERSION, kind)) + b"\n")
            for line in lines:
                file.write(msgspec.json.encode(line) + b"\n")
                count += 1
            file.write(msgspec.json.encode(EndLine(count)) + b"\n")
        check(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_archive(file: BinaryIO) -> Iterator[HeaderLine | Content]:
    """The header comes first. Raises at the first thing that is wrong, which may be the very end."""
    if (size := file.seek(0, io.SEEK_END)) > MAX_FILE_BYTES:
        raise PagetrailError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**9} GB")
    file.seek(0)
    if file.read(4) != zstandard.FRAME_HEADER:
        raise PagetrailError("it is not a file that `pagetrail export` wrote" if size else "it is empty")
    file.seek(0)
    lines = _lines(file)
    yield (header := _read_header(next(lines, b"")))
    is_study, number = header.kind == "study", 1
    for number, text in enumerate(lines, 2):
        if header.version == 1 and text.endswith(_EMPTY_CONTENT):
            text = text.removesuffix(_EMPTY_CONTENT) + b"}"
        try:
            line = _decoder.decode(text)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise PagetrailError(f"line {number:,} is malformed: {error}") from None
        if isinstance(line, EndLine):
            if line.lines != number - 1 or next(lines, None):
                raise PagetrailError("lines have been added to it or taken from it")
            return
        if is_study and isinstance(line, ChoicesLine | TemplateLine | VersionLine | PublishedLine):
            raise PagetrailError(f"line {number:,} has templates or settings, which a study bundle may not hold")
        yield line
    raise PagetrailError(f"it is truncated after line {number:,}; copy or export it again")


def _read_header(text: bytes) -> HeaderLine:
    try:
        header = msgspec.json.decode(text, type=HeaderLine)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        header = HeaderLine("", 0)
    if header.format == "pagetrail" and header.version > VERSION:
        raise PagetrailError(f"a newer Pagetrail wrote it, in format {header.version}; update Pagetrail")
    if header.format != "pagetrail" or header.kind not in ("backup", "study"):
        raise PagetrailError("it is not a file that `pagetrail export` wrote")
    return header


def _lines(file: BinaryIO) -> Iterator[bytes]:
    decompressor = zstandard.ZstdDecompressor(max_window_size=1 << 27).decompressobj()
    pending = bytearray()
    try:
        # A kilobyte of Zstandard expands to 33 MB at the most.
        while not decompressor.eof and (packed := file.read(1024)):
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
    if len(line) > MAX_LINE_BYTES or (len(line) > _MOST_MARKS and line.count(b"[") + line.count(b"{") > _MOST_MARKS):
        raise PagetrailError(f"a line in it is over the limit of {MAX_LINE_BYTES >> 20} MB, or has too many parts")
    return bytes(line)
