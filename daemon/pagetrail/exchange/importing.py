"""Merges archives into the facts. Each is read through once, to refuse it before anything has changed."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.exchange.archive import Actions, Content, Shown, Visitor, read_archive
from pagetrail.exchange.setup import Setup
from pagetrail.home import Home
from pagetrail.page.checking import checked
from pagetrail.sites import site_of
from pagetrail.store.database import Database, scalar, transaction
from pagetrail.store.intake import PageVersion, prepare_page, store_actions, store_snapshot
from pagetrail.store.kept import encode_kept, reading_from
from pagetrail.store.samples import add_samples, evidence_from
from pagetrail.store.visitors import tidy_name, unused_name

# Short, so that a running daemon gets its turn to store.
_LINES_A_TRANSACTION = 200


class Gain(NamedTuple):
    actions: int
    snapshots: int
    remarks: list[str]


def import_files(facts: Database, home: Home, paths: list[Path], show_progress: Callable[[str], None]) -> Gain:
    """If this is cut off, running it again finishes it."""
    owners: dict[int, int] = {}
    for path in paths:
        show_progress(f"Checking {path}")
        try:
            with path.open("rb") as file:
                _Check(facts, owners).run(file)
        except PagetrailError as error:
            raise PagetrailError(f"cannot import {path}: {error}. Nothing was changed.") from None
    owners.clear()
    merge = _Merge(facts, home)
    for path in paths:
        with path.open("rb") as file:
            for done in merge.run(file):
                show_progress(f"Importing {path}: {done:,} lines")
    return Gain(merge.actions, merge.snapshots, merge.remarks)


class _Check:
    """`owners` has a hash of each visit's visitor and site, by a hash of its id, over all the files."""

    def __init__(self, facts: Database, owners: dict[int, int]) -> None:
        self._facts, self._owners = facts, owners
        self._visitors: set[str] = set()
        self._sites: dict[str, str] = {}

    def run(self, file: BinaryIO) -> None:
        setup = Setup()
        for line in read_archive(file):
            match line:
                case Visitor():
                    if not tidy_name(line.name):
                        raise PagetrailError("a visitor has no name")
                    tidy_name(line.group)
                    self._visitors.add(line.id)
                case Shown():
                    self._claim(line.visit, line.visitor, self._site_of(line))
                case Actions():
                    for visit, url in {(action.visit, action.url) for action in line.actions}:
                        self._claim(visit, line.visitor, site_of(url))
                case _:
                    setup.add(line)

    def _site_of(self, line: Shown) -> str:
        if line.content:
            self._sites[line.page] = site_of(checked(bytes(line.content))[0])
        elif line.dropped:
            reading_from(line.dropped.reading).check()
            known = scalar(self._facts, "SELECT url FROM pages WHERE digest = ?", line.page)
            self._sites[line.page] = site_of(known or line.dropped.url)
        elif line.page not in self._sites:
            raise PagetrailError("a snapshot names a page that the file does not hold")
        return self._sites[line.page]

    def _claim(self, visit: str, visitor: str, site: str) -> None:
        if visitor not in self._visitors:
            raise PagetrailError("it names a visitor that it does not describe")
        if hash(visit) not in self._owners:
            stored = self._facts.execute("SELECT visitor, site FROM visits WHERE id = ?", [visit]).fetchone()
            self._owners[hash(visit)] = hash(stored or (visitor, site))
        if self._owners[hash(visit)] != hash((visitor, site)):
            raise PagetrailError("one of its visits belongs to another visitor or site")


class _Merge:
    def __init__(self, facts: Database, home: Home) -> None:
        self.actions = self.snapshots = 0
        self.remarks: list[str] = []
        self._facts, self._home = facts, home
        self._pages: dict[str, PageVersion] = {}

    def run(self, file: BinaryIO) -> Iterator[int]:
        facts, setup, lines = self._facts, Setup(), read_archive(file)
        is_new_home = not scalar(facts, "SELECT 1 FROM visits UNION ALL SELECT 1 FROM sites LIMIT 1")
        done, before = 0, -1
        while done > before:
            before = done
            with transaction(facts):
                for line in islice(lines, _LINES_A_TRANSACTION):
                    if isinstance(line, Visitor):
                        # A backup's templates come first, and must be in force before its pages are read.
                        self.remarks += setup.restore(facts, self._home, is_new_home=is_new_home)
                    self._add(line, setup)
                    done += 1
            yield done
        with transaction(facts):
            self.remarks += setup.restore(facts, self._home, is_new_home=is_new_home)

    def _add(self, line: Content, setup: Setup) -> None:
        facts = self._facts
        match line:
            case Visitor():
                if not scalar(facts, "SELECT 1 FROM visitors WHERE id = ?", line.id):
                    row = [line.id, unused_name(facts, tidy_name(line.name)), line.browser, tidy_name(line.group)]
                    facts.execute("INSERT INTO visitors (id, name, browser, group_name) VALUES (?, ?, ?, ?)", row)
            case Shown():
                page = self._page(line)
                if store_snapshot(facts, line.visitor, line.id, line.visit, line.time, page):
                    self.snapshots += 1
                    self._pages[line.page] = page._replace(data=b"", packed=None, kept=None)
                    samples = [(key, time, evidence_from(stored)) for key, time, stored in line.samples]
                    add_samples(facts, page.digest, samples)
            case Actions():
                self.actions += store_actions(facts, line.visitor, line.actions)
            case _:
                setup.add(line)

    def _page(self, line: Shown) -> PageVersion:
        """A digest in the file is only a name: a page is stored under the digest of what it really holds."""
        if line.content:
            page = prepare_page(self._facts, bytes(line.content))
        elif line.dropped:
            kept = encode_kept(reading_from(line.dropped.reading))
            page = PageVersion(b"", line.page, line.dropped.url, line.dropped.title, None, kept)
        else:
            return self._pages[line.page]
        is_stored = scalar(self._facts, "SELECT 1 FROM pages WHERE digest = ?", page.digest)
        self._pages[line.page] = page._replace(data=b"", packed=None, kept=None) if is_stored else page
        return page
