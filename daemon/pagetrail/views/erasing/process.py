"""Erases in a process of its own, so that the daemon never loads a builder, or shares its interpreter with one."""

import signal
import subprocess
import sys
from pathlib import Path

import msgspec

from pagetrail.errors import PagetrailError
from pagetrail.facts.erasing.erasures import ErasureScope
from pagetrail.facts.erasing.visits import Loss
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS, fault_in_words
from pagetrail.tuning import collect_garbage_rarely
from pagetrail.views.erasing.steps import erase_everywhere


def erase_in_own_process(home: Home, scope: ErasureScope) -> Loss:
    # -P keeps the current folder off the import path. The scope is no argument, since other users can list those.
    command = [sys.executable, "-P", "-m", __name__, str(home.data)]
    process = subprocess.run(command, input=msgspec.json.encode(scope), stdout=subprocess.PIPE, check=False)
    if process.returncode:
        raise PagetrailError(f"erasing stopped with status {process.returncode}; erase again")
    answer: Loss | str = msgspec.json.decode(process.stdout, type=Loss | str)
    if isinstance(answer, str):
        raise PagetrailError(answer)
    return answer


def main() -> None:
    """Reads a scope, and writes the loss or else the error's message."""
    # Ctrl+C reaches the daemon's whole process group, and an erasure that has begun is finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    scope = msgspec.json.decode(sys.stdin.buffer.read(), type=ErasureScope)
    answer: Loss | str
    try:
        answer = erase_everywhere(Home(Path(sys.argv[1])), scope)
    except PagetrailError as error:
        answer = str(error)
    except STORAGE_ERRORS as error:
        answer = f"cannot erase: {fault_in_words(error)}"
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    main()
