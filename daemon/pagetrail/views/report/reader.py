"""Adds up how a group of pages was used, over all visitors or a chosen part of them."""

import json
from collections import defaultdict
from functools import cache
from statistics import median
from typing import Any, NamedTuple

from pagetrail.activity.attention import SEEN
from pagetrail.activity.tallies import INTEREST_LEVELS
from pagetrail.blocks.model import Block
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.facts.sites import stored_sites
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import local_time
from pagetrail.views.pages.readings import load_blocks
from pagetrail.views.records.reader import record_title

Row = dict[str, Any]
MOST_ROWS = 200
_MOST_PASSAGES = 3
_MOST_PATHS = 15
_NAMING_VISITS = 8
_CLICKS = "action = 'click' AND coalesce(block_id, '') = ? AND label = ?"
_ENTRIES_OF = {
    "passage": "action = 'select' AND coalesce(block_id, '') = ? AND instr(quote, ?) = 1",
    "field": "action = 'fill' AND form = ? AND label = ?",
    "stop": "action = 'fill' AND form = ? AND label = ?",
    "submit": "action = 'submit' AND form = ?",
    "rage": _CLICKS,
    "dead": f"unanswered AND {_CLICKS}",
    "step": "action != 'interest' AND block_id IN (?, ?)",
}


class Selection(NamedTuple):
    """Visits that began in a period, by the members of a group or by one visitor."""

    since: int | None = None
    until: int | None = None
    group: str | None = None
    visitor: str | None = None

    def varied(self, since: int | None, until: int | None, group: str | None) -> "Selection | None":
        """The one to compare with, which has another period, another group, or both."""
        other = self._replace(since=since, until=until) if since or until else self
        return other._replace(group=group or self.group) if since or until or group else None

    def in_words(self) -> str:
        ends = (("from", self.since), ("before", self.until))
        period = [f"{word} {local_time(time):%Y-%m-%d %H:%M}".removesuffix(" 00:00") for word, time in ends if time]
        who = f"group {self.group}" if self.group else "one visitor" if self.visitor else "all visitors"
        return " ".join([who, *period])


class PageGroup(NamedTuple):
    """`key` is `template:NAME` or `layout:HASH`, and `item` the number under which its visits are counted."""

    site: str
    key: str
    item: int
    name: str
    visitors: int
    visits: int


def page_groups(
    views: Database, site: str | None = None, only: Selection | None = None, limit: int = -1
) -> list[PageGroup]:
    """The most visited first."""
    query = f"""
        SELECT site, page_group, number, count(*), sum(times) FROM ({_by_visitor(only or Selection())})
        JOIN items ON number = item GROUP BY number ORDER BY 5 DESC, 1, 2 LIMIT {limit:d}"""
    chosen = "SELECT number FROM items WHERE kind = 'visit' AND site IN (SELECT value FROM json_each(:sites))"
    values = {**_values(only or Selection()), "sites": json.dumps(stored_sites(views, site))}
    rows = views.execute(f"WITH chosen AS ({chosen}) {query}", values).fetchall()
    return [PageGroup(site, key, item, _group_name(views, key, item), *counts) for site, key, item, *counts in rows]


def find_page_group(views: Database, item: int) -> PageGroup | None:
    site = scalar(views, "SELECT site FROM items WHERE number = ? AND kind = 'visit'", item)
    return next((group for group in page_groups(views, site) if group.item == item), None) if site else None


class Report:
    """Counts are of visitors, unless they are called times or clicks. Each row's `item` finds its log entries."""

    def __init__(self, views: Database, pages: PageGroup, only: Selection, most_rows: int = MOST_ROWS) -> None:
        self.pages = pages
        self._views, self.only, self._most_rows = views, only, most_rows
        self._blocks_of = cache(lambda page: {block.id: block for block in load_blocks(views, page)})
        self._names = cache(self._read_names)

    def as_json(self) -> Row:
        [visits] = self._counted("visit") or [{"visitors": 0, "times": 0}]
        return {
            "site": self.pages.site,
            "pages": self.pages.name,
            "key": self.pages.key,
            "selection": self.only.in_words(),
            "visitors": visits["visitors"],
            "visits": visits["times"],
            "blocks": self.blocks(),
            "records": self.records(),
            "forms": self.forms(),
            "rage_clicks": self._clicks("rage"),
            "dead_clicks": self._clicks("dead"),
            "block_paths": self._paths("step"),
            "page_paths": self._paths("way"),
        }

    def layout(self) -> list[Block]:
        """The blocks of the latest page, on which a heat map is drawn."""
        latest = "SELECT page FROM tallies WHERE item = ? AND page NOTNULL ORDER BY time DESC LIMIT 1"
        return list(self._blocks_of(page).values()) if (page := scalar(self._views, latest, self.pages.item)) else []

    def blocks(self) -> list[Row]:
        passages = defaultdict(list)
        for row in self._counted("passage"):
            passages[row.pop("place")].append(row)
        order = {block.id: position for position, block in enumerate(self.layout())}
        rows = []
        for block_id, figures in sorted(self._attention("block"), key=lambda row: order.get(row[0], len(order))):
            name, block = self._names(block_id)
            described = {"id": block_id, "name": name, "role": block and block.role, "level": block and block.level}
            rows.append({**described, **figures, "passages": passages[block_id][:_MOST_PASSAGES]})
        return rows

    def records(self) -> list[Row]:
        return [{"iri": iri, "name": record_title(self._views, iri), **row} for iri, row in self._attention("record")]

    def forms(self) -> list[Row]:
        stops = {(row["place"], row["text"]): row for row in self._counted("stop")}
        submits = {row["place"]: row for row in self._counted("submit")}
        fields = defaultdict(list, {form: list[Row]() for form in submits})
        for row in sorted(self._counted("field"), key=lambda row: (-row["visitors"], self._first_filled(row))):
            stop = stops.get((row["place"], row["text"]), {})
            figures = {"reached": row["visitors"], "stopped": stop.get("visitors", 0)}
            fields[row["place"]].append({"name": row["text"], **figures, "item": row["item"], "stop": stop.get("item")})
        return [
            {"name": form, "submitted": sent.get("visitors", 0), "item": sent.get("item"), "fields": rows}
            for form, rows in fields.items()
            for sent in [submits.get(form, {})]
        ]

    def _clicks(self, kind: str) -> list[Row]:
        rows = self._counted(kind, self._most_rows)
        return [{"label": row.pop("text"), "block": self._names(row.pop("place"))[0], **row} for row in rows]

    def _paths(self, kind: str) -> list[Row]:
        name = (lambda block: self._names(block)[0]) if kind == "step" else str
        rows = self._counted(kind, _MOST_PATHS)
        return [{"from": name(row.pop("place")), "to": name(row.pop("text")), **row} for row in rows]

    def _query(self, kind: str, columns: str, order: str, limit: int) -> list[Any]:
        query = f"""
            WITH chosen AS (SELECT number FROM items WHERE (site, page_group, kind) = (:site, :key, :kind))
            SELECT place, text, summed.* FROM (
                SELECT item, count(*) AS visitors, {columns} FROM ({_by_visitor(self.only)}) GROUP BY item
            ) summed JOIN items ON number = item ORDER BY {order}, place, text LIMIT {limit:d}"""
        return self._views.execute(query, {**_values(self.only), **self.pages._asdict(), "kind": kind}).fetchall()

    def _first_filled(self, field: Row) -> tuple[int, int]:
        """Puts fields in the order in which they were met, however the views were built."""
        query = """
            SELECT time, number FROM entries WHERE (action, form, label) = ('fill', :place, :text)
                AND visit = (SELECT visit FROM tallies WHERE item = :item ORDER BY time LIMIT 1) ORDER BY time"""
        return self._views.execute(query, field).fetchone() or (0, 0)

    def _counted(self, kind: str, limit: int = -1) -> list[Row]:
        rows = self._query(kind, "sum(times) AS times", "visitors DESC, times DESC", limit)
        return [dict(zip(("place", "text", "item", "visitors", "times"), row, strict=True)) for row in rows]

    def _attention(self, kind: str) -> list[tuple[str, Row]]:
        """The time in view is each visitor's total, and the interest is each visitor's highest."""
        columns = """
            group_concat(iif(seen, in_view, NULL)), sum(seen > 0) AS seeing, sum(actions > 0), sum(clicks),
            sum(attention) AS attention, sum(low AND NOT medium), sum(medium AND NOT high), sum(high > 0)"""
        found = []
        for key, _, item, loaded, times, seen, acted, clicks, attention, *interest in self._query(
            kind, columns, "seeing DESC, attention DESC, visitors DESC", self._most_rows
        ):
            seconds = median(map(int, times.split(","))) / 1000 if times else 0
            figures = {"loaded": loaded, "seen": seen, "acted": acted, "median_seconds_in_view": seconds}
            levels = dict(zip(("low", "medium", "high"), interest, strict=True))
            rest = {"interest": levels, "seconds_of_attention": attention / 1000, "clicks": clicks, "item": item}
            found.append((key, figures | rest))
        return found

    def _read_names(self, block_id: str) -> tuple[str, Block | None]:
        """A block that is named by its text has another name on each page, so a few are given."""
        query = """
            SELECT page FROM items JOIN tallies ON item = number
            WHERE (site, page_group, kind, place, text) = (?, ?, 'block', ?, '') ORDER BY time DESC LIMIT ?"""
        pages = self._views.execute(query, [self.pages.site, self.pages.key, block_id, _NAMING_VISITS]).fetchall()
        blocks = [block for (page,) in pages if (block := self._blocks_of(page).get(block_id))]
        names = list(dict.fromkeys(block.name for block in blocks))
        return " / ".join(names[:2]) + " / …" * (len(names) > 2), blocks[0] if blocks else None


def _by_visitor(only: Selection) -> str:
    """A row for each visitor and each of the `chosen` items. Over all time these are kept ready."""
    visitors = "+visitor IN (SELECT id FROM visitors WHERE group_name = :group)" if only.group else "1"
    where = f"item IN chosen AND {visitors} AND coalesce(visitor = :visitor, 1)"
    if only.since is None and only.until is None:
        return f"SELECT * FROM tally_totals WHERE {where}"
    return f"""
        SELECT item, sum(times) AS times, sum(in_view >= {SEEN}) AS seen, sum(in_view) AS in_view,
            sum(attention) AS attention, sum(interest > 0) AS low, sum(interest > 1) AS medium,
            sum(interest > 2) AS high, sum(actions) AS actions, sum(clicks) AS clicks
        FROM tallies WHERE {where} AND time >= :since AND time < :until GROUP BY item, visitor"""


def _values(only: Selection) -> Row:
    return {**only._asdict(), "since": only.since or 0, "until": END_OF_TIME if only.until is None else only.until}


def _group_name(views: Database, key: str, item: int) -> str:
    kind, _, name = key.partition(":")
    if kind == "template":
        return name
    latest = "SELECT title FROM tallies JOIN visit_summaries USING (visit) WHERE item = ? ORDER BY time DESC LIMIT 1"
    return f'Pages like "{scalar(views, latest, item)}"' if name else "Pages without a snapshot"


def entries_behind(views: Database, item: int, figure: str, only: Selection) -> tuple[str, list[object]]:
    """The log's condition for one figure of one row."""
    kind, place, text = views.execute("SELECT kind, place, text FROM items WHERE number = ?", [item]).fetchone() or (
        "visit",
        "",
        "",
    )
    opening, inside = "action IN ('arrive', 'navigate')", "instr(within, ?)" if kind == "block" else "record = ?"
    levels = {
        level: (f"interest = {rank}", f"{'block_id' if kind == 'block' else 'record'} = ?")
        for rank, level in enumerate(INTEREST_LEVELS)
        if level
    }
    tally, entries = {
        "seen": (f"in_view >= {SEEN}", opening),
        "acted": ("actions", f"action != 'interest' AND {inside}"),
        "clicks": ("clicks", f"action = 'click' AND {inside}"),
        **levels,
    }.get(figure, ("1", _ENTRIES_OF.get(kind, opening)))
    values = [place, text][: entries.count("?")]
    chosen = _values(only)
    visits = f"""
        SELECT visit FROM tallies WHERE item = ? AND {tally} AND time >= ? AND time < ?
            AND (? ISNULL OR visitor IN (SELECT id FROM visitors WHERE group_name = ?))"""
    periods = [item, chosen["since"], chosen["until"], only.group, only.group]
    return f"entries.visit IN ({visits}) AND {entries}", [*periods, *values]
