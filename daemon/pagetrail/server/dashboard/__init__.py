"""The dashboard: screens rendered on the server, which load nothing from the network."""

from pathlib import Path

from aiohttp import web

from pagetrail.home import extension_source
from pagetrail.server.dashboard import activity, erase, records, report, settings, sparql, template_editor, templates
from pagetrail.server.dashboard.headers import add_safety_headers
from pagetrail.server.guards import ALL_ROUTES_NEED, needs
from pagetrail.server.state import DAEMON, daemon_of


def add_dashboard(app: web.Application) -> None:
    dashboard = web.Application()
    dashboard[ALL_ROUTES_NEED] = "session"
    for section in (activity, records, report, templates, template_editor, sparql, settings, erase):
        dashboard.add_routes(section.routes)
    dashboard.router.add_static("/static", Path(__file__).with_name("static"))
    dashboard.router.add_static("/icons", extension_source() / "icons")
    app.add_routes([web.get("/enter/{ticket}", _enter, allow_head=False)])
    app.add_subapp(app[DAEMON].dashboard_path, dashboard)
    app.on_response_prepare.append(add_safety_headers)


@needs("nothing")
async def _enter(request: web.Request) -> web.Response:
    """The ticket in the address is the credential."""
    return daemon_of(request).sessions.begin(request.match_info["ticket"])
