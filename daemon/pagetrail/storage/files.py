"""Writes the files that users read. Callers hold the views' transaction, so there is one writer at a time."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
lazy import shutil

from pagetrail.home import Home

_FOLDER_NAME_CHARACTERS = 200


@contextmanager
def replacing(home: Home, path: Path) -> Iterator[BinaryIO]:
    """Opens a file that replaces `path` once it is whole, so that a reader never sees a part of it."""
    partial = home.data / f"partial{path.suffix}"
    try:
        with partial.open("wb") as file:
            yield file
        try:
            partial.replace(path)
        except FileNotFoundError:
            path.parent.mkdir(mode=0o700, parents=True)
            partial.replace(path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


def rewrite_file(path: Path, content: bytes) -> None:
    """Replaces a file of the user's whole or not at all. It keeps its permissions, and a link to it stays a link."""
    real = path.resolve()
    partial = real.with_name(f".{real.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(real, partial)
        partial.replace(real)
    finally:
        partial.unlink(missing_ok=True)


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def content_of(path: Path) -> bytes:
    """The file's bytes, or none if it is missing or cannot be read. The caller knows what it should hold."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


def site_folder(site: str) -> str:
    return re.sub("[^a-z0-9.-]", "_", site)[:_FOLDER_NAME_CHARACTERS]
