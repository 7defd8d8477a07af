"""Decides which account of a visit stands, where bundles and the facts have several. Their order does not matter."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from pagetrail.exchange.backup import visit_lines
from pagetrail.exchange.words import BLANK
from pagetrail.facts.editions import edition_of, note_edition
from pagetrail.facts.erasing.visits import delete_visits
from pagetrail.home import Home
from pagetrail.protocol.archive import ActionsLine, Content, EditionLine, HeaderLine, SnapshotLine
from pagetrail.storage.locks import holding
from pagetrail.storage.sqlite import Database, scalar, transaction


@dataclass(slots=True)
class Account:
    """What one file, or the facts, hold of a visit. `edition` is 0 unless a bundle said when it was made."""

    visitor: str
    edition: int = 0
    is_bundled: bool = False
    blanks: int = 0
    facts: int = 0
    checksum: int = 0
    pages: list[str] = field(default_factory=list)

    @property
    def content(self) -> tuple[int, int]:
        return self.facts, self.checksum

    @property
    def rank(self) -> tuple[int, ...]:
        """The later stands. Of bundles that are too old to say which that is, the more blanked does."""
        return self.edition, self.blanks, *self.content

    def count(self, fact: bytes, blanks: int) -> None:
        self.facts += 1
        self.checksum += zlib.crc32(fact)
        self.blanks += blanks


def accounts_in(lines: Iterable[HeaderLine | Content]) -> dict[str, Account]:
    """By the visit's id."""
    accounts: dict[str, Account] = {}
    page_blanks: dict[str, int] = {}
    is_study = False

    def account(visit: str, visitor: str) -> Account:
        return accounts.get(visit) or accounts.setdefault(visit, Account(visitor, is_bundled=is_study))

    for line in lines:
        match line:
            case HeaderLine():
                is_study = line.kind == "study"
            case EditionLine():
                for visit in line.visits:
                    each = account(visit, line.visitor)
                    each.edition, each.is_bundled = line.time, True
            case SnapshotLine():
                if line.page not in page_blanks:
                    held = bytes(line.content) or msgspec.json.encode(line.dropped)
                    page_blanks[line.page] = held.count(BLANK.encode())
                each = account(line.visit, line.visitor)
                each.count(f"{line.id} {line.page}".encode(), page_blanks[line.page])
                each.pages.append(line.page)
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
    """Takes the accounts that do not stand out of `files`, and out of the facts. `finish_erasing` does the rest.

    If the import is cut off after this, its visits have less than their edition holds, and the next one fills them in.
    """
    outdated: dict[int, Account] = {}
    editions: dict[str, Account] = {}
    for visit in {visit for accounts in files for visit in accounts}:
        holders = [accounts for accounts in files if visit in accounts]
        # A visit that no bundle has is a backup's own, and all that is known of it is merged.
        if not any(accounts[visit].is_bundled for accounts in holders) and not edition_of(facts, visit):
            continue
        holder = max(holders, key=lambda accounts: accounts[visit].rank)
        best = holder[visit]
        for accounts in holders:
            del accounts[visit]
        number = scalar(facts, "SELECT number FROM visits WHERE id = ?", visit)
        if best.rank >= (stored := _stored_account(facts, number, visit, best.visitor)).rank:
            holder[visit] = editions[visit] = best
            if number and best.content != stored.content:
                outdated[number] = best
    with holding(home, "erasing"), transaction(facts):
        if outdated:
            home.erasing.touch()
            delete_visits(facts, outdated)
        for visit, account in editions.items():
            if account.edition:
                note_edition(facts, visit, account.visitor, account.edition)
    removed = sum(not account.facts for account in outdated.values())
    return Correction(len(outdated) - removed, removed)


def _stored_account(facts: Database, number: int | None, visit: str, visitor: str) -> Account:
    lines = visit_lines(facts, number, visit, visitor, set()) if number else ()
    account = accounts_in(lines).get(visit) or Account(visitor)
    account.edition = edition_of(facts, visit)
    return account
