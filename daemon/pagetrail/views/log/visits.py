"""Reads what the log's writer keeps of each visit as a whole."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pagetrail.activity.tallies import TallyItem
from pagetrail.facts.sites import stored_sites
from pagetrail.storage.sqlite import Database, all_of, scalar
from pagetrail.times import local_time
from pagetrail.views.log.reader import LogFilter


class VisitSummary(NamedTuple):
    """`present` is the milliseconds for which the visitor was there."""

    title: str
    url: str
    time: int
    present: int
    visitor: str


class VisitAttention(NamedTuple):
    """`in_view` is in milliseconds, and `interest` indexes INTEREST_LEVELS."""

    in_view: int
    interest: int


@dataclass
class VisitedPage:
    """An address with its visits. `seconds` is the time for which it was in front of a visitor who was there."""

    url: str
    title: str
    site: str
    visits: int
    seconds: float
    first_visit: datetime
    last_visit: datetime


def visit_summary(views: Database, visit: int) -> VisitSummary | None:
    query = """
        SELECT title, url, time, present, name
        FROM visit_summaries JOIN visits ON number = visit JOIN visitors ON visitors.id = visitor WHERE visit = ?"""
    return next(map(VisitSummary._make, views.execute(query, [visit])), None)


def visit_title(views: Database, visit: int) -> str | None:
    title: str | None = scalar(views, "SELECT title FROM visit_summaries WHERE visit = ?", visit)
    return title


def attention_in_visit(views: Database, visit: int) -> dict[TallyItem, VisitAttention]:
    """Of whatever came into view."""
    query = "SELECT kind, place, in_view, interest FROM tallies JOIN items ON number = item WHERE visit = ? AND in_view"
    rows = views.execute(query, [visit])
    return {TallyItem(kind, place): VisitAttention(in_view, interest) for kind, place, in_view, interest in rows}


def visited_pages(views: Database, only: LogFilter, limit: int = -1) -> list[VisitedPage]:
    """The longest read first. A visit counts if it began in the period, and the title is the latest visit's."""
    chosen = all_of(
        {
            "time >= :since": only.since,
            "time < :until": only.until,
            "visitor = :visitor": only.visitor,
            "site IN (SELECT value FROM json_each(:sites))": only.site,
        }
    )
    query = f"""
        WITH chosen AS (SELECT * FROM visits JOIN visit_summaries ON visit = number WHERE {chosen})
        SELECT url, title, site, visits, total_present, first_visit, last_visit
        FROM (SELECT url, title, site, max(time) AS last_visit FROM chosen GROUP BY url)
        JOIN (
            SELECT url, count(*) AS visits, sum(present) AS total_present, min(time) AS first_visit
            FROM chosen GROUP BY url
        ) USING (url) ORDER BY total_present DESC, last_visit DESC, url LIMIT {limit:d}"""
    rows = views.execute(query, {**only._asdict(), "sites": json.dumps(stored_sites(views, only.site))})
    return [
        VisitedPage(url, title, site, visits, present / 1000, local_time(first), local_time(last))
        for url, title, site, visits, present, first, last in rows
    ]
