"""JSON in and out, and errors that name their cause."""

from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_BATCH_BYTES, Failure
from pagetrail.storage.faults import STORAGE_ERRORS, is_damage

Message = TypeVar("Message")


class Refused(PagetrailError):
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


async def read_message(request: web.Request, kind: type[Message], limit: int = MAX_BATCH_BYTES) -> Message:
    return decode(await read_body(request, limit), kind)


def decode(data: bytes, kind: type[Message]) -> Message:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(400, f"malformed {kind.__name__}: {error}") from None


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except PagetrailError as error:
        return reply(Failure(str(error)), error.status if isinstance(error, Refused) else 422)
    except ConnectionError:
        return web.Response(status=499)
    except STORAGE_ERRORS as error:
        if is_damage(error):
            return reply(Failure(f"cannot store data: {error}. `pagetrail status` says what to do."), 507)
        return reply(Failure(f"cannot store data: {error}. Check the disk's free space."), 507)
