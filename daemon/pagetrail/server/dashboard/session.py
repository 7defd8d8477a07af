"""Who may see the dashboard.

A browser sends a host's cookies to all its ports, so the cookie is confined to a path that no other server can guess.
"""

from aiohttp import web
from aiohttp.typedefs import Handler

from pagetrail.server.guards import same
from pagetrail.server.replies import Refused
from pagetrail.server.state import daemon_of

_COOKIE = "pagetrail"
_COOKIE_SECONDS = 30 * 86_400
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


async def enter(request: web.Request) -> web.Response:
    daemon = daemon_of(request)
    if not daemon.take_ticket(request.match_info["ticket"]):
        raise Refused(401, "this address has been used, or is too old; run `pagetrail open` again")
    response = web.Response(status=303, headers={"Location": f"{daemon.dashboard_path}/"})
    cookie = daemon.dashboard_cookie
    response.set_cookie(
        _COOKIE, cookie, path=daemon.dashboard_path, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict"
    )
    return response


@web.middleware
async def require_session(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another port counts as the same site, so SameSite does not keep its pages out.
    if request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        raise Refused(403, "web pages may not use Pagetrail; run `pagetrail open`")
    if not same(request.cookies.get(_COOKIE, ""), daemon_of(request).dashboard_cookie):
        raise Refused(401, "run `pagetrail open` to see the dashboard")
    return await handler(request)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not request.path.startswith("/api/"):
        response.headers.update(_HEADERS)
