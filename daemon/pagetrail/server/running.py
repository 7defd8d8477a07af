"""Starts and stops the daemon."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from pagetrail.api.notices import Notices
from pagetrail.api.starting import announced, last_stored_action, only_daemon, remember_port
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.server.app import make_app
from pagetrail.server.builder_process import BuilderProcess
from pagetrail.server.state import Daemon
from pagetrail.server.template_folder import follow_templates

# A thread at work on a large snapshot then hands the interpreter back soon enough for acknowledgements.
_SWITCH_SECONDS = 0.0005
_SHUTDOWN_SECONDS = 2
_LONGEST_LINE = 65_536


class _ReportedNotices(Notices):
    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report

    def warn(self, message: str) -> None:
        self._report(message)


@asynccontextmanager
async def running_daemon(
    home: Home, port: int, report: Callable[[str], None], *, quiet: bool = False
) -> AsyncIterator[Daemon]:
    """Serves browsers and commands meanwhile. Port 0 is any free one, and `report` takes news for the user."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    async with AsyncExitStack() as stack:
        stack.enter_context(only_daemon(home))
        listener = stack.enter_context(listen(port))
        # Before anything is received, which an erasure that was cut off would take with it.
        workspace = Workspace(home, _ReportedNotices(report))
        await asyncio.to_thread(workspace.finish_erasing)
        builder = BuilderProcess(home, last_stored_action(workspace), quiet=quiet)
        daemon = Daemon(home, listener.getsockname()[1], builder)
        stack.callback(daemon.close)
        remember_port(daemon.workspace, daemon.port)

        await stack.enter_async_context(_background_work(daemon, report))
        await stack.enter_async_context(serving(make_app(daemon), listener))
        stack.enter_context(announced(home, daemon.port, daemon.control_token))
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
    runner = web.AppRunner(
        app, access_log=None, auto_decompress=False, shutdown_timeout=_SHUTDOWN_SECONDS, max_line_size=_LONGEST_LINE
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


def _is_own_fault(record: logging.LogRecord) -> bool:
    """A request that is not HTTP, or breaks off, has had its answer and needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


@asynccontextmanager
async def _background_work(daemon: Daemon, report: Callable[[str], None]) -> AsyncIterator[None]:
    """Runs the builder and follows the templates. It is entered once these are in force, or fails with either task."""
    loaded = asyncio.Event()
    jobs = (daemon.builder.run(), follow_templates(daemon, report, loaded), loaded.wait())
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
