"""Keeps each good version of the template files. A broken file leaves its last good version in force."""

import json
from collections.abc import Container
from typing import NamedTuple

from msgspec import to_builtins

from pagetrail.facts.settings import change_settings
from pagetrail.records.model import Problem
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, column, scalar, transaction
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import Folder
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library
from pagetrail.times import now


class _TemplateVersion(NamedTuple):
    number: int
    host: str
    content: bytes


class TemplateRegister:
    """Follows the folder, parsing only the files that changed."""

    def __init__(self) -> None:
        self._parsed: dict[tuple[str, bytes], TemplateFile] = {}

    def update(self, facts: Database, folder: Folder) -> tuple[Library, list[Problem]]:
        """Records what has changed. Returns the templates now in force, and every problem with the folder."""
        contents = {name: data for name, data in folder.items() if isinstance(data, bytes)}
        saved = {name: self._parse(name, data) for name, data in contents.items()}
        good = {name: (file.host, contents[name]) for name, file in saved.items() if file.usable}
        problems = {name: list(file.problems) for name, file in saved.items()}
        for name, error in folder.items():
            if isinstance(error, OSError):
                problems[name] = [Problem(name, 1, f"cannot be read: {error.strerror}", "error")]
        with transaction(facts):
            in_force = _record_versions(facts, folder, good)
            library = Library([self._parse(name, in_force[name].content) for name in sorted(in_force)])
            for problem in library.problems:
                if problem.file in good and problem not in problems[problem.file]:
                    problems[problem.file].append(problem)
            _record_files(facts, problems, in_force, good)
            hosts = sorted(library.address_patterns())
            change_settings(facts, templates_mark=None if folder else 0, template_hosts=hosts)
        in_use = {*contents.items(), *((name, version.content) for name, version in in_force.items())}
        self._parsed = {key: self._parsed[key] for key in in_use}
        return library, [problem for name in sorted(folder) for problem in problems[name]]

    def _parse(self, name: str, data: bytes) -> TemplateFile:
        if (name, data) not in self._parsed:
            self._parsed[name, data] = read_template_file(name, data)
        return self._parsed[name, data]


def drop_unused_versions(facts: Database, host: str) -> None:
    """Deletes a host's earlier versions once its last page is gone. They are of no use then, and can quote a page."""
    if not _has_visits(facts, host):
        in_force = "SELECT version FROM template_files WHERE version NOTNULL"
        facts.execute(f"DELETE FROM template_versions WHERE host = ? AND number NOT IN ({in_force})", [host])


def _drop_deleted(facts: Database, names: set[str]) -> None:
    """Drops deleted files' versions unless their host has visits. The rows that end them stay, for the views."""
    for name in names:
        for (host,) in facts.execute("SELECT DISTINCT host FROM template_versions WHERE file = ?", [name]).fetchall():
            if not _has_visits(facts, host):
                query = "DELETE FROM template_versions WHERE file = ? AND host = ? AND content NOTNULL"
                facts.execute(query, [name, host])


def _has_visits(facts: Database, host: str) -> bool:
    """Whether the host has visits, on any port."""
    return bool(scalar(facts, "SELECT 1 FROM site_totals WHERE site = ? OR instr(site, ?) = 1", host, f"{host}:"))


def _record_versions(
    facts: Database, folder: Folder, good: dict[str, tuple[str, bytes]]
) -> dict[str, _TemplateVersion]:
    """Takes each good file's site and content, and returns each file's version in force."""
    current = "SELECT v.file, number, host, content FROM template_files JOIN template_versions v ON number = version"
    before = {name: _TemplateVersion(number, host, content) for name, number, host, content in facts.execute(current)}
    in_force = {name: version for name, version in before.items() if name in folder}
    hosts = {name: host_of(site) for name, (site, _) in good.items()}
    time = now()

    def add(name: str, host: str, content: bytes | None) -> int:
        query = "INSERT INTO template_versions (file, host, time, content) VALUES (?, ?, ?, ?) RETURNING number"
        return int(scalar(facts, query, name, host, time, content))

    for name, version in before.items():
        if name not in folder or (name in good and hosts[name] != version.host):
            add(name, version.host, None)
    for name, (_, data) in good.items():
        if name not in before or before[name].content != data:
            in_force[name] = _TemplateVersion(add(name, hosts[name], data), hosts[name], data)
    return in_force


def _record_files(
    facts: Database, problems: dict[str, list[Problem]], in_force: dict[str, _TemplateVersion], good: Container[str]
) -> None:
    """Lists the folder as it is now. `problems` has a key for each of its files."""
    listed_before = set(column(facts, "DELETE FROM template_files RETURNING file"))
    for name, its_problems in problems.items():
        version = in_force[name].number if name in in_force else None
        row = [name, version, name not in good, json.dumps(to_builtins(its_problems))]
        facts.execute("INSERT INTO template_files (file, version, broken, problems) VALUES (?, ?, ?, ?)", row)
    _drop_deleted(facts, listed_before - problems.keys())
