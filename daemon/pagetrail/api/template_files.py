"""Changes the files of the template folder: whole, and never over a change that someone else has made."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from pagetrail.api.failures import file_failures_explained
from pagetrail.api.template_folder import notice_templates
from pagetrail.api.workspace import Workspace
from pagetrail.errors import NotFoundError, PagetrailError
from pagetrail.storage.files import rewrite_file
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.templates.read.document import MAX_FILE_BYTES
from pagetrail.templates.read.folder import SET_ASIDE, read_bytes, set_aside_paths, template_paths


class ChangedMeanwhileError(PagetrailError):
    """A file is no longer as it was when a change of it was prepared."""


class SetAsideFile(NamedTuple):
    """`file` is what it is called now, and `name` what it was called in use. `state` is `off` or `deleted`."""

    file: str
    name: str
    state: str


def set_aside_files(workspace: Workspace) -> list[SetAsideFile]:
    matches = map(SET_ASIDE.fullmatch, set_aside_paths(workspace.home.templates))
    return [SetAsideFile(match[0], match["name"], match["state"]) for match in matches if match]


def read_file(workspace: Workspace, file: str) -> bytes:
    content = read_bytes(_path_of(workspace, file))
    if isinstance(content, OSError):
        raise PagetrailError(f"{file} cannot be read: {content.strerror}")
    if len(content) > MAX_FILE_BYTES:
        raise PagetrailError(f"{file} is larger than the limit of 5 MB; split it into several")
    return content


@contextmanager
def changing_file(workspace: Workspace, file: str, before: bytes, after: bytes) -> Iterator[Database]:
    """Replaces the file if it still holds `before`, along with whatever the caller notes in the facts.

    The facts' lock makes Pagetrail's own writers take turns.
    """
    path = _path_of(workspace, file)
    with workspace.facts() as facts, transaction(facts), file_failures_explained():
        if read_bytes(path) != before:
            raise ChangedMeanwhileError(f"{file} has been changed meanwhile, so it was left as it is")
        if not os.access(path, os.W_OK):
            raise PagetrailError(f"{file} is read-only, so it was left as it is")
        yield facts
        rewrite_file(path, after)
    notice_templates(workspace.home)


def set_file_aside(workspace: Workspace, file: str, state: Literal["off", "deleted"]) -> str:
    """Takes the file out of force, and gives its new name."""
    name = name_in_use(file)
    return _rename(workspace, file, (f"{name}.{state}" if n == 1 else f"{name}.{n}.{state}" for n in count(1)))


def bring_file_back(workspace: Workspace, file: str) -> str:
    """Switches the file on or restores it, and gives its name, which has a number if another file has taken it."""
    if (name := name_in_use(file)) == file:
        raise PagetrailError(f"{file} is switched on already")
    stem, _, suffix = name.rpartition(".")
    return _rename(workspace, file, (name if n == 1 else f"{stem}-{n}.{suffix}" for n in count(1)))


def discard_file(workspace: Workspace, file: str) -> None:
    """Removes a deleted file for good."""
    path = _path_of(workspace, file)
    if path.suffix != ".deleted":
        raise PagetrailError(f"{file} has not been deleted")
    with file_failures_explained():
        path.unlink()


def name_in_use(file: str) -> str:
    return match["name"] if (match := SET_ASIDE.fullmatch(file)) else file


def _path_of(workspace: Workspace, file: str) -> Path:
    """The name is looked up and never joined to a path, so it cannot lead out of the folder."""
    folder = workspace.home.templates
    if path := template_paths(folder)[0].get(file) or set_aside_paths(folder).get(file):
        return path
    raise NotFoundError(f"the template folder has no file {file}")


def _rename(workspace: Workspace, file: str, names: Iterator[str]) -> str:
    """Gives the file the first of these names that is free."""
    path = _path_of(workspace, file)
    with workspace.facts() as facts, transaction(facts), file_failures_explained():
        name = next(name for name in names if not path.with_name(Path(name).name).exists(follow_symlinks=False))
        path.rename(path.with_name(Path(name).name))
    notice_templates(workspace.home)
    return name
