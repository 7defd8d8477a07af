"""Restores a backup's templates and settings, overwriting nothing that the user has."""

import re
from collections import defaultdict
from pathlib import PureWindowsPath

from pagetrail.errors import PagetrailError
from pagetrail.facts.restoring import has_template_history, restore_sites, restore_template_history
from pagetrail.facts.settings import change_settings
from pagetrail.home import Home
from pagetrail.protocol.archive import ChoicesLine, TemplateLine, VersionLine
from pagetrail.sites import parse_site
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.folder import SET_ASIDE

_MOST_BYTES = 200_000_000
# Counted for each line besides its content, so that a great many empty ones reach the limit too.
_BYTES_A_LINE = 500
_PLAIN_PART = re.compile(r"[^.\x00-\x1f\\][^\x00-\x1f\\]{0,200}")


class BackedUpSetup:
    """Gathers a backup's settings, template files and their history, to restore them together."""

    def __init__(self) -> None:
        self._choices: ChoicesLine | None = None
        self._files: dict[str, bytes] = {}
        self._history: defaultdict[str, list[VersionLine]] = defaultdict(list)
        self._bytes = 0

    def add(self, line: ChoicesLine | TemplateLine | VersionLine) -> None:
        """Takes a line in, or refuses it."""
        if isinstance(line, ChoicesLine):
            line.sites = {parse_site(site): state for site, state in line.sites.items()}
            self._choices = line
            return
        _check_file_name(line.file)
        self._bytes += len(line.content or b"") + _BYTES_A_LINE
        if self._bytes > _MOST_BYTES:
            raise PagetrailError(f"its templates are over the limit of {_MOST_BYTES // 10**6} MB")
        if isinstance(line, TemplateLine):
            self._files[line.file] = line.content
        else:
            self._history[line.host].append(line)

    def restore(self, facts: Database, home: Home, *, is_new_home: bool) -> list[str]:
        """Restores what was added since the last call, and returns remarks for the user."""
        remarks = _restore_choices(facts, self._choices, is_new_home=is_new_home) if self._choices else []
        for host, versions in self._history.items():
            is_taken = any((home.templates / version.file).exists() for version in versions)
            if not is_taken and not has_template_history(facts, host):
                restore_template_history(facts, versions)
        remarks += _restore_files(home, self._files)
        self._choices, self._files, self._history = None, {}, defaultdict(list)
        return remarks


def _check_file_name(name: str) -> None:
    is_plain = all(map(_PLAIN_PART.fullmatch, name.split("/"))) and not PureWindowsPath(name).drive
    if not is_plain or not (name.lower().endswith(".icdl") or SET_ASIDE.fullmatch(name)):
        raise PagetrailError(f"{name!r} is not the name of a file in the template folder")


def _restore_choices(facts: Database, choices: ChoicesLine, *, is_new_home: bool) -> list[str]:
    """A new home takes all the choices. In one that is in use, a file may switch sites off, and none on."""
    if not is_new_home:
        restore_sites(facts, {site: state for site, state in choices.sites.items() if state != "allow"})
        return []
    restore_sites(facts, choices.sites)
    change_settings(
        facts,
        everywhere=choices.everywhere,
        search_words=choices.search_words,
        method=choices.method,
        size_cap=choices.size_cap,
    )
    return ["As in the backup, every site that is not blocked is now recorded."] if choices.everywhere else []


def _restore_files(home: Home, files: dict[str, bytes]) -> list[str]:
    remarks = []
    for name, content in files.items():
        path = home.templates / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            effect = "is switched off" if SET_ASIDE.fullmatch(name) else "switches recording on where it matches"
            remarks.append(f"Added the template {name}, which {effect}.")
        elif path.read_bytes() != content:
            remarks.append(f"Kept your {name}; the backup's differs.")
    return remarks
