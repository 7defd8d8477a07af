"""Who may talk to the daemon. Each route declares what it needs, and one that declares nothing is refused."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from aiohttp import BasicAuth, web
from aiohttp.typedefs import Handler

from pagetrail.api.keys import Caller, CredentialError, authenticate
from pagetrail.protocol.roles import Permission
from pagetrail.protocol.signing import same
from pagetrail.server.replies import Refused
from pagetrail.server.state import daemon_of

# A browser's key with a permission, or else another credential.
Need = Permission | Literal["enrolling key", "control token", "sparql password", "session", "nothing"]
# What all the routes of a sub-application need.
ALL_ROUTES_NEED = web.AppKey[Need]("all routes need")

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
_DENIED_ACTS: dict[Permission, str] = {
    "record": "record",
    "sites": "choose where recording happens",
    "templates": "change templates or rename blocks",
    "dashboard": "open the dashboard",
}
_declared: dict[Handler, Need] = {}


def needs(need: Need) -> Callable[[Handler], Handler]:
    """Declares what a request must have before it reaches the handler."""

    def declare(handler: Handler) -> Handler:
        _declared[handler] = need
        return handler

    return declare


def need_of(app: web.Application, handler: Handler) -> Need | None:
    return app.get(ALL_ROUTES_NEED) or _declared.get(handler)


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


@web.middleware
async def require_declared(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Lets a request through if it has what its route needs."""
    route = request.match_info
    match need := need_of(route.apps[-1], route.handler):
        case None:
            raise CredentialError("this is Pagetrail's daemon; run `pagetrail open` to see the dashboard")
        case "nothing":
            pass
        case "control token":
            _require_control_token(request)
        case "sparql password":
            _require_sparql_password(request)
        case "session":
            daemon_of(request).sessions.require(request)
        case "enrolling key":
            _require_enrolling_key(request)
        case _:
            _require_permission(request, need)
    return await handler(request)


def caller_of(request: web.Request) -> Caller:
    """Whose key the request has, with its role as it is now."""
    daemon = daemon_of(request)
    return authenticate(daemon.workspace, _bearer_token(request), daemon.run_id)


def visitor_of(request: web.Request) -> str:
    """The paired browser that made a request, on a route that needs a permission."""
    visitor = caller_of(request).visitor
    assert visitor is not None
    return visitor


def _require_permission(request: web.Request, permission: Permission) -> None:
    caller = caller_of(request)
    if caller.visitor is None:
        raise CredentialError("this credential can only enrol a browser")
    if not caller.may(permission):
        # Not 403, on which an extension takes itself to be disconnected and stops recording.
        raise Refused(422, f"this browser is a {caller.role}, so it may not {_DENIED_ACTS[permission]}")


def _require_enrolling_key(request: web.Request) -> None:
    if caller_of(request).visitor is not None:
        raise Refused(422, "this browser is paired already")


def _require_control_token(request: web.Request) -> None:
    """The commands' token, which is in a file that only the user can read."""
    if not same(_bearer_token(request), daemon_of(request).control_token):
        raise CredentialError


def _require_sparql_password(request: web.Request) -> None:
    password = _bearer_token(request)
    with suppress(ValueError):
        password = BasicAuth.decode(password).password
    if not same(password, daemon_of(request).sparql_password):
        raise CredentialError("the password is missing or wrong; `pagetrail query --endpoint` prints it")


def _bearer_token(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")
