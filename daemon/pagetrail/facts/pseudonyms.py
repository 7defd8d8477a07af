"""The names under which visitors go in study bundles. They last through a restore, so that nobody counts twice."""

import hmac
from typing import NamedTuple

from pagetrail.facts.settings import home_secret
from pagetrail.storage.sqlite import Database, scalar, transaction

_SHOWN_DIGITS = 6
_ID_BYTES = 12


class Pseudonym(NamedTuple):
    """A visitor as bundles show them: `id` stands for them, and `disguise` is the key that replaces their ids."""

    id: str
    disguise: str

    @property
    def name(self) -> str:
        return f"Participant {self.id[:_SHOWN_DIGITS]}"

    def disguised(self, original: str) -> str:
        """The id that bundles give to one of this visitor's visits, snapshots or actions."""
        return _disguised(self.disguise, original)


def settle_pseudonyms(facts: Database) -> None:
    """Gives a pseudonym, for good, to each visitor who has visits and none yet."""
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
            facts.execute(settle, [visitor, pseudonym.id, pseudonym.disguise])


def restore_pseudonym(facts: Database, visitor: str, pseudonym: str | None, disguise: str | None) -> None:
    """Takes over a visitor's pseudonym from a backup. One that is too old to hold it gives None for both."""
    if not (pseudonym and disguise):
        pseudonym = disguise = None
    query = """
        INSERT INTO pseudonyms (visitor, pseudonym, disguise, restored) VALUES (?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET pseudonym = excluded.pseudonym, disguise = excluded.disguise WHERE pseudonym ISNULL"""
    facts.execute(query, [visitor, pseudonym, disguise])


def list_pseudonyms(facts: Database) -> dict[str, Pseudonym]:
    """The settled pseudonyms, by the visitor's id."""
    rows = facts.execute("SELECT visitor, pseudonym, disguise FROM pseudonyms WHERE pseudonym NOTNULL")
    return {visitor: Pseudonym(pseudonym, disguise) for visitor, pseudonym, disguise in rows}


def _inherited(facts: Database, visitor: str, began: int) -> Pseudonym | None:
    """The pseudonym that a newly paired browser takes over, if any.

    It carries on for a restored browser that had stopped by the time it `began`: one of its make, or the only one.
    """
    is_new = not scalar(facts, "SELECT 1 FROM pseudonyms WHERE visitor = ?", visitor)
    if not is_new or not scalar(facts, "SELECT 1 FROM keys WHERE visitor = ?", visitor):
        return None
    # The pseudonyms that came in a backup, have no later visit, and belong to no browser that is still paired.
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
    return hmac.digest(disguise.encode(), original.encode(), "sha256")[:_ID_BYTES].hex()
