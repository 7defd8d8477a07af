"""Adds tallies up over a cohort's visitors."""

import json
from statistics import median
from typing import NamedTuple

from pagetrail.activity.attention import SEEN
from pagetrail.activity.tallies import TallyKind
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.facts.sites import stored_sites
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.report.model import AttentionFigures, Cohort, InterestCounts, PageGroup


class ItemCount(NamedTuple):
    """`place` and `text` are the `TallyItem`'s."""

    place: str
    text: str
    item: int
    visitors: int
    times: int


def page_groups(
    views: Database, site: str | None = None, cohort: Cohort | None = None, limit: int = -1
) -> list[PageGroup]:
    """The most visited first."""
    cohort = cohort or Cohort()
    query = f"""
        WITH chosen AS (
            SELECT number FROM items WHERE kind = 'visit' AND site IN (SELECT value FROM json_each(:sites)))
        SELECT site, page_group, number, count(*), sum(times) AS visits FROM ({_by_visitor(cohort)})
        JOIN items ON number = item GROUP BY number ORDER BY visits DESC, site, page_group LIMIT {limit:d}"""
    rows = views.execute(query, {**_parameters(cohort), "sites": json.dumps(stored_sites(views, site))}).fetchall()
    return [PageGroup(site, key, item, _group_name(views, key, item), *counts) for site, key, item, *counts in rows]


def find_page_group(views: Database, item: int) -> PageGroup | None:
    site = scalar(views, "SELECT site FROM items WHERE number = ? AND kind = 'visit'", item)
    return next((group for group in page_groups(views, site) if group.item == item), None) if site else None


def count_items(views: Database, pages: PageGroup, cohort: Cohort, kind: TallyKind, limit: int = -1) -> list[ItemCount]:
    """The commonest first."""
    query = _summing(cohort, "sum(times) AS times", "visitors DESC, times DESC", limit)
    return list(map(ItemCount._make, views.execute(query, {**_parameters(cohort), **pages._asdict(), "kind": kind})))


def sum_attention(
    views: Database, pages: PageGroup, cohort: Cohort, kind: TallyKind, limit: int
) -> dict[str, AttentionFigures]:
    """By each block's id or record's IRI, the most seen first."""
    columns = """
        group_concat(iif(seen, in_view, NULL)), sum(seen > 0) AS seeing, sum(actions > 0), sum(clicks),
        sum(attention) AS attention, sum(low AND NOT medium), sum(medium AND NOT high), sum(high > 0)"""
    query = _summing(cohort, columns, "seeing DESC, attention DESC, visitors DESC", limit)
    rows = views.execute(query, {**_parameters(cohort), **pages._asdict(), "kind": kind})
    return {
        place: AttentionFigures(
            loaded=loaded,
            seen=seen,
            acted=acted,
            median_seconds_in_view=median(map(int, in_view.split(","))) / 1000 if in_view else 0,
            interest=InterestCounts(low, medium, high),
            seconds_of_attention=attention / 1000,
            clicks=clicks,
            item=item,
        )
        for place, _, item, loaded, in_view, seen, acted, clicks, attention, low, medium, high in rows
    }


def _summing(cohort: Cohort, columns: str, order: str, limit: int) -> str:
    """A row an item of one kind: its place, text, number and visitors, and then the columns."""
    return f"""
        WITH chosen AS (SELECT number FROM items WHERE (site, page_group, kind) = (:site, :key, :kind))
        SELECT place, text, summed.* FROM (
            SELECT item, count(*) AS visitors, {columns} FROM ({_by_visitor(cohort)}) GROUP BY item
        ) summed JOIN items ON number = item ORDER BY {order}, place, text LIMIT {limit:d}"""


def _by_visitor(cohort: Cohort) -> str:
    """A row for each visitor and each of the `chosen` items. Over all time these are kept ready."""
    visitors = "+visitor IN (SELECT id FROM visitors WHERE group_name = :group)" if cohort.group else "1"
    where = f"item IN chosen AND {visitors} AND coalesce(visitor = :visitor, 1)"
    if cohort.since is None and cohort.until is None:
        return f"SELECT * FROM tally_totals WHERE {where}"
    return f"""
        SELECT item, sum(times) AS times, sum(in_view >= {SEEN}) AS seen, sum(in_view) AS in_view,
            sum(attention) AS attention, sum(interest > 0) AS low, sum(interest > 1) AS medium,
            sum(interest > 2) AS high, sum(actions) AS actions, sum(clicks) AS clicks
        FROM tallies WHERE {where} AND time >= :since AND time < :until GROUP BY item, visitor"""


def _parameters(cohort: Cohort) -> dict[str, object]:
    until = END_OF_TIME if cohort.until is None else cohort.until
    return {**cohort._asdict(), "since": cohort.since or 0, "until": until}


def _group_name(views: Database, key: str, item: int) -> str:
    kind, _, name = key.partition(":")
    if kind == "template":
        return name
    latest = "SELECT title FROM tallies JOIN visit_summaries USING (visit) WHERE item = ? ORDER BY time DESC LIMIT 1"
    return f'Pages like "{scalar(views, latest, item)}"' if name else "Pages without a snapshot"
