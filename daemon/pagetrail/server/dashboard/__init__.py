"""The dashboard: screens rendered on the server, which load nothing from the network."""

from pathlib import Path

from aiohttp import web

from pagetrail.home import extension_source
from pagetrail.server.dashboard import activity, erase, records, report, settings, sparql, templates
from pagetrail.server.dashboard.session import add_safety_headers, enter, require_session
from pagetrail.server.state import DAEMON


def add_dashboard(app: web.Application) -> None:
    dashboard = web.Application(middlewares=[require_session])
    for section in (activity, records, report, templates, sparql, settings, erase):
        dashboard.add_routes(section.routes)
    dashboard.router.add_static("/static", Path(__file__).with_name("static"))
    dashboard.router.add_static("/icons", extension_source() / "icons")
    app.add_routes([web.get("/enter/{ticket}", enter, allow_head=False)])
    app.add_subapp(app[DAEMON].dashboard_path, dashboard)
    app.on_response_prepare.append(add_safety_headers)
