"""Reads an archive to its end, and refuses it unless all of it can be imported."""

from collections.abc import Iterator
from pathlib import Path

from pagetrail.errors import PagetrailError
from pagetrail.exchange.setup import Setup
from pagetrail.facts.kept import reading_from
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
    read_archive,
)
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar


class Check:
    """For files that will be imported together into `facts`, or without them into an empty home."""

    def __init__(self, facts: Database | None = None) -> None:
        self._facts = facts
        # A hash of each visit's visitor and site, by a hash of its id.
        self._owners: dict[int, int] = {}
        self._visitors: set[str] = set()
        self._sites: dict[str, str] = {}

    def lines(self, path: Path) -> Iterator[HeaderLine | Content]:
        """Each line, once it has passed."""
        setup, self._visitors, self._sites = Setup(), set(), {}
        with path.open("rb") as file:
            for line in read_archive(file):
                match line:
                    case VisitorLine():
                        if not tidy_name(line.name):
                            raise PagetrailError("a visitor has no name")
                        tidy_name(line.group)
                        self._visitors.add(line.id)
                    case EditionLine():
                        self._check_edition(line)
                    case SnapshotLine():
                        self._claim(line.visit, line.visitor, self._site_of(line))
                    case ActionsLine():
                        for visit, url in {(action.visit, action.url) for action in line.actions}:
                            self._claim(visit, line.visitor, site_of(url))
                    case ChoicesLine() | TemplateLine() | VersionLine():
                        setup.add(line)
                yield line

    def _check_edition(self, line: EditionLine) -> None:
        owner = "SELECT 1 FROM visits WHERE id = ? AND visitor != ?"
        if self._facts and any(scalar(self._facts, owner, visit, line.visitor) for visit in line.visits):
            raise PagetrailError("one of its visits belongs to another visitor")

    def _site_of(self, line: SnapshotLine) -> str:
        if line.content:
            self._sites[line.page] = site_of(checked(bytes(line.content))[0])
        elif line.dropped:
            reading_from(line.dropped.reading).check()
            known = self._facts and scalar(self._facts, "SELECT url FROM pages WHERE digest = ?", line.page)
            self._sites[line.page] = site_of(known or line.dropped.url)
        elif line.page not in self._sites:
            raise PagetrailError("a snapshot names a page that the file does not hold")
        return self._sites[line.page]

    def _claim(self, visit: str, visitor: str, site: str) -> None:
        if visitor not in self._visitors:
            raise PagetrailError("it names a visitor that it does not describe")
        if hash(visit) not in self._owners:
            query = "SELECT visitor, site FROM visits WHERE id = ?"
            stored = self._facts and self._facts.execute(query, [visit]).fetchone()
            self._owners[hash(visit)] = hash(stored or (visitor, site))
        if self._owners[hash(visit)] != hash((visitor, site)):
            raise PagetrailError("one of its visits belongs to another visitor or site")
