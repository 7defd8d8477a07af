"""Decides which account of a visit stands, where bundles and the facts have several. Their order does not matter."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from pagetrail.exchange.backup import visit_lines
from pagetrail.exchange.blanking.words import BLANK
from pagetrail.facts.archiving import StoredVisit, visit_with_id
from pagetrail.facts.editions import edition_of, note_edition
from pagetrail.facts.erasing.visits import delete_visits
from pagetrail.home import Home
from pagetrail.protocol.archive import ActionsLine, Content, EditionLine, HeaderLine, SnapshotLine
from pagetrail.storage.locks import holding
from pagetrail.storage.sqlite import Database, transaction


@dataclass(slots=True)
class Account:
    """A summary of what one file, or the facts, hold of a visit, by which two can be compared.

    `edition` is when its bundle was made, or 0 if none said so. `facts` counts its snapshots and actions, and
    `blanks` the words blanked in them. `digests` are those of its page versions.
    """

    visitor: str
    edition: int = 0
    is_bundled: bool = False
    blanks: int = 0
    facts: int = 0
    checksum: int = 0
    digests: list[str] = field(default_factory=list)

    @property
    def content(self) -> tuple[int, int]:
        """Equal for accounts that hold the same."""
        return self.facts, self.checksum

    @property
    def rank(self) -> tuple[int, ...]:
        """The higher stands: the later or, of bundles that are too old to say which that is, the more blanked."""
        return self.edition, self.blanks, *self.content

    def count(self, fact: bytes, blanks: int) -> None:
        self.facts += 1
        self.checksum += zlib.crc32(fact)
        self.blanks += blanks


def accounts_in(lines: Iterable[HeaderLine | Content]) -> dict[str, Account]:
    """An account of each visit in the lines, by its id."""
    accounts: dict[str, Account] = {}
    blanks_by_digest: dict[str, int] = {}
    is_study = False

    def account(visit: str, visitor: str) -> Account:
        if visit not in accounts:
            accounts[visit] = Account(visitor, is_bundled=is_study)
        return accounts[visit]

    for line in lines:
        match line:
            case HeaderLine():
                is_study = line.kind == "study"
            case EditionLine():
                for visit in line.visits:
                    each = account(visit, line.visitor)
                    each.edition, each.is_bundled = line.time, True
            case SnapshotLine():
                if line.page not in blanks_by_digest:
                    held = bytes(line.content) or msgspec.json.encode(line.dropped)
                    blanks_by_digest[line.page] = held.count(BLANK.encode())
                each = account(line.visit, line.visitor)
                each.count(f"{line.id} {line.page}".encode(), blanks_by_digest[line.page])
                each.digests.append(line.page)
            case ActionsLine():
                for action in line.actions:
                    message = msgspec.json.encode(action)
                    account(action.visit, line.visitor).count(message, message.count(BLANK.encode()))
    return accounts


class Correction(NamedTuple):
    """How many stored visits gave way to another account, and how many were left out of a later bundle."""

    replaced: int
    removed: int


def settle_accounts(facts: Database, home: Home, files: list[dict[str, Account]]) -> Correction:
    """Takes the accounts that do not stand out of `files`, and out of the facts.

    If the import is cut off after this, its visits have less than their edition holds, and the next one fills them in.
    """
    # The stored visits that give way, by number, each with the account that takes its place.
    outdated: dict[int, Account] = {}
    standing: dict[str, Account] = {}
    for visit in {visit for accounts in files for visit in accounts}:
        holders = [accounts for accounts in files if visit in accounts]
        # A visit that no bundle has is a backup's own, and all that is known of it is merged.
        if not any(accounts[visit].is_bundled for accounts in holders) and not edition_of(facts, visit):
            continue
        holder = max(holders, key=lambda accounts: accounts[visit].rank)
        best = holder[visit]
        for accounts in holders:
            del accounts[visit]
        stored_visit = visit_with_id(facts, visit)
        stored = _account_of(facts, stored_visit) if stored_visit else Account(best.visitor)
        stored.edition = edition_of(facts, visit)
        if best.rank >= stored.rank:
            holder[visit] = standing[visit] = best
            if stored_visit and best.content != stored.content:
                outdated[stored_visit.number] = best
    with holding(home, "erasing"), transaction(facts):
        if outdated:
            home.erasing.touch()
            delete_visits(facts, outdated)
        for visit, account in standing.items():
            if account.edition:
                note_edition(facts, visit, account.visitor, account.edition)
    removed = sum(not account.facts for account in outdated.values())
    return Correction(len(outdated) - removed, removed)


def _account_of(facts: Database, visit: StoredVisit) -> Account:
    return accounts_in(visit_lines(facts, visit, written=set())).get(visit.id) or Account(visit.visitor)
