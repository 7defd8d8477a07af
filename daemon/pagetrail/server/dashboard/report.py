"""How each group of pages was used."""

from collections.abc import Iterator

from aiohttp import web
from markupsafe import Markup
from msgspec import to_builtins

from pagetrail.api.activity import visited_sites
from pagetrail.api.reports import (
    MOST_ROWS,
    REPORT_TABLES,
    Cohort,
    CohortReport,
    GroupReports,
    list_page_groups,
    report_csv,
    report_on_group,
    visitor_groups,
)
from pagetrail.blocks.drawing import draw_svg
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, download, screen
lazy from pagetrail.api.renaming import rename_block

routes = web.RouteTableDef()
_MOST_DRAWN = 1000
_DRAWING_WIDTH = 540


@routes.get("/report")
@screen("reports")
def overview(asked: Asked) -> Context:
    return {"groups": list_page_groups(asked.workspace, asked.site()), "sites": visited_sites(asked.workspace)}


@routes.get(r"/report/{item:\d+}")
@screen("report")
def one_group(asked: Asked) -> Context:
    pages, sides = _reports(asked, MOST_ROWS)
    shown = [{**to_builtins(side.report), "drawing": _heat_map(side), "only": side.cohort} for side in sides]
    return {"pages": pages, "sides": shown, "groups": visitor_groups(asked.workspace)}


@routes.get(rf"/report/{{item:\d+}}/{{table:{'|'.join(REPORT_TABLES)}}}.csv")
@download
def table(asked: Asked) -> tuple[str, Iterator[bytes]]:
    name = asked.values["table"]
    return f"{name}.csv", report_csv([side.report for side in _reports(asked, -1).sides], name)


@routes.post(r"/report/{item:\d+}")
@screen("report")
def rename(asked: Asked) -> str:
    rename_block(asked.workspace, asked.text("site") or "", asked.text("block") or "", asked.text("name") or "")
    return f"report/{asked.number('item')}"


def _reports(asked: Asked, most_rows: int) -> GroupReports:
    first = Cohort(asked.midnight("since"), asked.midnight("until", end=True), asked.text("group"))
    cohorts = first.compared_with(asked.midnight("since2"), asked.midnight("until2", end=True), asked.text("group2"))
    return report_on_group(asked.workspace, asked.number("item") or 0, cohorts, most_rows)


def _heat_map(side: CohortReport) -> Markup | None:
    blocks = side.layout[:_MOST_DRAWN]
    outer = {block.parent for block in blocks}
    attention = {row.id: row.seconds_of_attention for row in side.report.blocks if row.id not in outer}
    most = max(attention.values(), default=0) or 1
    shade = {block: seconds / most for block, seconds in attention.items()}
    return Markup(draw_svg(blocks, shade, "The blocks, shaded by attention", _DRAWING_WIDTH)) if blocks else None
