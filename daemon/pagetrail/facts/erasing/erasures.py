"""Remembers that something was erased, without remembering what."""

from pathlib import Path
from typing import NamedTuple

from pagetrail.facts.erasing.clocks import correct_erasures, stamp_erasure, uptime
from pagetrail.facts.marks import id_hash, mark, salt_of, site_marks
from pagetrail.home import Home
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import now

END_OF_TIME = 2**62
# A message dated this far ahead was not written by today's clock.
_FAR_AHEAD_MILLISECONDS = 10 * 60_000
# A visit that a link began starts within this long of the Leave before it.
_FOLLOWING_MILLISECONDS = 5_000


class ErasureScope(NamedTuple):
    """Everything that meets all the conditions given. A site takes in its subdomains, and `until` is exclusive."""

    site: str | None = None
    visitor: str | None = None
    since: int = 0
    until: int = END_OF_TIME


class Erasure(NamedTuple):
    """What is remembered of an erasure, by which late messages are judged.

    `site`, `host` and `visitor` are marks. `corrected` is when it was made, if its own clock turned out to be ahead.
    """

    salt: bytes
    site: str | None
    host: str | None
    visitor: str | None
    since: int
    until: int
    corrected: int | None

    def covers_time(self, time: int) -> bool:
        # After a correction, what is dated far ahead was written by the same wrong clock, before the erasure.
        is_earlier = self.corrected is None or time < self.corrected or time > now() + _FAR_AHEAD_MILLISECONDS
        return self.since <= time < self.until and is_earlier

    def covers_site(self, site: str) -> bool:
        return self.site is None or self.site in site_marks(self.salt, site)

    def covers_visitor(self, visitor: str) -> bool:
        return self.visitor is None or self.visitor == mark(self.salt, visitor)

    def covers_host(self, host: str) -> bool:
        return self.host is None or self.host in site_marks(self.salt, host)


def home_of(facts: Database) -> Home:
    return Home(Path(scalar(facts, "SELECT file FROM pragma_database_list WHERE name = 'main'")).parent)


def note_erasure(facts: Database, scope: ErasureScope) -> int:
    """Remembers the erasure, and returns the time at which its scope ends, which is no later than now."""
    salt, made = salt_of(facts), now() + 1
    site = mark(salt, scope.site) if scope.site else None
    host = mark(salt, host_of(scope.site)) if scope.site else None
    visitor = mark(salt, scope.visitor) if scope.visitor else None
    until = min(scope.until, made)
    query = (
        "INSERT INTO erasures (salt, site, host, visitor, since, until, made, uptime) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    )
    facts.execute(query, [salt, site, host, visitor, scope.since, until, made, uptime()])
    stamp_erasure(home_of(facts))
    return until


def erasures_of(facts: Database, visitor: str) -> list[Erasure]:
    """The erasures that take in the visitor. The caller holds the transaction, since their times may be corrected."""
    if not scalar(facts, "SELECT 1 FROM erasures"):
        return []
    correct_erasures(facts, home_of(facts))
    rows = facts.execute("SELECT salt, site, host, visitor, since, until, corrected FROM erasures")
    return [erasure for erasure in map(Erasure._make, rows) if erasure.covers_visitor(visitor)]


def note_erased_visit(facts: Database, visit_id: str, site: str, closed: int | None) -> None:
    query = """
        INSERT INTO erased_visits (id, host, closed) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET closed = coalesce(excluded.closed, closed)"""
    facts.execute(query, [id_hash(visit_id), mark(salt_of(facts), host_of(site)), closed])


def note_erased_action(facts: Database, action_id: str) -> None:
    facts.execute("INSERT OR IGNORE INTO erased_actions (id) VALUES (?)", [id_hash(action_id)])


def is_erased_visit(facts: Database, visit_id: str) -> bool:
    return bool(scalar(facts, "SELECT 1 FROM erased_visits WHERE id = ?", id_hash(visit_id)))


def is_erased_action(facts: Database, action_id: str) -> bool:
    return bool(scalar(facts, "SELECT 1 FROM erased_actions WHERE id = ?", id_hash(action_id)))


def had_erased_tab(facts: Database, host: str, time: int) -> bool:
    """Whether an erased visit to the host was open until then."""
    query = "SELECT 1 FROM erased_visits WHERE host = ? AND (closed ISNULL OR closed > ?)"
    return bool(scalar(facts, query, mark(salt_of(facts), host), time - _FOLLOWING_MILLISECONDS))
