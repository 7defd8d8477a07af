"""Who may see the dashboard. A one-time address gives a browser a cookie, which names whoever asked for the address.

A browser sends a host's cookies to all its ports, so the cookie is confined to a path that no other server can guess.
"""

import secrets

from aiohttp import web
from cachetools import TTLCache

from pagetrail.api.keys import CredentialError, still_may
from pagetrail.api.workspace import Workspace
from pagetrail.protocol.signing import same, sign
from pagetrail.server.replies import Refused

# In place of a key's id, for an address that `pagetrail open` asked for.
COMMAND_LINE = "open"

_COOKIE = "pagetrail"
_COOKIE_SECONDS = 30 * 86_400
_TICKET_SECONDS = 300
_MOST_TICKETS = 100


class Sessions:
    """A session that a browser asked for lasts only as long as its key has the permission."""

    def __init__(self, workspace: Workspace, path: str, secret: str) -> None:
        self._workspace = workspace
        self._path = path
        self._secret = secret
        self._askers: TTLCache[str, str] = TTLCache(_MOST_TICKETS, _TICKET_SECONDS)

    def new_ticket(self, asker: str) -> str:
        ticket = secrets.token_hex(16)
        self._askers[ticket] = asker
        return ticket

    def begin(self, ticket: str) -> web.Response:
        """Takes the ticket, and sends the browser on to the dashboard with its cookie."""
        if (asker := self._askers.pop(ticket, None)) is None:
            raise CredentialError("this address has been used, or is too old; run `pagetrail open` again")
        response = web.Response(status=303, headers={"Location": f"{self._path}/"})
        cookie = f"{asker}.{sign(self._secret, asker)}"
        response.set_cookie(_COOKIE, cookie, path=self._path, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    def require(self, request: web.Request) -> None:
        # Another port counts as the same site, so SameSite does not keep its pages out.
        if request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
            raise Refused(403, "web pages may not use Pagetrail; run `pagetrail open`")
        asker, _, signature = request.cookies.get(_COOKIE, "").partition(".")
        if not same(signature, sign(self._secret, asker)):
            raise CredentialError("run `pagetrail open` to see the dashboard")
        if asker != COMMAND_LINE and not still_may(self._workspace, asker, "dashboard"):
            raise CredentialError("this browser may no longer open the dashboard")
