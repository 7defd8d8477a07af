"""Sites, visitors and disk use."""

from aiohttp import web

from pagetrail.api.settings import current_settings, update_settings
from pagetrail.api.sites import choose_everywhere, choose_for_site, site_choices
from pagetrail.api.status import disk_use
from pagetrail.api.visitors import disconnect_visitor, group_visitors, list_visitors, rename_visitor
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen
from pagetrail.sites import SiteState

routes = web.RouteTableDef()
_STATES: dict[str | None, SiteState] = {"allow": "allow", "off": "off", "block": "block"}


@routes.get("/settings")
@screen("settings")
def overview(asked: Asked) -> Context:
    sites, use = site_choices(asked.workspace), disk_use(asked.workspace)
    return {
        "settings": current_settings(asked.workspace),
        "choices": {"allow": sites.allowed, "off": sites.off, "block": sites.blocked},
        "visitors": list_visitors(asked.workspace),
        "usage": use.sites,
        "sizes": use.sizes,
    }


@routes.post("/settings/site")
@screen("settings")
def change_site(asked: Asked) -> str:
    choose_for_site(asked.workspace, asked.text("site") or "", _STATES.get(asked.text("state"), "automatic"))
    return "settings"


@routes.post("/settings/recording")
@screen("settings")
def change_recording(asked: Asked) -> str:
    update_settings(asked.workspace, search_words=bool(asked.text("search_words")))
    choose_everywhere(asked.workspace, bool(asked.text("everywhere")))
    return "settings"


@routes.post("/settings/visitor")
@screen("settings")
def change_visitor(asked: Asked) -> str:
    visitor = asked.text("visitor") or ""
    if asked.text("disconnect"):
        disconnect_visitor(asked.workspace, visitor)
    else:
        _, name = rename_visitor(asked.workspace, visitor, asked.text("name") or "")
        group_visitors(asked.workspace, [name], asked.text("group") or "")
    return "settings#visitors"
