"""Erasing from the Settings page."""

import hashlib
from contextlib import closing

from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.erasing.erasures import END_OF_TIME, ErasureScope
from pagetrail.facts.erasing.visits import find_loss
from pagetrail.facts.erasing.wording import loss_details, loss_in_words, unwritable_in_words
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, page
from pagetrail.storage.space import with_room

routes = web.RouteTableDef()


@routes.post("/erase")
@page("erase")
def erase(asked: Asked) -> Context:
    """Shows what would go and, once that is confirmed, erases it."""
    from pagetrail.views.erasing.steps import forget

    since, until = asked.midnight("since") or 0, asked.midnight("until", end=True) or END_OF_TIME
    scope = ErasureScope(asked.site(), asked.text("visitor"), since, until)
    if scope == ErasureScope() and not asked.text("everything"):
        raise PagetrailError("choose a site, a visitor or days to erase, or else everything")
    if since >= until:
        raise PagetrailError("the first day is after the last; give the earlier one as From")
    with closing(open_facts(asked.home)) as facts:
        loss = with_room(asked.home, lambda: find_loss(facts, scope))
    # If another site or visitor has come into the scope since it was shown, it is shown again.
    shown = hashlib.sha256(repr(loss.names).encode()).hexdigest()
    if done := bool(asked.text("confirmed")) and asked.text("shown") in (None, shown):
        loss = forget(asked.home, scope)
    if loss.unwritable:
        raise PagetrailError(f"the visits are erased, but {unwritable_in_words(loss)}")
    return {"loss": loss_in_words(loss), "details": loss_details(scope, loss), "shown": shown, "done": done}
