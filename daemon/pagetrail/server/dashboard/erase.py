"""Erasing from the Settings page."""

from contextlib import closing

from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, page
from pagetrail.store.database import open_facts
from pagetrail.store.erasures import END_OF_TIME, Scope
from pagetrail.store.forgetting import find_loss

routes = web.RouteTableDef()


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
