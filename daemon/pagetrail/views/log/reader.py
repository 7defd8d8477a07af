"""Reads the activity log."""

from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.activity.entry import Entry, LogLine
from pagetrail.facts.sites import stored_sites
from pagetrail.storage.sqlite import Database, scalar

ENTRY_COLUMNS = ", ".join(f"entries.{name}" for name in Entry._fields)
OLDEST_FIRST = "entries.time, entries.visitor, entries.number, arrival"
NEWEST_FIRST = "entries.time DESC, entries.visitor DESC, entries.number DESC, arrival DESC"


class LogFilter(NamedTuple):
    """`site` takes in its subdomains, `visitor` is an id, and `until` is exclusive.

    `behind` is a further condition with its values, such as the one that finds the entries behind a report's figure.
    """

    since: int | None = None
    until: int | None = None
    site: str | None = None
    visitor: str | None = None
    action: str | None = None
    visit: int | None = None
    behind: tuple[str, list[object]] | None = None

    def condition(self, views: Database) -> tuple[str, list[object]]:
        tests = {
            "entries.time >= ?": self.since,
            "entries.time < ?": self.until,
            "+entries.visitor = ?": self.visitor,
            "action = ?": self.action,
            "entries.visit = ?": self.visit,
        }
        chosen: dict[str, list[object]] = {test: [value] for test, value in tests.items() if value is not None}
        chosen |= dict([self.behind] if self.behind else [])
        if self.site is not None:
            sites = stored_sites(views, self.site)
            chosen[f"entries.site IN ({', '.join('?' * len(sites))})"] = list(sites)
        return " AND ".join(chosen) or "1", [value for values in chosen.values() for value in values]


def read_log(views: Database, only: LogFilter, *, newest_first: bool = False, limit: int = -1) -> Iterator[LogLine]:
    condition, values = only.condition(views)
    return select_lines(views, condition, values, NEWEST_FIRST if newest_first else OLDEST_FIRST, limit)


def select_lines(
    views: Database, condition: str, values: list[object], order: str = OLDEST_FIRST, limit: int = -1
) -> Iterator[LogLine]:
    query = f"""
        SELECT {ENTRY_COLUMNS}, entries.visit, visits.id, visitors.name, entries.site
        FROM entries CROSS JOIN visits ON visits.number = entries.visit
            CROSS JOIN visitors ON visitors.id = entries.visitor
        WHERE {condition} ORDER BY {order} LIMIT {limit:d}"""
    return (LogLine(Entry._make(row[:-4]), *row[-4:]) for row in views.execute(query, values))


class LogFollower:
    """Gives each new entry once. A visit's interest comes with its `leave`, when the levels are final."""

    def __init__(self, views: Database, only: LogFilter) -> None:
        self._views = views
        self._only = only
        self._arrival = self._last_arrival()
        # Rebuilt views write old entries anew, but those come from old actions.
        self._old_actions = scalar(views, "SELECT value FROM progress WHERE name = 'actions'") or 0

    def new_lines(self) -> list[LogLine]:
        condition, values = self._only._replace(action=None).condition(self._views)
        before, self._arrival = self._arrival, self._last_arrival()
        if before == self._arrival:
            return []
        # Sorted here, since an order in the query would tempt it to read the whole log by time.
        fresh = f"arrival > ? AND arrival <= ? AND entries.number > ? AND action != 'interest' AND {condition}"
        found = select_lines(self._views, fresh, [before, self._arrival, self._old_actions, *values], "arrival")
        lines: list[LogLine] = []
        for line in sorted(found, key=lambda line: (line.entry.time, line.entry.number)):
            if line.entry.action == "leave":
                lines += read_log(self._views, LogFilter(visit=line.visit, action="interest"))
            lines.append(line)
        return [line for line in lines if self._only.action in (None, line.entry.action)]

    def _last_arrival(self) -> int:
        return scalar(self._views, "SELECT max(arrival) FROM entries") or 0
