"""How a browser and the daemon come to trust each other, and where the browser may record."""

import asyncio
from contextlib import suppress

from aiohttp import web

from pagetrail.api.keys import enrol, note_contact
from pagetrail.api.sites import choose_for_site
from pagetrail.facts.visitors import find_key
from pagetrail.protocol.messages import PROTOCOL, Enrolment, Hello, SiteChange, Welcome
from pagetrail.server.guards import key_of, same, sign, visitor_of
from pagetrail.server.replies import Refused, read_message, reply
from pagetrail.server.state import daemon_of
from pagetrail.version import __version__

POLICY_WAIT_SECONDS = 25
routes = web.RouteTableDef()


@routes.post("/api/hello")
async def hello(request: web.Request) -> web.Response:
    daemon, message = daemon_of(request), await read_message(request, Hello, limit=1024)
    key = find_key(daemon.facts, message.key)
    if key is None or not same(message.proof, sign(key.secret, f"extension:{message.nonce}")):
        raise Refused(401, "this browser is not paired with this daemon; run `pagetrail pair`")
    daemon.note_protocol(message.protocol)
    if key.visitor:
        daemon.extension_versions[key.visitor] = message.version
    # With the port in it, the proof is of no use to a listener that passes the question on.
    proof = sign(key.secret, f"daemon:{daemon.port}:{message.nonce}")
    return reply(Welcome(PROTOCOL, __version__, daemon.run_id, proof))


@routes.post("/api/enrol")
async def enrol_browser(request: web.Request) -> web.Response:
    daemon, key = daemon_of(request), key_of(request)
    if key.visitor is not None:
        raise Refused(422, "this browser is paired already")
    message = await read_message(request, Enrolment)
    await daemon.writer.run(enrol, key, message.visitor, message.secret, message.browser)
    return reply({})


@routes.get("/api/policy")
async def policy(request: web.Request) -> web.Response:
    daemon, visitor = daemon_of(request), visitor_of(request)
    # A full disk must not keep a block from reaching the browser.
    await asyncio.gather(daemon.writer.run(note_contact, visitor), return_exceptions=True)
    if request.query.get("known") == daemon.policy.version:
        with suppress(TimeoutError):
            await asyncio.wait_for(daemon.changed.wait(), POLICY_WAIT_SECONDS)
        visitor_of(request)
    return reply(daemon.policy)


@routes.post("/api/sites")
async def change_site(request: web.Request) -> web.Response:
    daemon, _ = daemon_of(request), visitor_of(request)
    change = await read_message(request, SiteChange)
    await daemon.writer.run(choose_for_site, change.site, change.state)
    daemon.refresh()
    return reply(daemon.policy)
