"""Reads the tallies one by one, for users who add them up elsewhere."""

from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.storage.sqlite import Database
from pagetrail.views.log.reader import LogFilter


class Loading(NamedTuple):
    """A block or record that a visit loaded. `time` is the visit's, and `interest` indexes INTEREST_LEVELS."""

    time: int
    visitor: str
    visit: str
    pages: str
    kind: str
    id: str
    interest: int
    in_view_ms: int
    attention_ms: int
    actions: int
    clicks: int
    site: str


def read_loadings(views: Database, only: LogFilter) -> Iterator[Loading]:
    """Oldest first."""
    chosen = only.condition(views)
    # The visits go by the name that the filter's tests use.
    query = f"""
        SELECT entries.time, name, entries.id, page_group, kind, place, interest, in_view, attention, actions, clicks,
            entries.site
        FROM visits entries CROSS JOIN visitors ON visitors.id = entries.visitor
            CROSS JOIN tallies ON visit = entries.number CROSS JOIN items ON items.number = item
        WHERE kind IN ('block', 'record') AND {chosen.sql} ORDER BY entries.time"""
    return map(Loading._make, views.execute(query, chosen.values))
