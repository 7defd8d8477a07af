"""How a browser and the daemon come to trust each other, and where the browser may record."""

import asyncio
from contextlib import suppress

from aiohttp import web

from pagetrail.api.keys import enrol_browser, greet
from pagetrail.api.policy import policy_for
from pagetrail.api.sites import choose_for_site
from pagetrail.api.visitors import note_contact
from pagetrail.protocol.connection import Enrolment, Hello, Policy, SiteChange
from pagetrail.server.guards import caller_of, needs, visitor_of
from pagetrail.server.replies import read_message, reply
from pagetrail.server.state import daemon_of

routes = web.RouteTableDef()
_POLICY_WAIT_SECONDS = 25
_MAX_HELLO_BYTES = 1024


@routes.post("/api/hello")
@needs("nothing")
async def hello(request: web.Request) -> web.Response:
    """The message holds its own proof."""
    daemon, message = daemon_of(request), await read_message(request, Hello, limit=_MAX_HELLO_BYTES)
    visitor, welcome = greet(daemon.workspace, message, daemon.port, daemon.run_id)
    daemon.note_protocol(message.protocol)
    if visitor:
        daemon.extension_versions[visitor] = message.version
    return reply(welcome)


@routes.post("/api/enrol")
@needs("enrolling key")
async def enrol(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    await daemon.writer.run(enrol_browser, caller_of(request), await read_message(request, Enrolment))
    # A browser that is paired again may have another role, and be waiting for the policy.
    daemon.refresh()
    return reply({})


@routes.get("/api/policy")
@needs("record")
async def policy(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    # A full disk must not keep a block from reaching the browser.
    await asyncio.gather(daemon.writer.run(note_contact, visitor_of(request)), return_exceptions=True)
    if request.query.get("known") == _callers_policy(request).version:
        with suppress(TimeoutError):
            await asyncio.wait_for(daemon.changed.wait(), _POLICY_WAIT_SECONDS)
    return reply(_callers_policy(request))


@routes.post("/api/sites")
@needs("sites")
async def change_site(request: web.Request) -> web.Response:
    daemon, change = daemon_of(request), await read_message(request, SiteChange)
    await daemon.writer.run(choose_for_site, change.site, change.state)
    daemon.refresh()
    return reply(_callers_policy(request))


def _callers_policy(request: web.Request) -> Policy:
    """The key is looked up each time, since it may be disconnected or given another role during a wait."""
    return policy_for(caller_of(request).role, daemon_of(request).policy)
