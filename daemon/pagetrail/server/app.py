"""The daemon's routes."""

from aiohttp import web

from pagetrail.server import control_api, page_api, pairing_api, recording_api, sparql_api
from pagetrail.server.dashboard import add_dashboard
from pagetrail.server.guards import needs, refuse_foreigners, require_declared
from pagetrail.server.replies import explain_errors, reply
from pagetrail.server.state import DAEMON, Daemon


def make_app(daemon: Daemon) -> web.Application:
    app = web.Application(middlewares=[explain_errors, refuse_foreigners, require_declared])
    app[DAEMON] = daemon
    app.router.add_get("/health", _health)
    for api in (control_api, pairing_api, recording_api, page_api, sparql_api):
        app.add_routes(api.routes)
    add_dashboard(app)
    app.on_shutdown.append(_end_waits)
    return app


@needs("nothing")
async def _health(request: web.Request) -> web.Response:
    return reply({"ok": True})


async def _end_waits(app: web.Application) -> None:
    app[DAEMON].changed.set()
    await app[DAEMON].engine.stop()
