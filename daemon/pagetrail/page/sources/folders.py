"""Finds the pages in a folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

PAGE_SUFFIX = re.compile(r"\.([sx]?html?|xht|mht(ml)?|warc|snapshot)(\.gz)?$", re.IGNORECASE)
# How browsers, in their languages, name the folder that holds a saved page's pictures and frames.
_PARTS_FOLDER = re.compile(r"(.+)[_.-](files?|filer|Dateien|fichiers|archivos|arquivos|ficheiros|bestanden|pliki)")


def page_files(folder: Path) -> Iterator[Path]:
    """Those at any depth, in order of name. Hidden files, and the frames of a saved page, are none."""
    for parent, folders, names in os.walk(folder, onerror=_raise):
        pages = sorted(name for name in names if PAGE_SUFFIX.search(name) and not name.startswith("."))
        stems = {PAGE_SUFFIX.sub("", name) for name in pages}
        folders[:] = sorted(name for name in folders if not name.startswith(".") and not _holds_parts(name, stems))
        yield from (Path(parent, name) for name in pages if not Path(parent, name).is_fifo())


def _holds_parts(name: str, page_stems: set[str]) -> bool:
    parts = _PARTS_FOLDER.fullmatch(name)
    return parts is not None and parts[1] in page_stems


def _raise(error: OSError) -> None:
    raise error
