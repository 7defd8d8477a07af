"""The log, one visit, and search."""

from aiohttp import web
from markupsafe import Markup

from pagetrail.activity.entry import ACTIONS
from pagetrail.activity.tallies import INTEREST_LEVELS
from pagetrail.api.activity import LogFilter, recent_activity, visited_sites
from pagetrail.api.reports import Cohort, ReportFigure
from pagetrail.api.searching import find_words
from pagetrail.api.visitors import list_visitors
from pagetrail.api.visits import Picture, visit_details
from pagetrail.blocks.drawing import draw_svg
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen

routes = web.RouteTableDef()
_ENTRIES = 150
_HITS = 50
_MOST_SHOWN = 1000
_DRAWING_WIDTH = 680
# A block that holds others is paler, so that they stand out on it.
_DEPTH_OF_OUTER_BLOCK = 1 / 3


@routes.get("/")
@screen("activity")
def activity(asked: Asked) -> Context:
    only = _log_filter(asked)._replace(action=asked.text("action"))
    if item := asked.number("item"):
        cohort = Cohort(asked.number("from"), asked.number("to"), asked.text("group"))
        only = only._replace(behind=ReportFigure(item, asked.text("figure") or "", cohort))
    recent = recent_activity(asked.workspace, only._replace(until=asked.number("before") or only.until), _ENTRIES)
    return {"visits": recent.visits, "older": recent.older, "actions": ACTIONS, **_filter_choices(asked)}


@routes.get("/visits/{visit}")
@screen("visit")
def visit(asked: Asked) -> Context:
    details = visit_details(asked.workspace, asked.number("visit") or 0, _MOST_SHOWN)
    return {
        **details.summary._asdict(),
        "drawings": [_drawing(picture) for picture in details.pictures if picture],
        "blocks": [(block, *attention) for block, attention in details.blocks],
        "levels": INTEREST_LEVELS,
        "lines": details.lines,
        "records": details.records[:_ENTRIES],
    }


@routes.get("/search")
@screen("search")
def find(asked: Asked) -> Context:
    only, start = _log_filter(asked), asked.number("start") or 0
    if not (words := asked.text("words")):
        selections = recent_activity(asked.workspace, only._replace(action="select"), _HITS)
        return {"visits": selections.visits, **_filter_choices(asked)}
    answer = find_words(asked.workspace, words, only, _HITS, start)
    more = start + _HITS if answer.has_more else None
    return {"hits": answer.hits, "more": more, "remark": answer.remark, **_filter_choices(asked)}


def _drawing(picture: Picture) -> Markup:
    blocks = [block for block, _ in picture]
    outer, highest = {block.parent for block in blocks}, len(INTEREST_LEVELS) - 1
    interest = {block.id: attention.interest / highest if attention else 0 for block, attention in picture}
    shade = {block: depth * _DEPTH_OF_OUTER_BLOCK if block in outer else depth for block, depth in interest.items()}
    return Markup(draw_svg(blocks, shade, "The page's blocks, shaded by interest", _DRAWING_WIDTH))


def _log_filter(asked: Asked) -> LogFilter:
    return LogFilter(asked.midnight("day"), asked.midnight("day", end=True), asked.site(), asked.text("visitor"))


def _filter_choices(asked: Asked) -> Context:
    return {"sites": visited_sites(asked.workspace), "visitors": list_visitors(asked.workspace)}
