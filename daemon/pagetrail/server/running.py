"""Starts and stops the daemon."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import msgspec
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from filelock import FileLock, Timeout

from pagetrail.control import DaemonFile, ask_daemon, daemon_url, read_daemon_file
from pagetrail.errors import PagetrailError
from pagetrail.facts.paired_folder import write_paired_folder
from pagetrail.facts.settings import change_settings, read_settings
from pagetrail.home import Home
from pagetrail.server.app import make_app
from pagetrail.server.builder_process import BuilderProcess
from pagetrail.server.state import Daemon
from pagetrail.server.template_folder import follow_templates
from pagetrail.views.erasing.unfinished import resume_erasing


@asynccontextmanager
async def running_daemon(
    home: Home, port: int, report: Callable[[str], None], *, quiet: bool = False
) -> AsyncIterator[Daemon]:
    """Port 0 is any free port. The port is remembered, since paired browsers look for it there."""
    # A thread that checks a large snapshot then hands the interpreter back soon enough for acknowledgements.
    sys.setswitchinterval(0.0005)
    async with AsyncExitStack() as stack:
        stack.enter_context(_only_daemon(home.create()))
        listener = stack.enter_context(listen(port))
        # Before anything is received, which an erasure that was cut off would take with it.
        if failure := await asyncio.to_thread(resume_erasing, home):
            report(failure)
        daemon = Daemon(home, listener.getsockname()[1], BuilderProcess(home, quiet=quiet))
        stack.callback(daemon.close)
        if read_settings(daemon.facts).port != daemon.port:
            change_settings(daemon.facts, port=daemon.port)
        write_paired_folder(home, daemon.facts, daemon.port)

        loaded = asyncio.Event()
        tasks = [asyncio.create_task(job) for job in (daemon.builder.run(), follow_templates(daemon, report, loaded))]
        stack.push_async_callback(_cancel, tasks)
        await asyncio.wait([*tasks, asyncio.create_task(loaded.wait())], return_when=asyncio.FIRST_COMPLETED)
        for task in filter(asyncio.Task.done, tasks):
            task.result()

        await stack.enter_async_context(serving(make_app(daemon), listener))
        details = DaemonFile(daemon.port, os.getpid(), daemon.control_token)
        home.daemon_file.write_bytes(msgspec.json.encode(details))
        stack.callback(home.daemon_file.unlink, missing_ok=True)
        yield daemon


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise PagetrailError(f"cannot listen on port {port}: {cause}. Choose another with --port.") from None


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    logging.getLogger("aiohttp.server").addFilter(_is_own_fault)
    # Bodies are decompressed by their handlers, within limits.
    runner = web.AppRunner(app, access_log=None, auto_decompress=False, shutdown_timeout=2, max_line_size=65_536)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


def _is_own_fault(record: logging.LogRecord) -> bool:
    """A request that is not HTTP, or breaks off, has had its answer and needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


@contextmanager
def _only_daemon(home: Home) -> Iterator[None]:
    lock = FileLock(home.data / "daemon.lock", timeout=0.5, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        other = read_daemon_file(home)
        where = f" at {daemon_url(other.port)}" if other and ask_daemon(home) else ""
        raise PagetrailError(
            f"Pagetrail is already running{where} on the data in {home.data}. Use that one, or stop it first."
        ) from None
    try:
        yield
    finally:
        lock.release()


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
