"""Deletes the files that no view accounts for, and says which of them would not go."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from pagetrail.home import Home
from pagetrail.storage.files import content_of

# What could not be deleted, and why.
Leftovers = dict[Path, str]
_GRAPH_FILE = re.compile(r".*-[0-9a-f]{16}\.trig|(ontology|visitors)\.trig")
_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.(txt|jsonl)")
_GRAPH_FOLDERS = ("pages", "visits")


def stray_files(home: Home, known: set[Path]) -> Iterator[Path]:
    """Pagetrail's files that are not `known`. They are told by name, since the views that wrote them may be gone."""
    known_folders = {path.parent for path in known}
    known_folders |= {folder.parent for folder in known_folders}
    yield from home.data.glob("partial.*")
    yield from _unknown(home.activity, _DAY_FILE, known)
    yield from _unknown(home.rdf, _GRAPH_FILE, known)
    for site in filter(Path.is_dir, _entries(home.rdf)):
        if site in known_folders:
            for folder in (site, *(site / name for name in _GRAPH_FOLDERS)):
                yield from _unknown(folder, _GRAPH_FILE, known)
        elif _is_site_folder(site):
            yield site


def delete_all(paths: Iterable[Path]) -> Leftovers:
    """Deletes files, and folders with all that they hold."""
    leftovers: Leftovers = {}
    for path in paths:
        try:
            if not path.is_dir() or path.is_symlink():
                path.unlink()
            elif inner := delete_all(list(path.iterdir())):
                leftovers |= inner
            else:
                path.rmdir()
        except FileNotFoundError, NotADirectoryError:
            pass
        except OSError as error:
            leftovers[path] = error.strerror or ""
    return leftovers


def retry_leftovers(home: Home) -> Leftovers:
    """Tries again to delete what was left over, and the folders that stayed only for that."""
    leftovers: Leftovers = {}
    for path in read_leftovers(home):
        leftovers |= delete_all([path])
        for folder in takewhile(lambda folder: folder not in (home.data, home.rdf, home.activity), path.parents):
            with suppress(OSError):
                if not any(folder.iterdir()):
                    leftovers |= delete_all([folder])
    return leftovers


def read_leftovers(home: Home) -> Leftovers:
    with suppress(ValueError):
        return {home.data / path: reason for path, reason in json.loads(content_of(home.leftovers)).items()}
    return {}


def note_leftovers(home: Home, leftovers: Leftovers) -> None:
    if leftovers:
        relative = {str(path.relative_to(home.data)): reason for path, reason in leftovers.items()}
        home.leftovers.write_text(json.dumps(relative), encoding="utf-8")
    else:
        home.leftovers.unlink(missing_ok=True)


def _is_site_folder(folder: Path) -> bool:
    """Whether Pagetrail made it. A folder of the user's own, such as `.git`, is left alone."""
    if not os.access(folder, os.R_OK | os.X_OK):
        return True
    names = {entry.name for entry in _entries(folder)}
    return not names or not names.isdisjoint({*_GRAPH_FOLDERS, "ontology.trig"})


def _unknown(folder: Path, name: re.Pattern[str], known: set[Path]) -> Iterator[Path]:
    try:
        yield from (path for path in _entries(folder) if name.fullmatch(path.name) and path not in known)
    except PermissionError:
        # What it holds cannot be told, so it is reported whole.
        yield folder


def _entries(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if folder.is_dir() else []
