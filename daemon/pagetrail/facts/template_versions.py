"""Keeps each good version of the template files. A broken file leaves its last good version in force."""

import json
from collections import defaultdict

from msgspec import to_builtins

from pagetrail.facts.settings import change_settings
from pagetrail.records.model import Problem
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import Folder
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library
from pagetrail.times import now


class TemplateRegister:
    """Follows the folder, reading only the files that changed."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, bytes], TemplateFile] = {}

    def update(self, facts: Database, folder: Folder) -> tuple[Library, list[Problem]]:
        """The templates now in force, and every problem with the folder."""
        read: dict[tuple[str, bytes], TemplateFile] = {}

        def parsed(name: str, data: bytes) -> TemplateFile:
            key = (name, data)
            read[key] = read.get(key) or self._read.get(key) or read_template_file(name, data)
            return read[key]

        saved = {name: parsed(name, data) for name, data in folder.items() if isinstance(data, bytes)}
        problems: defaultdict[str, list[Problem]] = defaultdict(list)
        for name, data in folder.items():
            unreadable = (
                Problem(name, 1, f"cannot be read: {data.strerror}", "error") if isinstance(data, OSError) else None
            )
            problems[name] += [unreadable] if unreadable else saved[name].problems
        good = {name: data for name, data in folder.items() if isinstance(data, bytes) and saved[name].usable}
        with transaction(facts):
            known = {name for (name,) in facts.execute("SELECT file FROM template_files")}
            in_force = _record_versions(facts, folder, {name: (saved[name].host, data) for name, data in good.items()})
            library = Library([parsed(name, data) for name, (_, data) in sorted(in_force.items())])
            for problem in library.problems:
                if problem.file in good and problem not in problems[problem.file]:
                    problems[problem.file].append(problem)
            facts.execute("DELETE FROM template_files")
            facts.executemany(
                "INSERT INTO template_files VALUES (?, ?, ?, ?)",
                [
                    (name, in_force.get(name, [None])[0], name not in good, json.dumps(to_builtins(problems[name])))
                    for name in folder
                ],
            )
            _drop_deleted(facts, known - folder.keys())
            change_settings(facts, templates_mark=None if folder else 0)
        self._read = read
        return library, [problem for name in sorted(folder) for problem in problems[name]]


def drop_unused_versions(facts: Database, host: str) -> None:
    """Earlier versions' selectors can quote a page, and are of no use once the host's last page is gone."""
    if not _has_visits(facts, host):
        in_force = "SELECT version FROM template_files WHERE version NOTNULL"
        facts.execute(f"DELETE FROM template_versions WHERE host = ? AND number NOT IN ({in_force})", [host])


def _drop_deleted(facts: Database, names: set[str]) -> None:
    """A deleted file is kept only for its host's pages. The row that takes it out of force stays, for the views."""
    for name in names:
        for (host,) in facts.execute("SELECT DISTINCT host FROM template_versions WHERE file = ?", [name]).fetchall():
            if not _has_visits(facts, host):
                query = "DELETE FROM template_versions WHERE file = ? AND host = ? AND content NOTNULL"
                facts.execute(query, [name, host])


def _has_visits(facts: Database, host: str) -> bool:
    return bool(
        scalar(facts, "SELECT 1 FROM site_totals WHERE site = ?1 OR substr(site, 1, length(?1) + 1) = ?1 || ':'", host)
    )


def _record_versions(
    facts: Database, folder: Folder, good: dict[str, tuple[str, bytes]]
) -> dict[str, tuple[int, bytes]]:
    """The number and content of each file's version in force, once the changes are recorded."""
    current = "SELECT v.file, number, host, content FROM template_files JOIN template_versions v ON number = version"
    before = {name: (number, host, content) for name, number, host, content in facts.execute(current)}
    in_force = {name: (number, content) for name, (number, _, content) in before.items() if name in folder}
    time = now()

    def add(name: str, host: str, content: bytes | None) -> int:
        query = "INSERT INTO template_versions (file, host, time, content) VALUES (?, ?, ?, ?) RETURNING number"
        return int(scalar(facts, query, name, host, time, content))

    for name, (_, host, _) in before.items():
        if name not in folder or (name in good and host_of(good[name][0]) != host):
            add(name, host, None)
    for name, (site, data) in good.items():
        if name not in before or before[name][2] != data:
            in_force[name] = (add(name, host_of(site), data), data)
    return in_force
