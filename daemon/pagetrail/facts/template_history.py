"""The templates in force for a host, now and at earlier times."""

from collections.abc import Iterator

from cachetools import LRUCache

from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library

# When a set of versions came into force, and their numbers.
_Period = tuple[int, frozenset[int]]


class TemplateHistory:
    """It remembers what it reads: make a new one after the versions change."""

    def __init__(self, facts: Database) -> None:
        self._facts = facts
        self._periods: LRUCache[str, list[_Period]] = LRUCache(100)
        self._libraries: LRUCache[frozenset[int], Library] = LRUCache(100)
        self._files: LRUCache[int, TemplateFile] = LRUCache(1000)

    def current(self, host: str) -> Library:
        return self._library(self._periods_of(host)[-1][1])

    def earlier(self, host: str, since: int) -> Iterator[Library]:
        """Those in force at that time or after it, newest first, without the current one."""
        periods = self._periods_of(host)
        for later in range(len(periods) - 1, 0, -1):
            if periods[later][0] <= since:
                return
            if versions := periods[later - 1][1]:
                yield self._library(versions)

    def _periods_of(self, host: str) -> list[_Period]:
        if host not in self._periods:
            query = "SELECT time, file, number, content NOTNULL FROM template_versions WHERE host = ? ORDER BY number"
            periods: dict[int, frozenset[int]] = {0: frozenset()}
            in_force: dict[str, int] = {}
            for time, file, number, present in self._facts.execute(query, [host]):
                in_force.pop(file, None)
                in_force |= {file: number} if present else {}
                # Files saved together make one period.
                periods.pop(time, None)
                periods[time] = frozenset(in_force.values())
            self._periods[host] = list(periods.items())
        return self._periods[host]

    def _library(self, versions: frozenset[int]) -> Library:
        if versions not in self._libraries:
            self._libraries[versions] = Library(sorted(map(self._file, versions), key=lambda file: file.name))
        return self._libraries[versions]

    def _file(self, version: int) -> TemplateFile:
        if version not in self._files:
            row = self._facts.execute("SELECT file, content FROM template_versions WHERE number = ?", [version])
            self._files[version] = read_template_file(*row.fetchone())
        return self._files[version]
