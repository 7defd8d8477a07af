"""What the popup, the overlay and the picker ask about the page that a browser is showing."""

from collections import Counter

from aiohttp import web

from pagetrail.facts.pages import load_page
from pagetrail.facts.similar_pages import similar_pages
from pagetrail.home import Home
from pagetrail.protocol.messages import Entrance, Mark, PageSummary, Pointing, Preview, Repair
from pagetrail.server.guards import visitor_of
from pagetrail.server.replies import Refused, read_message, reply
from pagetrail.server.state import daemon_of
from pagetrail.sites import host_of, site_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.outcomes.drifts import apply_proposal, current_proposals
from pagetrail.views.outcomes.reader import template_states
from pagetrail.views.pages.readings import load_reading

routes = web.RouteTableDef()
_MOST_MARKS = 3000


@routes.get("/api/snapshots/{id}")
async def summarise(request: web.Request) -> web.Response:
    return reply(await daemon_of(request).read(_summary, visitor_of(request), request.match_info["id"]))


@routes.post("/api/pointing")
async def point(request: web.Request) -> web.Response:
    daemon, visitor = daemon_of(request), visitor_of(request)
    return reply(await daemon.read(_point, daemon.home, visitor, await read_message(request, Pointing)))


@routes.post("/api/repairs/{key}")
async def repair(request: web.Request) -> web.Response:
    daemon, _ = daemon_of(request), visitor_of(request)
    await daemon.read(apply_proposal, daemon.home, request.match_info["key"])
    return reply({})


@routes.post("/api/dashboard")
async def enter_dashboard(request: web.Request) -> web.Response:
    visitor_of(request)
    return reply(Entrance(daemon_of(request).new_entrance()))


def _own_page(views: Database, visitor: str, snapshot: str) -> int:
    query = "SELECT page FROM snapshots JOIN visits ON visits.number = visit WHERE snapshots.id = ? AND visitor = ?"
    if (page := scalar(views, query, snapshot, visitor)) is None:
        raise Refused(404, "the daemon has not received this page yet")
    return int(page)


def _summary(views: Database, visitor: str, snapshot: str) -> PageSummary:
    if (reading := load_reading(views, page := _own_page(views, visitor, snapshot))) is None:
        raise Refused(404, "the daemon has not read this page yet")
    extraction = reading.findings.extraction
    marks = [Mark(block.name, block.level, block.elements) for block in reading.segmentation.blocks][:_MOST_MARKS]
    fields = (item for record in extraction.records if record.source == "template" for item in record.fields.items())
    marks += [Mark(name, 0, field.elements) for name, field in fields][:_MOST_MARKS]
    host = host_of(site_of(scalar(views, "SELECT url FROM pages WHERE number = ?", page)))
    broken = (state for state in template_states(views) if state.broken and state.host in (host, None))
    problems = [f"{state.file}:{each['line']}: {each['message']}" for state in broken for each in state.problems[:2]]
    drifted = {(drift.file, drift.line) for drift in extraction.drifts}
    problems += [str(problem) for problem in extraction.problems if (problem.file, problem.line) not in drifted]
    keys = {drift.key for drift in extraction.drifts}
    proposals = [each for each in current_proposals(views) if each.drift["key"] in keys] if keys else []
    return PageSummary(
        marks,
        [outcome.in_words() for outcome in extraction.outcomes if outcome.matched]
        or [outcome.in_words() for outcome in extraction.outcomes[:3]],
        Counter(record.concept for record in extraction.records),
        problems[:10],
        [Repair(each.drift["key"], each.summary, each.diff) for each in proposals],
    )


def _point(views: Database, home: Home, visitor: str, pointing: Pointing) -> Preview:
    from pagetrail.api.pointing import answer_pointing

    page = load_page(views, _own_page(views, visitor, pointing.snapshot))
    return answer_pointing(pointing, page, similar_pages(views, page), home.templates)
