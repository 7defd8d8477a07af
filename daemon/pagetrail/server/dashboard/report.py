"""How each group of pages was used."""

from collections.abc import Iterator

from aiohttp import web
from markupsafe import Markup

from pagetrail.blocks.drawing import draw_svg
from pagetrail.errors import PagetrailError
from pagetrail.exchange.tables import REPORT_TABLES, report_csv
from pagetrail.facts.sites import stored_sites
from pagetrail.facts.visitors import list_groups
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, download, screen
from pagetrail.views.report.reader import MOST_ROWS, Report, Selection, find_page_group, page_groups

routes = web.RouteTableDef()
_MOST_DRAWN = 1000


@routes.get("/report")
@screen("reports")
def overview(asked: Asked) -> Context:
    return {"groups": page_groups(asked.views, asked.site(), limit=MOST_ROWS), "sites": stored_sites(asked.views)}


@routes.get(r"/report/{item:\d+}")
@screen("report")
def one_group(asked: Asked) -> Context:
    sides = []
    for report in _reports(asked, MOST_ROWS):
        figures, blocks = report.as_json(), report.layout()[:_MOST_DRAWN]
        outer = {block.parent for block in blocks}
        attention = {row["id"]: row["seconds_of_attention"] for row in figures["blocks"] if row["id"] not in outer}
        most = max(attention.values(), default=0) or 1
        shade = {block: seconds / most for block, seconds in attention.items()}
        drawing = Markup(draw_svg(blocks, shade, "The blocks, shaded by attention", 540)) if blocks else None
        sides.append({**figures, "drawing": drawing, "only": report.only})
    return {"pages": report.pages, "sides": sides, "groups": list_groups(asked.views)}


@routes.get(rf"/report/{{item:\d+}}/{{table:{'|'.join(REPORT_TABLES)}}}.csv")
@download
def table(asked: Asked) -> tuple[str, Iterator[bytes]]:
    name = asked.values["table"]
    return f"{name}.csv", report_csv([report.as_json() for report in _reports(asked, -1)], name)


def _reports(asked: Asked, most_rows: int) -> list[Report]:
    if (pages := find_page_group(asked.views, asked.number("item") or 0)) is None:
        raise PagetrailError("no visit to these pages is stored")
    first = Selection(asked.midnight("since"), asked.midnight("until", end=True), asked.text("group"))
    second = first.varied(asked.midnight("since2"), asked.midnight("until2", end=True), asked.text("group2"))
    return [Report(asked.views, pages, only, most_rows) for only in (first, second) if only is not None]
