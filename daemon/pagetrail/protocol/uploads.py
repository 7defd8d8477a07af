"""Turns the body of an Upload into a snapshot's JSON."""

import gzip
import hashlib
import io
import zlib

import msgspec

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_ELEMENTS, MAX_SNAPSHOT_BYTES, Patch

# Commas are counted before a patch is decoded, since one of very many parts would take much memory.
_MOST_PATCH_COMMAS = 10 * MAX_ELEMENTS


class MalformedUploadError(PagetrailError):
    """The body is not gzip data, or what it holds is not a patch."""


class UnfitPatchError(PagetrailError):
    def __init__(self) -> None:
        super().__init__("the patch does not fit a stored snapshot; send the whole")


class OversizedSnapshotError(PagetrailError):
    def __init__(self) -> None:
        super().__init__(f"the snapshot is over the limit of {MAX_SNAPSHOT_BYTES >> 20} MB")


def decompress_upload(body: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SNAPSHOT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise MalformedUploadError(f"the snapshot is not whole gzip data: {error}") from None
    _check_size(len(data))
    return data


def apply_patch(message: bytes, base: bytes | None) -> bytes:
    """The JSON that a Patch makes of its base, which is None if it is not stored."""
    if base is None or message.count(b",") > _MOST_PATCH_COMMAS:
        raise UnfitPatchError
    try:
        patch = msgspec.json.decode(message, type=Patch)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise MalformedUploadError(f"malformed Patch: {error}") from None
    data = bytearray()
    for part in patch.parts:
        if isinstance(part, str):
            data += part.encode()
        else:
            start, length = part
            data += base[start : start + length]
        _check_size(len(data))
    if hashlib.sha256(data).hexdigest() != patch.sha256:
        raise UnfitPatchError
    return bytes(data)


def _check_size(size: int) -> None:
    if size > MAX_SNAPSHOT_BYTES:
        raise OversizedSnapshotError
