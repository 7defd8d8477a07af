"""Reads the template files that a command is given, and writes the one that it makes."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from pagetrail.cli.output import warn
from pagetrail.errors import PagetrailError
from pagetrail.templates.learn.writing import Sketch, added_to, new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import read_bytes, template_paths
from pagetrail.templates.read.model import TemplateFile


def read_files(paths: Iterable[Path]) -> list[TemplateFile]:
    found = (file for path in paths for file in (template_paths(path)[0].values() if path.is_dir() else [path]))
    return list(map(_read, dict.fromkeys(found)))


def _read(path: Path) -> TemplateFile:
    if isinstance(data := read_bytes(path), bytes):
        return read_template_file(str(path), data)
    file = TemplateFile(str(path))
    file.error(1, f"cannot be read: {data.strerror}")
    return file


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--replace", "existing", flag_value="replace", help="Overwrite the file if it exists."),
        click.option("--add", "existing", flag_value="add", help="Add to the file if it exists, keeping all it holds."),
        click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to the screen."),
    ):
        command = option(command)
    return command


def save_sketch(sketch: Sketch, out: Path | None, existing: str | None) -> None:
    if out is None:
        sys.stdout.buffer.write(new_file(sketch))
        return
    if not out.exists() or not out.stat().st_size or existing == "replace":
        out.write_bytes(new_file(sketch))
    elif existing != "add":
        raise PagetrailError(f"{out} exists. Choose another file, or say --add or --replace.")
    elif (host := _read(out).host) != sketch.host:
        raise PagetrailError(f"{out} describes {host or 'no host'}, not {sketch.host}; choose another file")
    else:
        out.write_bytes(added_to(out.read_bytes(), sketch))
    warn(f"Wrote {out}: {', '.join([*sketch.fields, *sketch.row_fields])}.")
