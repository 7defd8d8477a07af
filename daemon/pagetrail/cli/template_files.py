"""Reads the template files and folders that a command is given."""

from collections.abc import Iterable
from pathlib import Path

from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.watch import read_bytes, template_paths


def read_files(paths: Iterable[Path]) -> list[TemplateFile]:
    found = (file for path in paths for file in (template_paths(path)[0].values() if path.is_dir() else [path]))
    return list(map(_read, dict.fromkeys(found)))


def _read(path: Path) -> TemplateFile:
    if isinstance(data := read_bytes(path), bytes):
        return read_template_file(str(path), data)
    file = TemplateFile(str(path))
    file.error(1, f"cannot be read: {data.strerror}")
    return file
