"""Sites, visitors, disk use and erasing."""

from contextlib import closing

from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, page
from pagetrail.sites import parse_site
from pagetrail.store.database import open_facts
from pagetrail.store.erasures import END_OF_TIME, Scope
from pagetrail.store.forgetting import find_loss
from pagetrail.store.settings import SiteState, change_settings, read_settings, set_site, sites_in
from pagetrail.store.usage import folder_sizes, usage_by_site
from pagetrail.store.visitors import disconnect_visitor, find_visitor, list_visitors, rename_visitor, set_group

routes = web.RouteTableDef()
_STATES: dict[str | None, SiteState] = {"allow": "allow", "block": "block"}


@routes.get("/settings")
@page("settings")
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
@page("settings")
def choose_for_site(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        set_site(facts, parse_site(asked.text("site") or ""), _STATES.get(asked.text("state"), "off"))
    return "settings"


@routes.post("/settings/recording")
@page("settings")
def change_recording(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        change_settings(facts, **{name: bool(asked.text(name)) for name in ("everywhere", "search_words")})
    return "settings"


@routes.post("/settings/visitor")
@page("settings")
def change_visitor(asked: Asked) -> str:
    with closing(open_facts(asked.home)) as facts:
        visitor = find_visitor(facts, asked.text("visitor") or "").id
        if asked.text("disconnect"):
            disconnect_visitor(facts, visitor)
        else:
            rename_visitor(facts, visitor, asked.text("name") or "")
            set_group(facts, visitor, asked.text("group") or "")
    return "settings#visitors"


@routes.post("/erase")
@page("erase")
def erase(asked: Asked) -> Context:
    """Shows what would go and, once that is confirmed, erases it."""
    from pagetrail.views.forgetting import forget

    since, until = asked.midnight("since") or 0, asked.midnight("until", end=True) or END_OF_TIME
    scope = Scope(asked.site(), asked.text("visitor"), since, until)
    if scope == Scope() and not asked.text("everything"):
        raise PagetrailError("choose a site, a visitor or days to erase, or else everything")
    if asked.text("confirmed"):
        return {"loss": forget(asked.home, scope), "done": True}
    with closing(open_facts(asked.home)) as facts:
        return {"loss": find_loss(facts, scope), "done": False}
