"""The daemon's routes."""

from aiohttp import web

from pagetrail.control import DaemonState, DashboardEntrance
from pagetrail.server import page_api, pairing_api, recording_api, sparql_api
from pagetrail.server.dashboard import add_dashboard
from pagetrail.server.guards import refuse_foreigners, require_control
from pagetrail.server.replies import Refused, explain_errors, reply
from pagetrail.server.state import DAEMON, Daemon, daemon_of
from pagetrail.version import __version__


def make_app(daemon: Daemon) -> web.Application:
    app = web.Application(middlewares=[explain_errors, refuse_foreigners])
    app[DAEMON] = daemon
    app.add_routes([web.get("/health", _health), web.get("/control", _state), web.post("/control", _refresh)])
    app.add_routes([web.post("/control/dashboard", _entrance), web.post("/control/erased", _stop_queries)])
    app.add_routes([web.post("/control/build", _build)])
    for api in (pairing_api, recording_api, page_api, sparql_api):
        app.add_routes(api.routes)
    add_dashboard(app)
    app.router.add_route("*", "/{rest:.*}", _unknown)
    app.on_shutdown.append(_end_waits)
    return app


async def _health(request: web.Request) -> web.Response:
    return reply({"ok": True})


async def _state(request: web.Request) -> web.Response:
    require_control(request)
    daemon = daemon_of(request)
    versions = daemon.extension_versions.items()
    outdated = [visitor for visitor, version in versions if not f"{version}.".startswith(f"{__version__}.")]
    return reply(DaemonState(daemon.mismatch, daemon.builder.trouble, outdated))


async def _build(request: web.Request) -> web.Response:
    require_control(request)
    daemon_of(request).builder.wake()
    return await _state(request)


async def _refresh(request: web.Request) -> web.Response:
    require_control(request)
    daemon_of(request).refresh()
    return await _state(request)


async def _entrance(request: web.Request) -> web.Response:
    require_control(request)
    return reply(DashboardEntrance(daemon_of(request).new_entrance()))


async def _stop_queries(request: web.Request) -> web.Response:
    require_control(request)
    await daemon_of(request).engine.stop()
    return await _refresh(request)


async def _unknown(request: web.Request) -> web.Response:
    raise Refused(401, "this is Pagetrail's daemon; run `pagetrail open` to see the dashboard")


async def _end_waits(app: web.Application) -> None:
    app[DAEMON].changed.set()
    await app[DAEMON].engine.stop()
