"""Keeps the process that builds views running. It is a process so that its work never delays the event loop."""

import asyncio
import sys
from contextlib import suppress

from pagetrail.home import Home

_RESTART_SECONDS = 2
_STOP_SECONDS = 3


class BuilderProcess:
    def __init__(self, home: Home, *, quiet: bool) -> None:
        # -P keeps the current folder off the import path.
        self._command = [sys.executable, "-P", "-m", "pagetrail.views.worker", str(home.data), *["--quiet"] * quiet]
        self._wanted = asyncio.Event()

    def wake(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        while True:
            process = await asyncio.create_subprocess_exec(*self._command, stdin=asyncio.subprocess.PIPE)
            assert process.stdin is not None
            waking = asyncio.create_task(self._pass_on_wakes(process.stdin))
            try:
                status = await process.wait()
            finally:
                waking.cancel()
                await _stop(process)
            print(f"The view builder stopped with status {status}; starting it again.", file=sys.stderr)
            await asyncio.sleep(_RESTART_SECONDS)

    async def _pass_on_wakes(self, pipe: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while await self._wanted.wait():
                self._wanted.clear()
                pipe.write(b".")
                await pipe.drain()


async def _stop(process: asyncio.subprocess.Process) -> None:
    """The builder ends when its input closes, as it also does if the daemon is killed."""
    assert process.stdin is not None
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), _STOP_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
