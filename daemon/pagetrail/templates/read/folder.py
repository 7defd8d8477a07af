"""Follows the template folder. Editors save in many ways, so any event leads to a look at the whole folder."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from watchdog.events import FileSystemEvent, FileSystemEventHandler
lazy from watchdog.observers import Observer

from pagetrail.templates.read.document import MAX_FILE_BYTES

Folder = dict[str, bytes | OSError]
_QUIET_SECONDS = 0.05
_MOST_WAITS = 20
# For what gives no events, such as a network drive or a link whose target does not exist yet.
_POLL_SECONDS = 3
_IN_USE = re.compile(r".*\.icdl", re.IGNORECASE | re.DOTALL)
# A file is switched off or deleted by an ending after its name. A number tells namesakes apart.
SET_ASIDE = re.compile(r"(?P<name>.*\.(?i:icdl))(?:\.\d+)?\.(?P<state>off|deleted)", re.DOTALL)
_READS = ("opened", "closed_no_write")


class _FileStamp(NamedTuple):
    """What changes when a file is written or replaced."""

    inode: int
    size: int
    modified: int
    changed: int


def scan_templates(folder: Path) -> Folder:
    """Each template file's contents by its name, or why it cannot be read."""
    files, _ = template_paths(folder)
    return {name: read_bytes(path) for name, path in files.items()}


def read_bytes(path: Path) -> bytes | OSError:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        return error


def set_aside_paths(folder: Path) -> dict[str, Path]:
    """The files that are switched off or deleted, by name."""
    return template_paths(folder, SET_ASIDE)[0]


def template_paths(folder: Path, named: re.Pattern[str] = _IN_USE) -> tuple[dict[str, Path], set[Path]]:
    """The files by name, and the real folders in which they can change. Hidden files are editors' and git's."""
    files: dict[str, Path] = {}
    folders: set[Path] = set()
    for parent, inner, names in os.walk(folder, followlinks=True):
        folders.add(Path(parent).resolve())
        inner[:] = [name for name in sorted(inner) if name[0] != "." and _real(Path(parent, name)) not in folders]
        for path in (Path(parent, name) for name in sorted(names)):
            if named.fullmatch(path.name) and path.name[0] not in ".#~" and not path.is_fifo():
                files[os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")] = path
    return files, folders | {_real(path).parent for path in files.values() if path.is_symlink()}


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


class TemplateWatcher(FileSystemEventHandler):
    """Calls `on_change` from its own thread, at the start and whenever the files' contents or their mark differ."""

    def __init__(self, folder: Path, mark_of: Callable[[Path], int], on_change: Callable[[Folder, int], None]) -> None:
        self._mark_of = mark_of
        self._folder = folder
        self._on_change = on_change
        self._stirred = Event()
        self._stopping = False
        self._observer = Observer()
        self._watched: set[tuple[Path, int]] = set()
        self._read: dict[tuple[Path, object], bytes | OSError] = {}
        self._thread = Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._observer.start()
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._stirred.set()
        self._thread.join()
        self._observer.stop()

    def on_any_event(self, event: FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        # The folder's parent is watched for the folder alone: the databases are there too.
        beside = all(self._folder.parent in (path, path.parent) and path != self._folder for path in paths)
        if event.event_type not in _READS and not beside:
            if event.is_directory and event.event_type != "modified":
                self._watched = set()
            self._stirred.set()

    def _run(self) -> None:
        before = None
        while not self._stopping:
            # The mark comes first, so that it is never newer than what was read.
            mark, folder = self._mark_of(self._folder), self._scan()
            state = {name: data if isinstance(data, bytes) else data.errno for name, data in folder.items()}
            if (state, mark) != before:
                before = state, mark
                self._on_change(folder, mark)
            if self._stirred.wait(_POLL_SECONDS):
                self._wait_for_quiet()

    def _wait_for_quiet(self) -> None:
        for _ in range(_MOST_WAITS):
            self._stirred.clear()
            if not self._stirred.wait(_QUIET_SECONDS):
                return

    def _scan(self) -> Folder:
        files, folders = template_paths(self._folder)
        self._watch({self._folder.parent, *folders})
        keys = {name: (path, _stamp(path)) for name, path in files.items()}
        self._read = {(path, stamp): self._read.get((path, stamp)) or read_bytes(path) for path, stamp in keys.values()}
        return {name: self._read[key] for name, key in keys.items()}

    def _watch(self, folders: set[Path]) -> None:
        wanted = {(folder, stamp.inode) for folder in folders if (stamp := _stamp(folder))}
        if wanted == self._watched:
            return
        self._observer.unschedule_all()
        self._watched = wanted
        home = _real(self._folder)
        for folder, _ in wanted:
            # Each watch costs a thread and one of the system's few inotify instances, so subfolders share one.
            if home not in folder.parents:
                with suppress(OSError):
                    self._observer.schedule(self, str(folder), recursive=folder == home)
        self._stirred.set()


def _stamp(path: Path) -> _FileStamp | None:
    with suppress(OSError):
        status = path.stat()
        return _FileStamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return None
