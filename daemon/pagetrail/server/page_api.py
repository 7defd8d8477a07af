"""What the popup, the overlay and the picker ask about the page that a browser is showing."""

from aiohttp import web

from pagetrail.api.repairs import apply_repair, undo_repair
from pagetrail.api.summary import summarise_snapshot
from pagetrail.protocol.tools import Entrance, Pointing, Renaming
from pagetrail.server.guards import caller_of, needs, visitor_of
from pagetrail.server.replies import read_message, reply
from pagetrail.server.state import daemon_of
lazy from pagetrail.api.pointing import answer_pointing
lazy from pagetrail.api.renaming import rename_shown_block

routes = web.RouteTableDef()


@routes.get("/api/snapshots/{id}")
@needs("record")
async def summarise(request: web.Request) -> web.Response:
    daemon, snapshot = daemon_of(request), request.match_info["id"]
    with_templates = caller_of(request).may("templates")
    summary = await daemon.in_thread(summarise_snapshot, visitor_of(request), snapshot, with_templates=with_templates)
    return reply(summary)


@routes.post("/api/pointing")
@needs("templates")
async def point(request: web.Request) -> web.Response:
    pointing = await read_message(request, Pointing)
    return reply(await daemon_of(request).in_thread(answer_pointing, visitor_of(request), pointing))


@routes.post("/api/block-names")
@needs("templates")
async def rename(request: web.Request) -> web.Response:
    renaming = await read_message(request, Renaming)
    await daemon_of(request).in_thread(rename_shown_block, visitor_of(request), renaming)
    return reply({})


@routes.post("/api/repairs/{key}")
@needs("templates")
async def repair(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    await daemon.in_thread(apply_repair, request.match_info["key"])
    daemon.refresh()
    return reply({})


@routes.post("/api/undo/{number:[0-9]{1,17}}")
@needs("templates")
async def undo(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    await daemon.in_thread(undo_repair, int(request.match_info["number"]))
    daemon.refresh()
    return reply({})


@routes.post("/api/dashboard")
@needs("dashboard")
async def enter_dashboard(request: web.Request) -> web.Response:
    return reply(Entrance(daemon_of(request).new_entrance(caller_of(request).key_id)))
