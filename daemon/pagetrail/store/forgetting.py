"""Erases facts, and notes what that puts out of date."""

from collections.abc import Iterable
from typing import NamedTuple

from pagetrail.sites import covers, host_of
from pagetrail.store.database import Database, now, scalar, transaction
from pagetrail.store.erasures import Scope, note_erasure
from pagetrail.store.log import stored_sites
from pagetrail.store.pages import release
from pagetrail.store.visitors import list_visitors, unused_name


class Loss(NamedTuple):
    """What erasing would take. `visits` counts those that would go in whole or in part."""

    visits: int
    actions: int
    snapshots: int
    sites: list[str]


def find_loss(facts: Database, scope: Scope) -> Loss:
    """Lists what the scope takes in, in temporary tables. A visit that began within it goes whole."""
    _drop_lists(facts)
    facts.execute("CREATE TEMP TABLE lost_sites (site TEXT PRIMARY KEY)")
    facts.executemany("INSERT INTO lost_sites VALUES (?)", zip(stored_sites(facts, scope.site)))
    chosen = """
        CREATE TEMP TABLE lost_visits AS SELECT number, time >= :since AS whole FROM visits
        WHERE site IN lost_sites AND coalesce(visitor = :visitor, 1) AND time < :until"""
    facts.execute(chosen, scope._asdict())
    _list_facts(facts, scope)
    counts = [scalar(facts, f"SELECT count(*) FROM lost_{table}") for table in ("touched", "actions", "snapshots")]
    sites = facts.execute("SELECT site FROM visits WHERE number IN lost_touched GROUP BY 1 ORDER BY count(*) DESC")
    return Loss._make([*counts, [site for (site,) in sites]])


def erase_facts(facts: Database, scope: Scope) -> Loss:
    with transaction(facts):
        loss = find_loss(facts, scope)
        note_erasure(facts, scope._replace(until=min(scope.until, now() + 1)))
        _delete_lost(facts)
        if scope.site:
            _blank_sources(facts, scope, scope.site)
        elif scope == Scope(visitor=scope.visitor):
            _erase_visitors(facts, scope.visitor)
        _erase_template_history(facts, set(map(host_of, loss.sites)) - set(map(host_of, stored_sites(facts))))
    return loss


def delete_visits(facts: Database, visits: Iterable[int]) -> None:
    """Erases these visits whole, and leaves them free to be stored again. The caller holds the transaction."""
    _drop_lists(facts)
    facts.execute("CREATE TEMP TABLE lost_visits (number INTEGER PRIMARY KEY, whole INTEGER DEFAULT 1)")
    facts.executemany("INSERT INTO lost_visits (number) VALUES (?)", zip(visits))
    _list_facts(facts, Scope())
    _delete_lost(facts)


def _drop_lists(facts: Database) -> None:
    for table in ("sites", "visits", "actions", "snapshots", "touched", "pages"):
        facts.execute(f"DROP TABLE IF EXISTS temp.lost_{table}")


def _list_facts(facts: Database, scope: Scope) -> None:
    for table in ("actions", "snapshots"):
        lost = f"""
            CREATE TEMP TABLE lost_{table} AS SELECT fact.number, visit
            FROM lost_visits CROSS JOIN {table} fact ON visit = lost_visits.number
            WHERE whole OR (time >= :since AND time < :until)"""
        facts.execute(lost, scope._asdict())
    facts.execute(
        "CREATE TEMP TABLE lost_touched AS SELECT visit FROM lost_actions UNION SELECT visit FROM lost_snapshots"
    )


def _delete_lost(facts: Database) -> None:
    facts.execute("INSERT INTO revisions (kind, owner) SELECT 'visit', visit FROM lost_touched")
    _erase_snapshots(facts)
    facts.execute("DELETE FROM actions WHERE number IN (SELECT number FROM lost_actions)")
    facts.execute("DELETE FROM visits WHERE number IN (SELECT number FROM lost_visits WHERE whole)")
    facts.execute("INSERT INTO revisions (kind, owner) VALUES ('purge', 0)")


def _erase_snapshots(facts: Database) -> None:
    lost = "number IN (SELECT number FROM lost_snapshots)"
    facts.execute(f"CREATE TEMP TABLE lost_pages AS SELECT DISTINCT page FROM snapshots WHERE {lost}")
    facts.execute("INSERT INTO revisions (kind, owner) SELECT 'page', page FROM lost_pages")
    facts.execute(f"DELETE FROM snapshots WHERE {lost}")
    facts.execute("DELETE FROM lost_pages WHERE EXISTS (SELECT 1 FROM snapshots WHERE page = lost_pages.page)")
    release(facts, {page for (page,) in facts.execute("SELECT page FROM lost_pages")})
    facts.execute("DELETE FROM pages WHERE number IN lost_pages")


def _blank_sources(facts: Database, scope: Scope, site: str) -> None:
    """An arrival at another site names the host that led there, and the words searched on it."""
    query = """
        SELECT actions.number, visit, json_extract(message, '$.source') AS source
        FROM actions CROSS JOIN visits ON visits.number = visit
        WHERE instr(message, :host) AND source NOTNULL AND coalesce(visitor = :visitor, 1)
            AND actions.time >= :since AND actions.time < :until"""
    for number, visit, source in facts.execute(query, {**scope._asdict(), "host": host_of(site)}).fetchall():
        if covers(host_of(site), source, subdomains=True):
            blank = "UPDATE actions SET message = json_remove(message, '$.source', '$.search') WHERE number = ?"
            facts.execute(blank, [number])
            facts.execute("INSERT INTO revisions (kind, owner) VALUES ('visit', ?)", [visit])


def _erase_visitors(facts: Database, only: str | None) -> None:
    """A paired browser goes on recording, under a name that says nothing of its user."""
    for visitor in list_visitors(facts):
        if only in (None, visitor.id):
            facts.execute("DELETE FROM visitors WHERE id = ?", [visitor.id])
            if visitor.paired:
                row = [visitor.id, unused_name(facts, visitor.browser or "Browser"), visitor.browser]
                facts.execute("INSERT INTO visitors (id, name, browser) VALUES (?, ?, ?)", row)


def _erase_template_history(facts: Database, hosts: set[str]) -> None:
    """Earlier versions can quote a page, and are of no use once the host's last page is gone."""
    in_force = "SELECT version FROM template_files WHERE version NOTNULL"
    facts.executemany(f"DELETE FROM template_versions WHERE host = ? AND number NOT IN ({in_force})", zip(hosts))
