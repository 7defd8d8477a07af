"""Runs queries in a worker, one at a time, and stops any that passes a limit."""

import asyncio
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

import msgspec
import psutil

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.sparql.messages import HEAD, MAX_QUERY_LENGTH, QUERY_SECONDS, AnswerPart, Question

QUERY_MEGABYTES = 1000
_IDLE_SECONDS = 120
_CHECK_SECONDS = 0.05


class Engine:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._turn = asyncio.Lock()
        self._worker: Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._cause = ""

    async def answer(
        self, question: Question, seconds: float = QUERY_SECONDS, on_loading: Callable[[int], None] = lambda left: None
    ) -> AsyncGenerator[bytes]:
        """The media type, and then the result in pieces."""
        if len(question.query) > MAX_QUERY_LENGTH:
            raise PagetrailError(f"the query is longer than the limit of {MAX_QUERY_LENGTH:,} characters")
        async with self._turn:
            worker = await self._ready_worker()
            assert worker.stdin and worker.stdout
            worker.stdin.write(msgspec.json.encode(question) + b"\n")
            kind, guard = AnswerPart.LOADING, None
            try:
                while kind != AnswerPart.DONE:
                    kind, length = HEAD.unpack(await worker.stdout.readexactly(HEAD.size))
                    payload = await worker.stdout.readexactly(length)
                    if kind == AnswerPart.FAILED:
                        raise PagetrailError(payload.decode())
                    if kind == AnswerPart.LOADING:
                        on_loading(int(payload))
                    elif kind == AnswerPart.STARTED:
                        guard = asyncio.create_task(self._guard(worker, seconds))
                    elif kind != AnswerPart.DONE:
                        yield payload
            except asyncio.IncompleteReadError:
                raise PagetrailError(f"the query was stopped: {self._cause}") from None
            finally:
                if guard:
                    guard.cancel()
                if kind in (AnswerPart.DONE, AnswerPart.FAILED):
                    self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._kill, "")
                else:
                    await self.stop()

    async def stop(self, cause: str = "Pagetrail is stopping, or erasing data") -> None:
        if worker := self._kill(cause):
            # Unread output would keep the pipe, and so the wait, open.
            worker._transport.close()  # type: ignore[attr-defined]
            await worker.wait()

    def _kill(self, cause: str) -> Process | None:
        worker, self._worker = self._worker, None
        if worker:
            self._cause = cause
            with suppress(ProcessLookupError):
                worker.kill()
        return worker

    async def _ready_worker(self) -> Process:
        if self._idle:
            self._idle.cancel()
        self._cause = "it is too deeply nested, or the machine is out of memory"
        if self._worker is None or self._worker.returncode is not None:
            command = [sys.executable, "-P", "-m", "pagetrail.sparql.worker", str(self._home.data)]
            self._worker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        return self._worker

    async def _guard(self, worker: Process, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        await asyncio.sleep(_CHECK_SECONDS)
        with suppress(psutil.Error):
            process = psutil.Process(worker.pid)
            ceiling = process.memory_info().rss + QUERY_MEGABYTES * 10**6
            while process.memory_info().rss < ceiling and time.monotonic() < deadline:
                await asyncio.sleep(_CHECK_SECONDS)
            limit = f"{QUERY_MEGABYTES:,} MB" if time.monotonic() < deadline else f"{seconds:g} s"
            self._kill(f"it passed the limit of {limit}. Narrow it, or add a LIMIT")
