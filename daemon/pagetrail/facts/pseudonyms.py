"""The names under which visitors go in study bundles. They last through a restore, so that nobody counts twice."""

import hmac
from typing import NamedTuple

from pagetrail.facts.settings import home_secret
from pagetrail.storage.sqlite import Database, scalar, transaction

_SHOWN_DIGITS = 6


class Pseudonym(NamedTuple):
    """`id` stands for the visitor, and `disguise` is the key that replaces the ids of what they did."""

    id: str
    disguise: str

    @property
    def name(self) -> str:
        return f"Participant {self.id[:_SHOWN_DIGITS]}"

    def disguised(self, original: str) -> str:
        return _disguised(self.disguise, original)


def settle_pseudonyms(facts: Database) -> None:
    """Gives one, for good, to each visitor who has visits and none yet."""
    disguise = home_secret(facts, "study")
    unsettled = """
        SELECT visitor, min(time) AS began FROM visits
        WHERE visitor NOT IN (SELECT visitor FROM pseudonyms WHERE pseudonym NOTNULL) GROUP BY visitor ORDER BY began"""
    settle = """
        INSERT INTO pseudonyms (visitor, pseudonym, disguise) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET pseudonym = excluded.pseudonym, disguise = excluded.disguise"""
    with transaction(facts):
        for visitor, began in facts.execute(unsettled).fetchall():
            pseudonym = _inherited(facts, visitor, began) or Pseudonym(_disguised(disguise, visitor), disguise)
            facts.execute(settle, [visitor, *pseudonym])


def restore_pseudonym(facts: Database, visitor: str, pseudonym: str | None, disguise: str | None) -> None:
    """For a visitor in a backup. One that is too old to hold a pseudonym gives None for both."""
    query = """
        INSERT INTO pseudonyms VALUES (?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET pseudonym = excluded.pseudonym, disguise = excluded.disguise WHERE pseudonym ISNULL"""
    facts.execute(query, [visitor, *((pseudonym, disguise) if pseudonym and disguise else (None, None))])


def list_pseudonyms(facts: Database) -> dict[str, Pseudonym]:
    rows = facts.execute("SELECT visitor, pseudonym, disguise FROM pseudonyms WHERE pseudonym NOTNULL")
    return {visitor: Pseudonym(pseudonym, disguise) for visitor, pseudonym, disguise in rows}


def _inherited(facts: Database, visitor: str, began: int) -> Pseudonym | None:
    """A newly paired browser carries on for a restored one that has stopped: one of its make, or the only one."""
    is_new = not scalar(facts, "SELECT 1 FROM pseudonyms WHERE visitor = ?", visitor)
    if not is_new or not scalar(facts, "SELECT 1 FROM keys WHERE visitor = ?", visitor):
        return None
    stopped = """
        SELECT pseudonym, disguise, max(browser = (SELECT browser FROM visitors WHERE id = :visitor)) AS is_alike
        FROM pseudonyms JOIN visitors ON id = pseudonyms.visitor
            LEFT JOIN (SELECT visitor AS id, max(time) AS latest FROM visits GROUP BY visitor) USING (id)
        WHERE pseudonym NOTNULL AND browser != '' GROUP BY pseudonym
        HAVING max(restored) AND coalesce(max(latest), 0) <= :began
            AND NOT max(id IN (SELECT visitor FROM keys WHERE visitor NOTNULL AND NOT disconnected))
        ORDER BY max(latest) DESC"""
    rows = facts.execute(stopped, {"visitor": visitor, "began": began}).fetchall()
    fitting = (Pseudonym(pseudonym, disguise) for pseudonym, disguise, is_alike in rows if is_alike or len(rows) == 1)
    return next(fitting, None)


def _disguised(disguise: str, original: str) -> str:
    return hmac.digest(disguise.encode(), original.encode(), "sha256")[:12].hex()
