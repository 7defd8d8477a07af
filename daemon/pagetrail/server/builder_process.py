"""Keeps the process that builds views running. It is a process so that its work never delays the event loop."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import suppress

from pagetrail.home import Home
from pagetrail.protocol.pulse import DONE, FAILING, WORKING

_RESTART_SECONDS = 2
_STOP_SECONDS = 3
_STUCK_SECONDS = 20


class BuilderProcess:
    def __init__(self, home: Home, last_action_at_start: int, *, quiet: bool) -> None:
        # -P keeps the current folder off the import path.
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "pagetrail.views.building.worker",
            str(home.data),
            *(["--quiet"] if quiet else []),
        ]
        # Browsers may send before the process is up, and then it cannot tell by itself where the past ends.
        self._first_options = [f"--last-action-at-start={last_action_at_start}"]
        self._wanted = asyncio.Event()
        self._failure: str | None = None
        self._last_pulse = time.monotonic()

    @property
    def trouble(self) -> str | None:
        """Why the views are not being built. A failure counts until the builder has once done all its work."""
        if (silence := time.monotonic() - self._last_pulse) > _STUCK_SECONDS:
            return f"the view builder has been stuck for {silence:.0f} s (if that lasts, restart Pagetrail)"
        return self._failure

    def wake(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        options = self._first_options
        while True:
            process = await asyncio.create_subprocess_exec(*self._command, *options, stdin=PIPE, stderr=PIPE)
            options = []
            assert process.stdin and process.stderr
            waking = asyncio.create_task(self._pass_on_wakes(process.stdin))
            try:
                await self._listen(process.stderr)
                status = await process.wait()
            finally:
                waking.cancel()
                await _stop(process)
            self._note_failure(f"the view builder stopped with status {status}")
            await asyncio.sleep(_RESTART_SECONDS)

    async def _listen(self, pipe: asyncio.StreamReader) -> None:
        while not pipe.at_eof():
            # A line too long for the buffer is no pulse, and is dropped.
            with suppress(ValueError):
                line = (await pipe.readline()).decode(errors="replace")
                self._last_pulse = time.monotonic()
                if line.startswith(DONE):
                    self._failure = None
                elif line.startswith(FAILING):
                    self._note_failure(f"the view builder is failing: {line.removeprefix(FAILING).strip()}")
                elif not line.startswith(WORKING):
                    _print(line)

    def _note_failure(self, cause: str) -> None:
        if cause != self._failure:
            _print(f"The log and RDF are held up, since {cause}. Trying again.\n")
        self._failure = cause

    async def _pass_on_wakes(self, pipe: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while await self._wanted.wait():
                self._wanted.clear()
                pipe.write(b".")
                await pipe.drain()


def _print(text: str) -> None:
    # The daemon's output may be a file on the disk that is full.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


async def _stop(process: asyncio.subprocess.Process) -> None:
    """The builder ends when its input closes, as it also does if the daemon is killed."""
    assert process.stdin is not None
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), _STOP_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
