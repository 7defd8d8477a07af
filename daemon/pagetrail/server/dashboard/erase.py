"""Erasing from the Settings screen."""

from aiohttp import web

from pagetrail.api.erasing import choose_scope, erase, preview_erasure
from pagetrail.api.notices import Notices
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen

routes = web.RouteTableDef()


@routes.post("/erase")
@screen("erase")
def erase_screen(asked: Asked) -> Context:
    """Shows what would go and, once that is confirmed, erases it."""
    workspace = Workspace(asked.home, Notices())
    site, visitor = asked.site(), asked.text("visitor")
    since, until = asked.midnight("since"), asked.midnight("until", end=True)
    if not (site or visitor or since or until or asked.text("everything")):
        raise PagetrailError("choose a site, a visitor or days to erase, or else everything")
    if since is not None and until is not None and since >= until:
        raise PagetrailError("the first day is after the last; give the earlier one as From")
    scope = choose_scope(workspace, site, visitor, since, until)
    preview = preview_erasure(workspace, scope)
    if not asked.text("confirmed") or asked.text("shown") not in (None, preview.agreement):
        return {"loss": preview.summary, "details": preview.details, "shown": preview.agreement, "done": False}
    result = erase(workspace, scope, in_own_process=True)
    if result.problem:
        raise PagetrailError(f"the visits are erased, but {result.problem}")
    return {"loss": result.summary, "details": result.details, "done": True}
