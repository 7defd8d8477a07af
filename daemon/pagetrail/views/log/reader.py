"""Reads the activity log."""

from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.activity.entry import Entry, LogLine
from pagetrail.facts.sites import stored_sites
from pagetrail.storage.sqlite import Condition, Database, all_of, scalar
from pagetrail.views.progress import progress
from pagetrail.views.report.behind import ReportFigure, entries_behind

ENTRY_COLUMNS = ", ".join(f"entries.{name}" for name in Entry._fields)
OLDEST_FIRST = "entries.time, entries.visitor, entries.number, arrival"
NEWEST_FIRST = "entries.time DESC, entries.visitor DESC, entries.number DESC, arrival DESC"


class LogFilter(NamedTuple):
    """`site` takes in its subdomains, `visitor` is an id, and `until` is exclusive."""

    since: int | None = None
    until: int | None = None
    site: str | None = None
    visitor: str | None = None
    action: str | None = None
    visit: int | None = None
    behind: ReportFigure | None = None

    def condition(self, views: Database) -> Condition:
        tests = {
            "entries.time >= :since": self.since,
            "entries.time < :until": self.until,
            "+entries.visitor = :visitor": self.visitor,
            "action = :action": self.action,
            "entries.visit = :visit": self.visit,
        }
        values = self._asdict()
        if self.behind:
            behind = entries_behind(views, self.behind)
            tests[behind.sql] = True
            values |= behind.values
        if self.site is not None:
            # Listed one by one, so that a single site's entries are read in order from its index.
            sites = {f"site{number}": site for number, site in enumerate(stored_sites(views, self.site))}
            tests[f"entries.site IN ({', '.join(f':{name}' for name in sites)})"] = True
            values |= sites
        return Condition(all_of(tests), values)


def read_log(views: Database, only: LogFilter, *, newest_first: bool = False, limit: int = -1) -> Iterator[LogLine]:
    return select_lines(views, only.condition(views), NEWEST_FIRST if newest_first else OLDEST_FIRST, limit)


def select_lines(
    views: Database, condition: Condition, order: str = OLDEST_FIRST, limit: int = -1
) -> Iterator[LogLine]:
    query = f"""
        SELECT entries.visit, visits.id, visitors.name, entries.site, {ENTRY_COLUMNS}
        FROM entries CROSS JOIN visits ON visits.number = entries.visit
            CROSS JOIN visitors ON visitors.id = entries.visitor
        WHERE {condition.sql} ORDER BY {order} LIMIT {limit:d}"""
    rows = views.execute(query, condition.values)
    return (LogLine(Entry._make(entry), visit, visit_id, name, site) for visit, visit_id, name, site, *entry in rows)


class LogFollower:
    """Gives each new entry once. A visit's interest comes with its `leave`, when the levels are final.

    Actions up to the number `last_old_action` are old, even if the views have yet to take them in.
    """

    def __init__(self, views: Database, only: LogFilter, last_old_action: int = 0) -> None:
        self._views = views
        self._only = only
        self._arrival = self._last_arrival()
        # Rebuilt views write old entries anew, but those come from old actions.
        self._old_actions = max(int(progress(views, "actions")), last_old_action)

    def new_lines(self) -> list[LogLine]:
        before, self._arrival = self._arrival, self._last_arrival()
        if before == self._arrival:
            return []
        # Sorted here, since an order in the query would tempt it to read the whole log by time.
        fresh = "arrival > :before AND arrival <= :last AND entries.number > :old AND action != 'interest'"
        chosen = self._only._replace(action=None).condition(self._views)
        values = {**chosen.values, "before": before, "last": self._arrival, "old": self._old_actions}
        found = select_lines(self._views, Condition(f"{fresh} AND {chosen.sql}", values), "arrival")
        lines: list[LogLine] = []
        for line in sorted(found, key=lambda line: (line.entry.time, line.entry.number)):
            if line.entry.action == "leave":
                lines += read_log(self._views, LogFilter(visit=line.visit, action="interest"))
            lines.append(line)
        return [line for line in lines if self._only.action in (None, line.entry.action)]

    def _last_arrival(self) -> int:
        return scalar(self._views, "SELECT max(arrival) FROM entries") or 0
