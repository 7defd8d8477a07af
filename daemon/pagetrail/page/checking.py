"""Checks a snapshot from outside. A large one is checked in a process of its own, so that it holds up no thread."""

import subprocess
import sys

import msgspec

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.tuning import collect_garbage_rarely, give_way

_LARGE_BYTES = 3_000_000


def checked(data: bytes) -> tuple[str, str]:
    """The snapshot's address and title."""
    if len(data) < _LARGE_BYTES:
        return _check(data)
    result = subprocess.run([sys.executable, "-P", "-m", __name__], input=data, capture_output=True, check=False)
    if not result.stdout:
        raise OSError("the process that checks large snapshots was stopped")
    answer = msgspec.json.decode(result.stdout)
    if isinstance(answer, str):
        raise PagetrailError(answer)
    return answer[0], answer[1]


def _check(data: bytes) -> tuple[str, str]:
    page = PageTree(decode_snapshot(data))
    page.check()
    return page.url, page.title


if __name__ == "__main__":
    give_way()
    collect_garbage_rarely()
    try:
        sys.stdout.buffer.write(msgspec.json.encode(_check(sys.stdin.buffer.read())))
    except PagetrailError as error:
        sys.stdout.buffer.write(msgspec.json.encode(str(error)))
