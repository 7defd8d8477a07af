"""Receives snapshots and actions. Each is on disk before it is acknowledged."""

import msgspec
from aiohttp import web

from pagetrail.api.recording import prepare_snapshot, record_actions, record_snapshot
from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import (
    CLOCK_HEADER,
    MAX_SNAPSHOT_BYTES,
    Batch,
    Time,
    Upload,
)
from pagetrail.protocol.uploads import MalformedUploadError, OversizedSnapshotError, UnfitPatchError
from pagetrail.server.guards import needs, visitor_of
from pagetrail.server.replies import Refused, read_body, read_message, reply
from pagetrail.server.state import Daemon, daemon_of
from pagetrail.times import now

routes = web.RouteTableDef()
_STATUSES: dict[type[PagetrailError], int] = {
    MalformedUploadError: 400,
    UnfitPatchError: 409,
    OversizedSnapshotError: 413,
}


@routes.post("/api/actions")
@needs("record")
async def receive_actions(request: web.Request) -> web.Response:
    daemon, visitor, clock_ahead = daemon_of(request), visitor_of(request), _clock_ahead(request)
    batch = await read_message(request, Batch)
    _check_protocol(daemon, batch.protocol)
    receipt = await daemon.writer.run(record_actions, batch, visitor, clock_ahead, daemon.policy.blocked)
    daemon.builder.wake()
    return reply(receipt)


@routes.post("/api/snapshots")
@needs("record")
async def receive_snapshot(request: web.Request) -> web.Response:
    daemon, visitor, clock_ahead = daemon_of(request), visitor_of(request), _clock_ahead(request)
    try:
        upload = msgspec.convert(dict(request.query), Upload, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(400, f"malformed Upload: {error}") from None
    _check_protocol(daemon, upload.protocol)
    body = await read_body(request, MAX_SNAPSHOT_BYTES)
    try:
        version = await daemon.unpacker.run(prepare_snapshot, upload, body, visitor)
    except tuple(_STATUSES) as error:
        raise Refused(_STATUSES[type(error)], str(error)) from None
    await daemon.writer.run(record_snapshot, upload, version, visitor, clock_ahead, daemon.policy.blocked)
    daemon.builder.wake()
    return reply({})


def _clock_ahead(request: web.Request) -> int:
    """How many milliseconds the browser's clock is ahead of the daemon's."""
    clock = request.headers.get(CLOCK_HEADER)
    try:
        return 0 if clock is None else int(msgspec.convert(clock, Time, strict=False)) - now()
    except msgspec.ValidationError as error:
        raise Refused(400, f"malformed {CLOCK_HEADER}: {error}") from None


def _check_protocol(daemon: Daemon, protocol: int) -> None:
    daemon.note_protocol(protocol)
    if daemon.mismatch:
        raise Refused(426, daemon.mismatch)
