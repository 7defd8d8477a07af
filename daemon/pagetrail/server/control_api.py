"""What commands ask of the running daemon. control.py is the other end."""

from aiohttp import web

from pagetrail.control import DashboardEntrance
from pagetrail.server.guards import needs
from pagetrail.server.replies import reply
from pagetrail.server.sessions import COMMAND_LINE
from pagetrail.server.state import daemon_of

routes = web.RouteTableDef()


@routes.get("/control")
@needs("control token")
async def state(request: web.Request) -> web.Response:
    return reply(daemon_of(request).state())


@routes.post("/control")
@needs("control token")
async def refresh(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    daemon.refresh()
    return reply(daemon.state())


@routes.post("/control/build")
@needs("control token")
async def wake_builder(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    daemon.builder.wake()
    return reply(daemon.state())


@routes.post("/control/erased")
@needs("control token")
async def stop_queries(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    await daemon.engine.stop()
    daemon.refresh()
    return reply(daemon.state())


@routes.post("/control/dashboard")
@needs("control token")
async def entrance(request: web.Request) -> web.Response:
    return reply(DashboardEntrance(daemon_of(request).new_entrance(COMMAND_LINE)))
