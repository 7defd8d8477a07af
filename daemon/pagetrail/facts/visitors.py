"""Paired browsers, and the keys with which they prove themselves."""

import hashlib
import secrets
from itertools import count
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.printable import printable
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.times import now

CODE_MINUTES = 10
MAX_NAME_LENGTH = 60


class Key(NamedTuple):
    id: str
    secret: str
    visitor: str | None
    expires: int | None
    disconnected: bool


class Visitor(NamedTuple):
    """`paired` is false for a visitor who was imported or disconnected."""

    id: str
    name: str
    browser: str
    group: str
    last_contact: int | None
    paired: bool


def find_key(facts: Database, key_id: str) -> Key | None:
    row = facts.execute("SELECT * FROM keys WHERE id = ? AND coalesce(expires > ?, 1)", [key_id, now()]).fetchone()
    return Key(*row) if row else None


def folder_secret(facts: Database) -> str:
    """The lasting secret in the paired folder."""
    query = "SELECT secret FROM keys WHERE visitor IS NULL AND expires IS NULL"
    if secret := scalar(facts, query):
        return str(secret)
    with transaction(facts):
        return scalar(facts, query) or _add_key(facts, secrets.token_hex(32))


def one_time_secret(facts: Database) -> str:
    return _add_key(facts, secrets.token_hex(12), expires=now() + CODE_MINUTES * 60_000)


def enrol(facts: Database, key: Key, visitor: str, secret: str, browser: str) -> None:
    with transaction(facts):
        if not scalar(facts, "SELECT 1 FROM visitors WHERE id = ?", visitor):
            row = [visitor, unused_name(facts, browser or "Browser"), browser]
            facts.execute("INSERT INTO visitors (id, name, browser) VALUES (?, ?, ?)", row)
        facts.execute("DELETE FROM keys WHERE visitor = ? OR expires < ?", [visitor, now()])
        facts.execute("DELETE FROM keys WHERE id = ? AND expires IS NOT NULL", [key.id])
        _add_key(facts, secret, visitor=visitor)


def unused_name(facts: Database, wanted: str) -> str:
    taken = {name.casefold() for (name,) in facts.execute("SELECT name FROM visitors")}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def note_contact(facts: Database, visitor: str) -> None:
    """Noted at most once a minute, to spare the disk."""
    query = "UPDATE visitors SET last_contact = ?1 WHERE id = ?2 AND coalesce(last_contact, 0) < ?1 - 60000"
    facts.execute(query, [now(), visitor])


def list_visitors(facts: Database) -> list[Visitor]:
    paired = "id IN (SELECT visitor FROM keys WHERE NOT disconnected AND visitor IS NOT NULL)"
    rows = facts.execute(f"SELECT id, name, browser, group_name, last_contact, {paired} FROM visitors ORDER BY name")
    return [Visitor._make((*row[:-1], bool(row[-1]))) for row in rows]


def find_visitor(facts: Database, name_or_id: str) -> Visitor:
    visitors = list_visitors(facts)
    for visitor in visitors:
        if name_or_id == visitor.id or name_or_id.casefold() == visitor.name.casefold():
            return visitor
    known = ", ".join(visitor.name for visitor in visitors[:10]) or "none yet"
    raise PagetrailError(f"no visitor is named {name_or_id!r}. Visitors: {known}")


def rename_visitor(facts: Database, visitor: str, name: str) -> str:
    """The name as stored. Commands find a visitor by name, so no two share one."""
    if not (name := tidy_name(name)):
        raise PagetrailError("a visitor needs a name")
    with transaction(facts):
        if any(other.id != visitor and other.name.casefold() == name.casefold() for other in list_visitors(facts)):
            raise PagetrailError(f"another visitor is named {name!r}; choose a different name")
        facts.execute("UPDATE visitors SET name = ? WHERE id = ?", [name, visitor])
    return name


def set_group(facts: Database, visitor: str, group: str) -> str:
    """The group's name as stored, which is spelt as its other members have it. An empty one is no group."""
    group = tidy_name(group)
    others = (other.group for other in list_visitors(facts) if other.id != visitor)
    group = next((known for known in others if known.casefold() == group.casefold()), group)
    facts.execute("UPDATE visitors SET group_name = ? WHERE id = ?", [group, visitor])
    return group


def list_groups(facts: Database) -> list[str]:
    return [name for (name,) in facts.execute("SELECT DISTINCT group_name FROM visitors ORDER BY 1") if name]


def find_group(facts: Database, name: str) -> str:
    groups = list_groups(facts)
    for group in groups:
        if group.casefold() == tidy_name(name).casefold():
            return group
    raise PagetrailError(f"no group is named {name!r}. Groups: {', '.join(groups[:10]) or 'none yet'}")


def disconnect_visitor(facts: Database, visitor: str) -> None:
    """The key stays, so that the browser can be told why it is refused. What it recorded stays too."""
    facts.execute("UPDATE keys SET disconnected = 1 WHERE visitor = ?", [visitor])


def tidy_name(name: str) -> str:
    if len(name := " ".join(printable(name).split())) > MAX_NAME_LENGTH:
        raise PagetrailError(f"a name has at most {MAX_NAME_LENGTH} characters")
    return name


def _add_key(facts: Database, secret: str, visitor: str | None = None, expires: int | None = None) -> str:
    key_id = hashlib.sha256(secret.encode()).hexdigest()[:16]
    facts.execute("INSERT OR REPLACE INTO keys VALUES (?, ?, ?, ?, 0)", [key_id, secret, visitor, expires])
    return secret
