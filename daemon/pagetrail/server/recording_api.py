"""Receives snapshots and actions. Each is on disk before it is acknowledged."""

import gzip
import io
import zlib

import msgspec
from aiohttp import web

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.erasing.latecomers import Sender, add_actions, add_snapshot
from pagetrail.facts.intake import PreparedVersion, decode_action, prepare_page, runs_of
from pagetrail.facts.pages import digest_of, unpack
from pagetrail.facts.settings import blocking_rule
from pagetrail.protocol.messages import (
    CLOCK_HEADER,
    MAX_ELEMENTS,
    MAX_SNAPSHOT_BYTES,
    Batch,
    Patch,
    Receipt,
    Refusal,
    Time,
    Upload,
)
from pagetrail.server.guards import visitor_of
from pagetrail.server.replies import Refused, decode, read_body, read_message, reply
from pagetrail.server.state import Daemon, daemon_of
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.times import now

routes = web.RouteTableDef()


@routes.post("/api/actions")
async def receive_actions(request: web.Request) -> web.Response:
    daemon, sender = daemon_of(request), _sender_of(request)
    batch = await read_message(request, Batch)
    _check_protocol(daemon, batch.protocol)
    refused = await daemon.writer.run(_store_actions, sender, batch, daemon.policy.blocked)
    daemon.builder.wake()
    return reply(Receipt(refused))


@routes.post("/api/snapshots")
async def receive_snapshot(request: web.Request) -> web.Response:
    daemon, sender = daemon_of(request), _sender_of(request)
    try:
        upload = msgspec.convert(dict(request.query), Upload, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(400, f"malformed Upload: {error}") from None
    _check_protocol(daemon, upload.protocol)
    page = await daemon.unpacker.run(_unpack_upload, upload, await read_body(request, MAX_SNAPSHOT_BYTES))
    _check_site(page.url, daemon.policy.blocked)
    await daemon.writer.run(_store_snapshot, sender, upload, page)
    daemon.builder.wake()
    return reply({})


def _sender_of(request: web.Request) -> Sender:
    visitor, clock = visitor_of(request), request.headers.get(CLOCK_HEADER)
    try:
        return Sender(visitor) if clock is None else Sender(visitor, msgspec.convert(clock, Time, strict=False) - now())
    except msgspec.ValidationError as error:
        raise Refused(400, f"malformed {CLOCK_HEADER}: {error}") from None


def _check_protocol(daemon: Daemon, protocol: int) -> None:
    daemon.note_protocol(protocol)
    if daemon.mismatch:
        raise Refused(426, daemon.mismatch)


def _check_site(url: str, blocked: list[str]) -> None:
    if blocking_rule(blocked, site_of(url)):
        raise PagetrailError("the site is blocked")


def _store_actions(workspace: Workspace, sender: Sender, batch: Batch, blocked: list[str]) -> list[Refusal]:
    refused, actions, positions = [], [], {}
    for position, message in enumerate(batch.actions):
        try:
            actions.append(action := decode_action(message))
            positions[id(action)] = position
        except PagetrailError as error:
            refused.append(Refusal(position, str(error)))
    with workspace.facts() as facts, transaction(facts):
        for run in runs_of(actions):
            try:
                _check_site(run[0].url, blocked)
                add_actions(facts, sender, run)
            except PagetrailError as error:
                refused += [Refusal(positions[id(action)], str(error)) for action in run]
    return refused


def _store_snapshot(workspace: Workspace, sender: Sender, upload: Upload, page: PreparedVersion) -> None:
    with workspace.facts() as facts, transaction(facts):
        add_snapshot(facts, sender, upload.id, upload.visit, upload.time, page)


def _unpack_upload(workspace: Workspace, upload: Upload, body: bytes) -> PreparedVersion:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SNAPSHOT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refused(400, f"the snapshot is not whole gzip data: {error}") from None
    _check_size(len(data))
    # One transaction, so that a base cannot be erased between being chosen and being read.
    with workspace.facts() as facts, facts:
        facts.execute("BEGIN")
        return prepare_page(facts, data if upload.base is None else _apply_patch(facts, upload.base, data))


def _apply_patch(facts: Database, base_id: str, message: bytes) -> bytes:
    send_whole = Refused(409, "the patch does not fit a stored snapshot; send the whole")
    query = "SELECT page FROM snapshots JOIN pages ON pages.number = page WHERE id = ? AND content NOTNULL"
    if (page := scalar(facts, query, base_id)) is None or message.count(b",") > 10 * MAX_ELEMENTS:
        raise send_whole
    patch, base = decode(message, Patch), unpack(facts, page)
    _check_size(sum(len(part) if isinstance(part, str) else part[1] for part in patch.parts))
    data = b"".join(part.encode() if isinstance(part, str) else base[part[0] : sum(part)] for part in patch.parts)
    _check_size(len(data))
    if digest_of(data) != patch.sha256:
        raise send_whole
    return data


def _check_size(size: int) -> None:
    if size > MAX_SNAPSHOT_BYTES:
        raise Refused(413, f"the snapshot is over the limit of {MAX_SNAPSHOT_BYTES >> 20} MB")
