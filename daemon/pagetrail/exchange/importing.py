"""Merges archives into the facts. Each is read through once, to refuse it before anything has changed."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.exchange.checking import Check
from pagetrail.exchange.replacing import Account, Correction, accounts_in, settle_accounts
from pagetrail.exchange.setup import Setup
from pagetrail.facts.intake import PreparedVersion, prepare_page, restore_content, store_actions, store_snapshot
from pagetrail.facts.kept import encode_kept, reading_from
from pagetrail.facts.pseudonyms import restore_pseudonym
from pagetrail.facts.published import restore_published
from pagetrail.facts.samples import add_samples, evidence_from
from pagetrail.facts.visitors import tidy_name, unused_name
from pagetrail.home import Home
from pagetrail.protocol.archive import (
    ActionsLine,
    ChoicesLine,
    Content,
    Dropped,
    HeaderLine,
    PublishedLine,
    SnapshotLine,
    TemplateLine,
    VersionLine,
    VisitorLine,
    read_archive,
)
from pagetrail.storage.sqlite import Database, scalar, transaction

# Short, so that a running daemon gets its turn to store.
_LINES_A_TRANSACTION = 200


class Gain(NamedTuple):
    """`participants` has the pseudonyms in each study bundle."""

    actions: int
    snapshots: int
    correction: Correction
    participants: dict[Path, list[str]]
    remarks: list[str]


def import_files(facts: Database, home: Home, paths: list[Path], show_progress: Callable[[str], None]) -> Gain:
    """If this is cut off, running it again finishes it. `finish_erasing` removes the traces of what it replaces."""
    check, files = Check(facts), []
    for path in paths:
        show_progress(f"Checking {path}")
        try:
            files.append(accounts_in(check.lines(path)))
        except PagetrailError as error:
            raise PagetrailError(f"cannot import {path}: {error}. Nothing was changed.") from None
    is_new_home = not scalar(facts, "SELECT 1 FROM visits UNION ALL SELECT 1 FROM sites LIMIT 1")
    correction = settle_accounts(facts, home, files)
    merges: list[_Merge] = []
    for path, accounts in zip(paths, files, strict=True):
        merges.append(merge := _Merge(facts, home, accounts, is_new_home=is_new_home and not merges))
        for done in merge.run(path):
            show_progress(f"Importing {path}: {done:,} lines")
    return Gain(
        sum(merge.actions for merge in merges),
        sum(merge.snapshots for merge in merges),
        correction,
        {path: merge.participants for path, merge in zip(paths, merges, strict=True) if merge.participants},
        [remark for merge in merges for remark in merge.remarks],
    )


class _Merge:
    """Of one file, from which it takes only the visits in `accounts`."""

    def __init__(self, facts: Database, home: Home, accounts: dict[str, Account], *, is_new_home: bool) -> None:
        self.actions = self.snapshots = 0
        self.participants: list[str] = []
        self.remarks: list[str] = []
        self._facts, self._home, self._accounts, self._is_new_home = facts, home, accounts, is_new_home
        self._wanted_pages = {page for account in accounts.values() for page in account.pages}
        self._pages: dict[str, PreparedVersion] = {}
        self._setup = Setup()
        self._is_study = False

    def run(self, path: Path) -> Iterator[int]:
        with path.open("rb") as file:
            lines, done, before = read_archive(file), 0, -1
            while done > before:
                before = done
                with transaction(self._facts):
                    for line in islice(lines, _LINES_A_TRANSACTION):
                        self._add(line)
                        done += 1
                yield done
        with transaction(self._facts):
            self._restore_setup()
        self._pages.clear()

    def _add(self, line: HeaderLine | Content) -> None:
        match line:
            case HeaderLine():
                self._is_study = line.kind == "study"
            case ChoicesLine() | TemplateLine() | VersionLine():
                self._setup.add(line)
            case VisitorLine():
                # A backup's templates come first, and must be in force before its pages are read.
                self._restore_setup()
                self._add_visitor(line)
            case PublishedLine() if self._is_new_home:
                restore_published(self._facts, line.store, line.graphs)
            case SnapshotLine() if line.page in self._wanted_pages:
                self._add_snapshot(line)
            case ActionsLine():
                wanted = [action for action in line.actions if action.visit in self._accounts]
                self.actions += store_actions(self._facts, line.visitor, wanted)

    def _restore_setup(self) -> None:
        self.remarks += self._setup.restore(self._facts, self._home, is_new_home=self._is_new_home)

    def _add_visitor(self, line: VisitorLine) -> None:
        facts = self._facts
        if not scalar(facts, "SELECT 1 FROM visitors WHERE id = ?", line.id):
            row = [line.id, unused_name(facts, tidy_name(line.name)), line.browser, tidy_name(line.group)]
            facts.execute("INSERT INTO visitors (id, name, browser, group_name) VALUES (?, ?, ?, ?)", row)
        if self._is_study:
            self.participants.append(line.name)
        else:
            restore_pseudonym(facts, line.id, line.pseudonym, line.disguise)

    def _add_snapshot(self, line: SnapshotLine) -> None:
        facts, page = self._facts, self._page(line)
        if line.visit in self._accounts and (
            store_snapshot(facts, line.visitor, line.id, line.visit, line.time, page) or restore_content(facts, page)
        ):
            self.snapshots += 1
            add_samples(facts, page.digest, [(key, time, evidence_from(each)) for key, time, each in line.samples])
        is_stored = scalar(facts, "SELECT 1 FROM pages WHERE digest = ?", page.digest)
        self._pages[line.page] = page._replace(data=b"", packed=None, kept=None) if is_stored else page

    def _page(self, line: SnapshotLine) -> PreparedVersion:
        """A digest in the file is only a name: a page is stored under the digest of what it really holds."""
        if line.content:
            return prepare_page(self._facts, bytes(line.content))
        return _dropped_page(line.page, line.dropped) if line.dropped else self._pages[line.page]


def _dropped_page(digest: str, dropped: Dropped) -> PreparedVersion:
    return PreparedVersion(b"", digest, dropped.url, dropped.title, None, encode_kept(reading_from(dropped.reading)))
