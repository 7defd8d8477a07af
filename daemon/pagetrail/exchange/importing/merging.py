"""Merges archives into the facts. Each is read through once, to refuse it before anything has changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from pagetrail.errors import PagetrailError
from pagetrail.exchange.archive_file import read_archive
from pagetrail.exchange.importing.checking import ArchiveCheck
from pagetrail.exchange.importing.replacing import Account, accounts_in, settle_accounts
from pagetrail.exchange.importing.setup import BackedUpSetup
from pagetrail.facts.intake import PreparedVersion, prepare_page, restore_content, store_actions, store_snapshot
from pagetrail.facts.kept import encode_kept, reading_from
from pagetrail.facts.pseudonyms import restore_pseudonym
from pagetrail.facts.published import restore_published
from pagetrail.facts.restoring import address_of_digest, is_unused, restore_visitor
from pagetrail.facts.samples import add_samples, evidence_from
from pagetrail.home import Home
from pagetrail.protocol.archive import (
    ActionsLine,
    ChoicesLine,
    Content,
    HeaderLine,
    PublishedLine,
    SnapshotLine,
    TemplateLine,
    VersionLine,
    VisitorLine,
)
from pagetrail.storage.sqlite import Database, transaction

# Short, so that a running daemon gets its turn to store.
_LINES_A_TRANSACTION = 200


class ImportResult(Struct):
    """What an import changed. `actions` and `snapshots` count the new ones.

    Of earlier bundles' visits, some were `replaced` by a later bundle's, and some `removed` since it left them out.
    `participants` has the pseudonyms in each study bundle, and `remarks` say what became of a backup's setup.
    """

    actions: int = 0
    snapshots: int = 0
    replaced: int = 0
    removed: int = 0
    participants: dict[Path, list[str]] = {}
    remarks: list[str] = []


def import_files(
    facts: Database, home: Home, paths: Sequence[Path], show_progress: Callable[[str], None]
) -> ImportResult:
    """Checks all the files, then merges them. If this is cut off, running it again finishes it.

    The caller goes on to erase the traces of the visits that were replaced.
    """
    files = _checked_accounts(facts, paths, show_progress)
    is_new_home = is_unused(facts)
    correction = settle_accounts(facts, home, files)
    result = ImportResult(replaced=correction.replaced, removed=correction.removed)
    for path, accounts in zip(paths, files, strict=True):
        merge = _Merge(facts, home, accounts, result, is_new_home=is_new_home)
        merge.run(path, show_progress)
        # Only the first backup may choose the settings.
        is_new_home = False
    return result


def _checked_accounts(
    facts: Database, paths: Sequence[Path], show_progress: Callable[[str], None]
) -> list[dict[str, Account]]:
    check, files = ArchiveCheck(facts), []
    for path in paths:
        show_progress(f"Checking {path}")
        try:
            files.append(accounts_in(check.lines(path)))
        except PagetrailError as error:
            raise PagetrailError(f"cannot import {path}: {error}. Nothing was changed.") from None
    return files


class _Merge:
    """Stores one file's lines, and adds what it did to `result`. It takes only the visits in `accounts`."""

    def __init__(
        self, facts: Database, home: Home, accounts: dict[str, Account], result: ImportResult, *, is_new_home: bool
    ) -> None:
        self._facts = facts
        self._home = home
        self._accounts = accounts
        self._result = result
        self._is_new_home = is_new_home
        self._wanted_digests = {digest for account in accounts.values() for digest in account.digests}
        # By the digest that the file gives them, for the later lines that only name one.
        self._versions: dict[str, PreparedVersion] = {}
        self._setup = BackedUpSetup()
        self._is_study = False
        self._participants: list[str] = []

    def run(self, path: Path, show_progress: Callable[[str], None]) -> None:
        lines, done = read_archive(path), 0
        while added := self._add_some(lines):
            done += added
            show_progress(f"Importing {path}: {done:,} lines")
        with transaction(self._facts):
            self._restore_setup()
        if self._participants:
            self._result.participants[path] = self._participants

    def _add_some(self, lines: Iterator[HeaderLine | Content]) -> int:
        """Stores the next lines in one transaction, and says how many there were."""
        added = 0
        with transaction(self._facts):
            for line in islice(lines, _LINES_A_TRANSACTION):
                self._add(line)
                added += 1
        return added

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
            case SnapshotLine() if line.page in self._wanted_digests:
                self._add_snapshot(line)
            case ActionsLine():
                wanted = [action for action in line.actions if action.visit in self._accounts]
                self._result.actions += store_actions(self._facts, line.visitor, wanted)

    def _restore_setup(self) -> None:
        self._result.remarks += self._setup.restore(self._facts, self._home, is_new_home=self._is_new_home)

    def _add_visitor(self, line: VisitorLine) -> None:
        restore_visitor(self._facts, line)
        if self._is_study:
            self._participants.append(line.name)
        else:
            restore_pseudonym(self._facts, line.id, line.pseudonym, line.disguise)

    def _add_snapshot(self, line: SnapshotLine) -> None:
        facts, version = self._facts, self._version_of(line)
        if line.visit in self._accounts:
            is_new = store_snapshot(facts, line.visitor, line.id, line.visit, line.time, version)
            if is_new or restore_content(facts, version):
                self._result.snapshots += 1
                samples = [(key, time, evidence_from(evidence)) for key, time, evidence in line.samples]
                add_samples(facts, version.digest, samples)
        # Once it is stored, its content need not stay in memory.
        is_stored = address_of_digest(facts, version.digest) is not None
        self._versions[line.page] = version._replace(data=b"", packed=None, kept=None) if is_stored else version

    def _version_of(self, line: SnapshotLine) -> PreparedVersion:
        """The page version that the line holds or names. Content is stored under its true digest, not the file's."""
        if line.content:
            return prepare_page(self._facts, bytes(line.content))
        if dropped := line.dropped:
            kept = encode_kept(reading_from(dropped.reading))
            return PreparedVersion(b"", line.page, dropped.url, dropped.title, packed=None, kept=kept)
        return self._versions[line.page]
