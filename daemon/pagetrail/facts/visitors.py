"""Visitors, with their names and groups. Each paired browser is one, and so is each imported participant."""

from itertools import count
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.printable import printable
from pagetrail.protocol.roles import KeyRole
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.times import now

MAX_NAME_LENGTH = 60
_CONTACT_MILLISECONDS = 60_000
_SUGGESTED_NAMES = 10


class Visitor(NamedTuple):
    """`role` is that of the visitor's key. A visitor who was imported or disconnected has none."""

    id: str
    name: str
    browser: str
    group: str
    last_contact: int | None
    role: KeyRole | None

    @property
    def paired(self) -> bool:
        return self.role is not None


def add_visitor(facts: Database, visitor: str, browser: str) -> None:
    """Adds a visitor who is named after their browser, unless the id is known."""
    row = [visitor, unused_name(facts, browser or "Browser"), browser]
    facts.execute("INSERT OR IGNORE INTO visitors (id, name, browser) VALUES (?, ?, ?)", row)


def unused_name(facts: Database, wanted: str) -> str:
    taken = {name.casefold() for (name,) in facts.execute("SELECT name FROM visitors")}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def note_contact(facts: Database, visitor: str) -> None:
    """Notes that a browser was heard from: at most once a minute, to spare the disk."""
    query = "UPDATE visitors SET last_contact = ? WHERE id = ? AND coalesce(last_contact, 0) < ?"
    facts.execute(query, [now(), visitor, now() - _CONTACT_MILLISECONDS])


def list_visitors(facts: Database) -> list[Visitor]:
    query = """
        SELECT visitors.id, name, browser, group_name, last_contact, role
        FROM visitors LEFT JOIN keys ON visitor = visitors.id AND NOT disconnected ORDER BY name"""
    return [Visitor._make(row) for row in facts.execute(query)]


def visits_by_visitor(facts: Database) -> dict[str, int]:
    return dict(facts.execute("SELECT visitor, count(*) FROM visits GROUP BY visitor"))


def find_visitor(facts: Database, name_or_id: str) -> Visitor:
    visitors = list_visitors(facts)
    for visitor in visitors:
        if name_or_id == visitor.id or name_or_id.casefold() == visitor.name.casefold():
            return visitor
    known = ", ".join(visitor.name for visitor in visitors[:_SUGGESTED_NAMES]) or "none yet"
    raise PagetrailError(f"no visitor is named {name_or_id!r}. Visitors: {known}")


def rename_visitor(facts: Database, visitor: str, name: str) -> str:
    """Gives the name as stored. Commands find a visitor by name, so no two share one."""
    if not (name := tidy_name(name)):
        raise PagetrailError("a visitor needs a name")
    with transaction(facts):
        if any(other.id != visitor and other.name.casefold() == name.casefold() for other in list_visitors(facts)):
            raise PagetrailError(f"another visitor is named {name!r}; choose a different name")
        facts.execute("UPDATE visitors SET name = ? WHERE id = ?", [name, visitor])
    return name


def set_group(facts: Database, visitor: str, group: str) -> str:
    """Puts a visitor in a group, or by "" in none. Gives its name, spelt as its other members have it."""
    group = tidy_name(group)
    others = (other.group for other in list_visitors(facts) if other.id != visitor)
    group = next((known for known in others if known.casefold() == group.casefold()), group)
    facts.execute("UPDATE visitors SET group_name = ? WHERE id = ?", [group, visitor])
    return group


def list_groups(facts: Database) -> list[str]:
    return [name for (name,) in facts.execute("SELECT DISTINCT group_name FROM visitors ORDER BY group_name") if name]


def find_group(facts: Database, name: str) -> str:
    groups = list_groups(facts)
    for group in groups:
        if group.casefold() == tidy_name(name).casefold():
            return group
    raise PagetrailError(f"no group is named {name!r}. Groups: {', '.join(groups[:_SUGGESTED_NAMES]) or 'none yet'}")


def tidy_name(name: str) -> str:
    if len(name := " ".join(printable(name).split())) > MAX_NAME_LENGTH:
        raise PagetrailError(f"a name has at most {MAX_NAME_LENGTH} characters")
    return name
