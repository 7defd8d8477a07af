"""Erases facts, and notes what that puts out of date.

What goes is first listed in temporary tables, so that a preview and the erasure itself count the same things:
`lost_visits` may lose something, `lost_actions` and `lost_snapshots` are what they lose, `lost_touched` are the visits
that do lose something, and `lost_elsewhere` are other sites' visits that hold the erased site's frames or name.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pagetrail.facts.dropping import drop_unshown
from pagetrail.facts.erasing.erasures import ErasureScope, home_of, note_erased_action, note_erased_visit, note_erasure
from pagetrail.facts.erasing.frames import Framed, erase_framed, find_framed, list_unlisted_pages
from pagetrail.facts.erasing.templates import erase_wording
from pagetrail.facts.revisions import note_erasure_to_end, note_revised
from pagetrail.facts.sites import stored_sites
from pagetrail.facts.visitors import list_visitors, unused_name
from pagetrail.sites import covers, host_of
from pagetrail.storage.sqlite import Database, column, scalar, transaction

_KIND = "json_extract(message, '$.kind')"
_IS_DELIBERATE = f"{_KIND} IN ('click', 'select', 'copy', 'fill', 'submit')"


class Loss(NamedTuple):
    """What erasing takes.

    Of the `visits`, those that are `cut` keep what lies outside the scope's time. The `outlasting` go whole, though
    they stayed open after it. Visits to the `other_sites` lose a site's frames, and its name as the source of
    `arrivals`. `unwritable` names the template files whose evidence could not be rewritten.
    """

    visits: int
    actions: int
    snapshots: int
    sites: list[str]
    visitors: list[str]
    cut: int
    outlasting: int
    other_sites: list[str]
    framing_snapshots: int
    framed_actions: int
    arrivals: int
    unwritable: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """The sites and visitors to which a user agrees."""
        return sorted({*self.sites, *self.other_sites, *self.visitors})


class _Elsewhere(NamedTuple):
    """What other sites' visits hold of a site. `arrivals` has each such action's visit, by the action's number."""

    framed: Framed
    arrivals: dict[int, int]


def find_loss(facts: Database, scope: ErasureScope) -> Loss:
    if scope.site:
        list_unlisted_pages(facts)
    elsewhere = _find_elsewhere(facts, scope)
    _list_lost(facts, scope, elsewhere)
    return _count_loss(facts, scope, elsewhere)


def erase_facts(facts: Database, scope: ErasureScope) -> Loss:
    """Erases all that the scope takes in, in one transaction. Its traces in files and views are the caller's."""
    if scope.site:
        list_unlisted_pages(facts)
    with transaction(facts):
        elsewhere = _find_elsewhere(facts, scope)
        _list_lost(facts, scope, elsewhere)
        loss = _count_loss(facts, scope, elsewhere)
        _remember_lost(facts, until=note_erasure(facts, scope))
        _delete_lost(facts)
        _begin_cut_visits_later(facts, scope)
        if scope.site:
            erase_framed(facts, scope.site, elsewhere.framed)
            _blank_sources(facts, elsewhere.arrivals)
        elif scope == ErasureScope(visitor=scope.visitor):
            _erase_visitors(facts, scope.visitor)
        unwritable = erase_wording(facts, home_of(facts).templates, _hosts_with_erased_pages(scope, loss))
    return loss._replace(unwritable=unwritable)


def delete_visits(facts: Database, visits: Iterable[int]) -> None:
    """Erases these visits whole, and leaves them free to be stored again. The caller holds the transaction."""
    _drop_lists(facts)
    facts.execute("CREATE TEMP TABLE lost_visits (number INTEGER PRIMARY KEY, whole INTEGER DEFAULT 1)")
    facts.executemany("INSERT INTO lost_visits (number) VALUES (?)", zip(visits))
    _list_facts(facts, ErasureScope())
    _delete_lost(facts)


def _find_elsewhere(facts: Database, scope: ErasureScope) -> _Elsewhere:
    return _Elsewhere(find_framed(facts, scope), _find_arrivals(facts, scope, scope.site) if scope.site else {})


def _find_arrivals(facts: Database, scope: ErasureScope, site: str) -> dict[int, int]:
    """The arrivals at other sites that name the site as their source, and so may hold the words searched on it."""
    query = """
        SELECT actions.number, visit, site, json_extract(message, '$.source') AS source
        FROM actions CROSS JOIN visits ON visits.number = visit
        WHERE instr(message, :host) AND source NOTNULL AND (:visitor ISNULL OR visitor = :visitor)
            AND actions.time >= :since AND actions.time < :until"""
    return {
        number: visit
        for number, visit, reached, source in facts.execute(query, {**scope._asdict(), "host": host_of(site)})
        if covers(host_of(site), source, subdomains=True) and not covers(site, reached, subdomains=True)
    }


def _hosts_with_erased_pages(scope: ErasureScope, loss: Loss) -> Callable[[str], bool]:
    """Tells the hosts whose templates may quote what is erased."""
    touched = set(map(host_of, loss.sites))
    if loss.framing_snapshots:
        touched.update(map(host_of, loss.other_sites))

    def is_erased(host: str) -> bool:
        is_named = scope.site is not None and covers(host_of(scope.site), host, subdomains=True)
        return is_named or host in touched or scope == ErasureScope()

    return is_erased


def _list_lost(facts: Database, scope: ErasureScope, elsewhere: _Elsewhere) -> None:
    """Lists what the scope takes in. A visit that began within it goes whole, unless it was used afterwards."""
    _drop_lists(facts)
    facts.execute("CREATE TEMP TABLE lost_sites (site TEXT PRIMARY KEY)")
    facts.executemany("INSERT INTO lost_sites (site) VALUES (?)", zip(stored_sites(facts, scope.site)))
    chosen = f"""
        CREATE TEMP TABLE lost_visits AS SELECT number, time >= :since AND NOT EXISTS (
            SELECT 1 FROM actions WHERE visit = visits.number AND actions.time >= :until AND {_IS_DELIBERATE}) AS whole
        FROM visits WHERE site IN lost_sites AND (:visitor ISNULL OR visitor = :visitor) AND time < :until"""
    facts.execute(chosen, scope._asdict())
    _list_facts(facts, scope)
    facts.execute("CREATE TEMP TABLE lost_elsewhere (visit INTEGER PRIMARY KEY)")
    others = elsewhere.framed.visits.union(elsewhere.arrivals.values())
    facts.executemany("INSERT INTO lost_elsewhere (visit) VALUES (?)", zip(others))


def _count_loss(facts: Database, scope: ErasureScope, elsewhere: _Elsewhere) -> Loss:
    def count(rows: str, *values: object) -> int:
        return int(scalar(facts, f"SELECT count(*) FROM {rows}", *values))

    def sites(table: str) -> list[str]:
        return column(facts, f"SELECT site FROM visits WHERE number IN {table} GROUP BY site ORDER BY count(*) DESC")

    visitors = """
        SELECT name FROM visitors WHERE id IN (
            SELECT visitor FROM visits WHERE number IN lost_touched OR number IN lost_elsewhere) ORDER BY name"""
    later = "(SELECT visit FROM lost_actions WHERE time >= ?1 UNION SELECT visit FROM lost_snapshots WHERE time >= ?1)"
    return Loss(
        visits=count("lost_touched"),
        actions=count("lost_actions"),
        snapshots=count("lost_snapshots"),
        sites=sites("lost_touched"),
        visitors=column(facts, visitors),
        cut=count("lost_visits WHERE NOT whole AND number IN lost_touched"),
        outlasting=count(later, scope.until),
        other_sites=sites("lost_elsewhere"),
        framing_snapshots=len(elsewhere.framed.snapshots),
        framed_actions=len(elsewhere.framed.actions),
        arrivals=len(elsewhere.arrivals),
    )


def _drop_lists(facts: Database) -> None:
    for table in ("sites", "visits", "actions", "snapshots", "touched", "elsewhere"):
        facts.execute(f"DROP TABLE IF EXISTS temp.lost_{table}")


def _list_facts(facts: Database, scope: ErasureScope) -> None:
    for table in ("actions", "snapshots"):
        lost = f"""
            CREATE TEMP TABLE lost_{table} AS SELECT fact.number, visit, time
            FROM lost_visits CROSS JOIN {table} fact ON visit = lost_visits.number
            WHERE whole OR (time >= :since AND time < :until)"""
        facts.execute(lost, scope._asdict())
    facts.execute(
        "CREATE TEMP TABLE lost_touched AS SELECT visit FROM lost_actions UNION SELECT visit FROM lost_snapshots"
    )


def _remember_lost(facts: Database, until: int) -> None:
    """Notes what a browser may yet send, and the erasure's time alone would let in."""
    whole = f"""
        SELECT id, site, (SELECT max(time) FROM actions WHERE visit = visits.number AND {_KIND} = 'leave')
        FROM lost_visits CROSS JOIN visits USING (number) WHERE whole"""
    for visit_id, site, closed in facts.execute(whole):
        note_erased_visit(facts, visit_id, site, closed)
    later = "SELECT id FROM lost_actions CROSS JOIN actions USING (number) WHERE lost_actions.time >= ?"
    for (action_id,) in facts.execute(later, [until]):
        note_erased_action(facts, action_id)


def _delete_lost(facts: Database) -> None:
    note_revised(facts, "visit", column(facts, "SELECT visit FROM lost_touched"))
    shown = "DELETE FROM snapshots WHERE number IN (SELECT number FROM lost_snapshots) RETURNING page"
    drop_unshown(facts, column(facts, shown))
    facts.execute("DELETE FROM actions WHERE number IN (SELECT number FROM lost_actions)")
    facts.execute("DELETE FROM visits WHERE number IN (SELECT number FROM lost_visits WHERE whole)")
    note_erasure_to_end(facts)


def _begin_cut_visits_later(facts: Database, scope: ErasureScope) -> None:
    """A visit that lost its beginning now begins with the first thing that is left of it."""
    moved = """
        UPDATE visits SET time = (SELECT min(time) FROM (
            SELECT time FROM actions WHERE visit = visits.number
            UNION ALL SELECT time FROM snapshots WHERE visit = visits.number))
        WHERE number IN lost_touched AND time >= ? RETURNING number, time"""
    shortened = f"""
        UPDATE actions SET message = json_set(message, '$.duration', time - ?2)
        WHERE visit = ?1 AND {_KIND} = 'leave'"""
    facts.executemany(shortened, facts.execute(moved, [scope.since]).fetchall())


def _blank_sources(facts: Database, arrivals: dict[int, int]) -> None:
    blank = "UPDATE actions SET message = json_remove(message, '$.source', '$.search') WHERE number = ?"
    facts.executemany(blank, zip(arrivals))
    note_revised(facts, "visit", arrivals.values())


def _erase_visitors(facts: Database, only: str | None) -> None:
    """Erases one visitor, or all. A paired browser goes on recording, under a name that says nothing of its user."""
    for visitor in list_visitors(facts):
        if only in (None, visitor.id):
            facts.execute("DELETE FROM visitors WHERE id = ?", [visitor.id])
            if visitor.paired:
                row = [visitor.id, unused_name(facts, visitor.browser or "Browser"), visitor.browser]
                facts.execute("INSERT INTO visitors (id, name, browser) VALUES (?, ?, ?)", row)
