"""Sites, visitors and disk use."""

from contextlib import closing

from aiohttp import web

from pagetrail.api.visitors import disconnect_visitor
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import change_settings, read_settings, set_site, sites_in
from pagetrail.facts.visitors import find_visitor, list_visitors, rename_visitor, set_group
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen
from pagetrail.sites import SiteState, parse_site
from pagetrail.views.usage import folder_sizes, usage_by_site

routes = web.RouteTableDef()
_STATES: dict[str | None, SiteState] = {"allow": "allow", "off": "off", "block": "block"}


@routes.get("/settings")
@screen("settings")
def overview(asked: Asked) -> Context:
    views = asked.views
    return {
        "settings": read_settings(views),
        "choices": {state: sites_in(views, state) for state in _STATES.values()},
        "visitors": list_visitors(views),
        "usage": usage_by_site(views),
        "sizes": folder_sizes(views, asked.home),
    }


@routes.post("/settings/site")
@screen("settings")
def choose_for_site(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        set_site(facts, parse_site(asked.text("site") or ""), _STATES.get(asked.text("state"), "automatic"))
    return "settings"


@routes.post("/settings/recording")
@screen("settings")
def change_recording(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        change_settings(facts, **{name: bool(asked.text(name)) for name in ("everywhere", "search_words")})
    return "settings"


@routes.post("/settings/visitor")
@screen("settings")
def change_visitor(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        visitor = find_visitor(facts, asked.text("visitor") or "").id
        if asked.text("disconnect"):
            disconnect_visitor(asked.workspace, visitor)
        else:
            rename_visitor(facts, visitor, asked.text("name") or "")
            set_group(facts, visitor, asked.text("group") or "")
    return "settings#visitors"
