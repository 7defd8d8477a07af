"""The log, one visit, and search."""

from collections.abc import Iterable
from itertools import islice

from aiohttp import web
from markupsafe import Markup

from pagetrail.activity.entry import ACTIONS, LogLine
from pagetrail.activity.tallies import INTEREST_LEVELS
from pagetrail.blocks.drawing import draw_svg
from pagetrail.errors import PagetrailError
from pagetrail.facts.sites import stored_sites
from pagetrail.facts.visitors import list_visitors
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.log.reader import LogFilter, read_log
from pagetrail.views.pages.readings import load_reading
from pagetrail.views.report.reader import Selection, entries_behind
from pagetrail.views.search.reader import search, unsearched_remark

routes = web.RouteTableDef()
_ENTRIES = 150
_HITS = 50
_MOST_SHOWN = 1000


@routes.get("/")
@screen("activity")
def activity(asked: Asked) -> Context:
    views, only = asked.views, _log_filter(asked)._replace(action=asked.text("action"))
    if item := asked.number("item"):
        selection = Selection(asked.number("from"), asked.number("to"), asked.text("group"))
        only = only._replace(behind=entries_behind(views, item, asked.text("figure") or "", selection))
    lines = list(
        read_log(views, only._replace(until=asked.number("before") or only.until), newest_first=True, limit=_ENTRIES)
    )
    older = None
    if len(lines) == _ENTRIES and lines[0].entry.time > (oldest := lines[-1].entry.time):
        # Entries of one moment stay on one page.
        lines, older = [line for line in lines if line.entry.time > oldest], oldest + 1
    return {"visits": _by_visit(views, lines), "older": older, "actions": ACTIONS, **_filter_choices(views)}


@routes.get("/visits/{visit}")
@screen("visit")
def visit(asked: Asked) -> Context:
    views, number = asked.views, asked.number("visit")
    query = """
        SELECT title, url, time, present, name FROM visit_summaries JOIN visits ON number = visit
        JOIN visitors ON visitors.id = visitor WHERE visit = ?"""
    if (summary := views.execute(query, [number]).fetchone()) is None:
        raise PagetrailError("this visit is not stored")
    query = "SELECT kind, place, in_view, interest FROM tallies JOIN items ON number = item WHERE visit = ? AND in_view"
    totals = {(kind, place): rest for kind, place, *rest in views.execute(query, [number])}
    reading = load_reading(
        views, scalar(views, "SELECT page FROM snapshots WHERE visit = ? ORDER BY time DESC", number)
    )
    blocks = reading.segmentation.blocks[:_MOST_SHOWN] if reading else []
    inner = {block.parent for block in blocks}
    shade = {block.id: totals.get(("block", block.id), (0, 0))[1] / (9 if block.id in inner else 3) for block in blocks}
    return {
        **dict(zip(("title", "url", "time", "present", "visitor"), summary, strict=True)),
        "drawing": Markup(draw_svg(blocks, shade, "The page's blocks, shaded by interest", 680)) if blocks else None,
        "blocks": [(block, *totals[key]) for block in blocks if (key := ("block", block.id)) in totals],
        "levels": INTEREST_LEVELS,
        "lines": list(read_log(views, LogFilter(visit=number), limit=_MOST_SHOWN)),
        "records": reading.findings.extraction.records[:_ENTRIES] if reading else [],
        "totals": totals,
    }


@routes.get("/search")
@screen("search")
def find(asked: Asked) -> Context:
    views, only, words = asked.views, _log_filter(asked), asked.text("words")
    selections = [] if words else list(read_log(views, only._replace(action="select"), newest_first=True, limit=_HITS))
    start = asked.number("start") or 0
    hits = list(islice(search(views, words or "", only), start, start + _HITS + 1))
    more = start + _HITS if hits[_HITS:] else None
    found = {"hits": hits[:_HITS], "more": more, "remark": words and unsearched_remark(views)}
    return {**found, "visits": _by_visit(views, selections), **_filter_choices(views)}


def _log_filter(asked: Asked) -> LogFilter:
    return LogFilter(asked.midnight("day"), asked.midnight("day", end=True), asked.site(), asked.text("visitor"))


def _filter_choices(views: Database) -> Context:
    return {"sites": stored_sites(views), "visitors": list_visitors(views)}


def _by_visit(views: Database, newest_first: Iterable[LogLine]) -> list[tuple[str, list[LogLine]]]:
    """The latest visit first, each with its title and its entries in order."""
    visits: dict[int, list[LogLine]] = {}
    for line in newest_first:
        visits.setdefault(line.visit, []).insert(0, line)
    title = "SELECT title FROM visit_summaries WHERE visit = ?"
    return [(scalar(views, title, visit), lines) for visit, lines in visits.items()]
