"""JSON in and out, and errors that name their cause."""

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from pagetrail.api.failures import storing_failure
from pagetrail.api.keys import CredentialError, DisconnectedError
from pagetrail.errors import NotFoundError, PagetrailError
from pagetrail.protocol.messages import MAX_BATCH_BYTES, Failure

_STATUSES: dict[type[PagetrailError], int] = {CredentialError: 401, DisconnectedError: 403, NotFoundError: 404}
_CLIENT_GONE = 499


class Refused(PagetrailError):
    """A request that is answered with this status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def reply(message: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(message), status=status, content_type="application/json")


async def read_body(request: web.Request, limit: int) -> bytes:
    too_large = Refused(413, f"the message is over the limit of {limit:,} bytes")
    if (request.content_length or 0) > limit:
        raise too_large
    try:
        return await request.clone(client_max_size=limit + 1).read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None


async def read_message[Message](request: web.Request, kind: type[Message], limit: int = MAX_BATCH_BYTES) -> Message:
    return decode(await read_body(request, limit), kind)


def decode[Message](data: bytes, kind: type[Message]) -> Message:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(400, f"malformed {kind.__name__}: {error}") from None


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answers each failure with its cause, and with the status that tells the extension what to do."""
    try:
        return await handler(request)
    except Refused as error:
        return reply(Failure(str(error)), error.status)
    except PagetrailError as error:
        return reply(Failure(str(error)), _STATUSES.get(type(error), 422))
    except ConnectionError:
        return web.Response(status=_CLIENT_GONE)
    except Exception as error:
        if cause := storing_failure(error):
            return reply(Failure(cause), 507)
        raise
