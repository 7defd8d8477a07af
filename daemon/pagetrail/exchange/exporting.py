"""Writes a backup or a study bundle, and reads it back before it takes the place of an older file."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pagetrail.errors import PagetrailError
from pagetrail.exchange.archive_file import write_archive
from pagetrail.exchange.importing.checking import ArchiveCheck
from pagetrail.protocol.archive import ArchiveKind, Content

_LINES_A_REPORT = 500


def export_archive(
    file: Path, kind: ArchiveKind, lines: Iterable[Content], show_progress: Callable[[str], None]
) -> int:
    """Writes the lines to the file, unless they could not be imported. Returns its size in bytes."""

    def with_progress[Line](lines: Iterable[Line], done: str) -> Iterator[Line]:
        for count, line in enumerate(lines, 1):
            if count % _LINES_A_REPORT == 0:
                show_progress(f"{count:,} lines {done}")
            yield line

    def check(written: Path) -> None:
        try:
            for _ in with_progress(ArchiveCheck().lines(written), "checked"):
                pass
        except PagetrailError as error:
            raise PagetrailError(f"{file} was not written, since it could not have been imported: {error}") from None

    write_archive(file, kind, with_progress(lines, "written"), check)
    return file.stat().st_size
