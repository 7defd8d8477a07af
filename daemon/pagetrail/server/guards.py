"""Who may talk to the daemon."""

import hmac
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler

from pagetrail.facts.visitors import Key, find_key
from pagetrail.server.replies import Refused
from pagetrail.server.state import daemon_of

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")


@web.middleware
async def refuse_foreigners(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A foreign Host is a rebound name, and a foreign Origin is a web page. Neither check replaces a credential."""
    port = daemon_of(request).port
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    if host.lower() not in (f"127.0.0.1:{port}", f"localhost:{port}"):
        raise Refused(403, f"use the address http://127.0.0.1:{port}")
    from_extension = origin is not None and origin.startswith(_EXTENSION_ORIGINS) and request.path.startswith("/api/")
    if origin not in (None, f"http://{host}") and not from_extension:
        raise Refused(403, "web pages may not use Pagetrail")
    return await handler(request)


def sign(secret: str, text: str) -> str:
    return hmac.digest(secret.encode(), text.encode(), "sha256").hex()


def same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode())


def bearer_token(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def key_of(request: web.Request) -> Key:
    daemon = daemon_of(request)
    key_id, _, token = bearer_token(request).partition(".")
    key = find_key(daemon.facts, key_id) if key_id.isascii() else None
    if key is None or not same(token, sign(key.secret, f"token:{daemon.run_id}")):
        raise Refused(401, "the credential is missing or out of date")
    if key.disconnected:
        raise Refused(403, "this browser was disconnected; run `pagetrail pair` to connect it again")
    return key


def visitor_of(request: web.Request) -> str:
    """The paired browser that made the request."""
    if (visitor := key_of(request).visitor) is None:
        raise Refused(401, "this credential can only enrol a browser")
    return visitor


def require_control(request: web.Request) -> None:
    """The command line's token, which is in a file that only the user can read."""
    if not same(bearer_token(request), daemon_of(request).control_token):
        raise Refused(401, "the credential is missing or out of date")
