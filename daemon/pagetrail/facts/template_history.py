"""The templates in force for a host, now and at earlier times."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cachetools import LRUCache

from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.site import Site
from pagetrail.times import now

_REMEMBERED_HOSTS = 100
_REMEMBERED_LIBRARIES = 100
_REMEMBERED_FILES = 1000


class _Era(NamedTuple):
    """The template versions that were in force together, and since when."""

    began: int
    versions: frozenset[int]


class TemplateHistory:
    """Reads hosts' templates from the facts. It remembers them: make a new one after the versions change."""

    def __init__(self, facts: Database) -> None:
        self._facts = facts
        self._eras: LRUCache[str, list[_Era]] = LRUCache(_REMEMBERED_HOSTS)
        self._libraries: LRUCache[frozenset[int], Library] = LRUCache(_REMEMBERED_LIBRARIES)
        self._files: LRUCache[int, TemplateFile] = LRUCache(_REMEMBERED_FILES)

    def current(self, host: str) -> Library:
        return self._library(self._eras_of(host)[-1].versions)

    def current_files(self, host: str) -> list[TemplateFile]:
        return [self._file(version) for version in self._eras_of(host)[-1].versions]

    def earlier(self, host: str, since: int) -> Iterator[Library]:
        """Those in force at that time or after it, newest first, without the current one."""
        for later, era in pairwise(reversed(self._eras_of(host))):
            if later.began <= since:
                return
            if era.versions:
                yield self._library(era.versions)

    def replaced_at(self, site: Site) -> int:
        """When a site's templates that `earlier` gave went out of force. Those in force are being replaced now."""
        eras = pairwise(reversed(self._eras_of(host_of(site.name))))
        return next(
            (later.began for later, era in eras if self._library(era.versions).sites.get(site.name) is site), now()
        )

    def _eras_of(self, host: str) -> list[_Era]:
        if host not in self._eras:
            query = "SELECT time, file, number, content NOTNULL FROM template_versions WHERE host = ? ORDER BY number"
            eras: dict[int, frozenset[int]] = {0: frozenset()}
            in_force: dict[str, int] = {}
            for time, file, number, present in self._facts.execute(query, [host]):
                in_force.pop(file, None)
                if present:
                    in_force[file] = number
                # Files saved together make one era.
                eras.pop(time, None)
                eras[time] = frozenset(in_force.values())
            self._eras[host] = [_Era(began, versions) for began, versions in eras.items()]
        return self._eras[host]

    def _library(self, versions: frozenset[int]) -> Library:
        if versions not in self._libraries:
            self._libraries[versions] = Library(sorted(map(self._file, versions), key=lambda file: file.name))
        return self._libraries[versions]

    def _file(self, version: int) -> TemplateFile:
        if version not in self._files:
            query = "SELECT file, content FROM template_versions WHERE number = ?"
            name, content = self._facts.execute(query, [version]).fetchone()
            self._files[version] = read_template_file(name, content)
        return self._files[version]
