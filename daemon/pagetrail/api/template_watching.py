"""Brings each change of the template folder into force while the daemon runs, and words it for the user."""

import sqlite3
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pagetrail.api.template_folder import mark_of
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.settings import blocking_rule, change_settings, sites_in
from pagetrail.facts.template_versions import TemplateRegister
from pagetrail.home import Home
from pagetrail.records.model import Problem
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.folder import Folder, TemplateWatcher


class TemplateUpdate(Struct):
    """The addresses that templates now switch on, by host, and the lines that tell the user what changed."""

    patterns: dict[str, list[str]]
    news: list[str]


class TemplateFollower:
    """Watches the folder. It calls `on_change` from a thread of its own: once at the start, then at each change."""

    def __init__(self, home: Home, on_change: Callable[[], object]) -> None:
        self._home = home
        self._on_change = on_change
        self._register = TemplateRegister()
        self._seen: tuple[Folder, int] = {}, 0
        self._in_force: Folder | None = None
        self._hosts: set[str] = set()
        self._problems: set[Problem] = set()
        self._watcher = TemplateWatcher(home.templates, mark_of, self._note_change)
        self._watcher.start()

    def bring_into_force(self, workspace: Workspace) -> TemplateUpdate:
        """Stores the folder as it was last seen. If that fails, it can be called again."""
        folder, mark = self._seen
        with workspace.facts() as facts:
            try:
                library, problems = self._register.update(facts, folder)
                change_settings(facts, templates_mark=mark)
            except sqlite3.OperationalError as error:
                raise PagetrailError(f"Cannot store the templates: {error}") from error
            patterns = library.address_patterns()
            news = [_news_of_host(facts, host) for host in sorted(patterns.keys() - self._hosts)]
        if folder != self._in_force:
            news += self._news_of_problems([problem for problem in problems if problem not in self._problems])
        self._hosts, self._problems, self._in_force = set(patterns), set(problems), folder
        return TemplateUpdate(patterns, news)

    def close(self) -> None:
        self._watcher.stop()

    def _note_change(self, folder: Folder, mark: int) -> None:
        self._seen = folder, mark
        self._on_change()

    def _news_of_problems(self, new_problems: list[Problem]) -> Iterator[str]:
        for problem in new_problems:
            yield str(replace(problem, file=str(self._home.templates / problem.file)))
        if any(problem.severity == "error" for problem in new_problems):
            yield "A broken file's last good version stays in force."
        elif self._in_force is not None:
            yield "Templates reloaded."


def _news_of_host(facts: Database, host: str) -> str:
    """What a host's first template means for recording."""
    rule = blocking_rule(sites_in(facts, "block"), host)
    if rule or host in sites_in(facts, "off"):
        return f"{host} has a template, but is not recorded. To change that: pagetrail sites remove {rule or host}"
    return f"Recording {host} where its template matches. To stop: pagetrail sites off {host}"
