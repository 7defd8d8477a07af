"""Restores a backup's templates and settings, overwriting nothing that the user has."""

import re
from collections import defaultdict
from pathlib import PureWindowsPath

from pagetrail.errors import PagetrailError
from pagetrail.facts.settings import change_settings
from pagetrail.home import Home
from pagetrail.protocol.archive import ChoicesLine, TemplateLine, VersionLine
from pagetrail.sites import parse_site
from pagetrail.storage.sqlite import Database, scalar

_MOST_BYTES = 200_000_000
_PLAIN_PART = re.compile(r"[^.\x00-\x1f\\][^\x00-\x1f\\]{0,200}")


class Setup:
    def __init__(self) -> None:
        self._choices: ChoicesLine | None = None
        self._files: dict[str, bytes] = {}
        self._history: defaultdict[str, list[VersionLine]] = defaultdict(list)
        self._bytes = 0

    def add(self, line: ChoicesLine | TemplateLine | VersionLine) -> None:
        if isinstance(line, ChoicesLine):
            line.sites = {parse_site(site): state for site, state in line.sites.items()}
            self._choices = line
            return
        is_plain = all(map(_PLAIN_PART.fullmatch, line.file.split("/"))) and not PureWindowsPath(line.file).drive
        if not is_plain or not line.file.lower().endswith(".icdl"):
            raise PagetrailError(f"{line.file!r} is not the name of a file in the template folder")
        self._bytes += len(line.content or b"") + 500
        if self._bytes > _MOST_BYTES:
            raise PagetrailError(f"its templates are over the limit of {_MOST_BYTES // 10**6} MB")
        if isinstance(line, TemplateLine):
            self._files[line.file] = line.content
        else:
            self._history[line.host].append(line)

    def restore(self, facts: Database, home: Home, *, is_new_home: bool) -> list[str]:
        """Remarks for the user. A second call does nothing."""
        remarks = self._restore_choices(facts, is_new_home=is_new_home)
        for host, versions in self._history.items():
            is_taken = any((home.templates / version.file).exists() for version in versions)
            if not is_taken and not scalar(facts, "SELECT 1 FROM template_versions WHERE host = ?", host):
                _restore_history(facts, versions)
        for name, content in self._files.items():
            if not (path := home.templates / name).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                remarks.append(f"Added the template {name}, which switches recording on where it matches.")
            elif path.read_bytes() != content:
                remarks.append(f"Kept your {name}; the backup's differs.")
        self._choices, self._files, self._history = None, {}, defaultdict(list)
        return remarks

    def _restore_choices(self, facts: Database, *, is_new_home: bool) -> list[str]:
        """In a home that is in use, a file may add to what is blocked, and may not switch a site on."""
        if (choices := self._choices) is None:
            return []
        sites = [(site, state) for site, state in choices.sites.items() if is_new_home or state != "allow"]
        facts.executemany("INSERT OR IGNORE INTO sites VALUES (?, ?)", sites)
        if not is_new_home:
            return []
        names = ("everywhere", "search_words", "method", "size_cap")
        change_settings(facts, **{name: getattr(choices, name) for name in names})
        return ["As in the backup, every site that is not blocked is now recorded."] if choices.everywhere else []


def _restore_history(facts: Database, versions: list[VersionLine]) -> None:
    insert = "INSERT INTO template_versions (file, host, time, content) VALUES (?, ?, ?, ?) RETURNING number"
    last = {
        each.file: (scalar(facts, insert, each.file, each.host, each.time, each.content), each) for each in versions
    }
    in_force = [(name, number) for name, (number, version) in last.items() if version.content is not None]
    facts.executemany("INSERT OR IGNORE INTO template_files VALUES (?, ?, 0, '[]')", in_force)
    change_settings(facts, templates_mark=None)
