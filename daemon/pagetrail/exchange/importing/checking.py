"""Reads an archive to its end, and refuses it unless all of it can be imported."""

from collections.abc import Iterator
from pathlib import Path

from pagetrail.errors import PagetrailError
from pagetrail.exchange.archive_file import read_archive
from pagetrail.exchange.importing.setup import BackedUpSetup
from pagetrail.facts.archiving import StoredVisit, visit_with_id
from pagetrail.facts.kept import reading_from
from pagetrail.facts.restoring import address_of_digest
from pagetrail.facts.visitors import tidy_name
from pagetrail.page.checking import checked
from pagetrail.protocol.archive import (
    ActionsLine,
    ChoicesLine,
    Content,
    EditionLine,
    HeaderLine,
    SnapshotLine,
    TemplateLine,
    VersionLine,
    VisitorLine,
)
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database


class ArchiveCheck:
    """Checks files that will be imported together into `facts`, or without them into an empty home."""

    def __init__(self, facts: Database | None = None) -> None:
        self._facts = facts
        # Over all the files: a hash of each visit's visitor and site, by a hash of its id. Hashes take less memory.
        self._owners: dict[int, int] = {}
        # In the file at hand: its visitors' ids, and each page version's site by its digest.
        self._visitors: set[str] = set()
        self._sites: dict[str, str] = {}

    def lines(self, path: Path) -> Iterator[HeaderLine | Content]:
        """Each line of a file, once it has passed."""
        setup, self._visitors, self._sites = BackedUpSetup(), set(), {}
        for line in read_archive(path):
            match line:
                case VisitorLine():
                    self._check_visitor(line)
                case EditionLine():
                    self._check_edition(line)
                case SnapshotLine():
                    self._claim(line.visit, line.visitor, self._checked_site(line))
                case ActionsLine():
                    for visit, url in {(action.visit, action.url) for action in line.actions}:
                        self._claim(visit, line.visitor, site_of(url))
                case ChoicesLine() | TemplateLine() | VersionLine():
                    setup.add(line)
            yield line

    def _check_visitor(self, line: VisitorLine) -> None:
        if not tidy_name(line.name):
            raise PagetrailError("a visitor has no name")
        # This refuses a name that is too long.
        tidy_name(line.group)
        self._visitors.add(line.id)

    def _check_edition(self, line: EditionLine) -> None:
        for visit in map(self._stored_visit, line.visits):
            if visit and visit.visitor != line.visitor:
                raise PagetrailError("one of its visits belongs to another visitor")

    def _checked_site(self, line: SnapshotLine) -> str:
        """Checks the page version that the line holds or names, and gives its site."""
        if line.content:
            url, _ = checked(bytes(line.content))
            self._sites[line.page] = site_of(url)
        elif line.dropped:
            reading_from(line.dropped.reading).check()
            stored_url = address_of_digest(self._facts, line.page) if self._facts else None
            self._sites[line.page] = site_of(stored_url or line.dropped.url)
        elif line.page not in self._sites:
            raise PagetrailError("a snapshot names a page that the file does not hold")
        return self._sites[line.page]

    def _claim(self, visit: str, visitor: str, site: str) -> None:
        """A visit has one visitor and one site, in the facts and in all the files."""
        if visitor not in self._visitors:
            raise PagetrailError("it names a visitor that it does not describe")
        if hash(visit) not in self._owners:
            stored = self._stored_visit(visit)
            self._owners[hash(visit)] = hash((stored.visitor, stored.site) if stored else (visitor, site))
        if self._owners[hash(visit)] != hash((visitor, site)):
            raise PagetrailError("one of its visits belongs to another visitor or site")

    def _stored_visit(self, visit_id: str) -> StoredVisit | None:
        return visit_with_id(self._facts, visit_id) if self._facts else None
