import asyncio
import signal
from contextlib import AsyncExitStack, suppress

import click

from pagetrail.api.settings import current_settings
from pagetrail.api.starting import paired_browser
from pagetrail.api.workspace import Workspace
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.output import warn
from pagetrail.demo import running_shop
from pagetrail.home import Home
from pagetrail.server.running import running_daemon


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="The port, which is remembered; 0 is any free one.")
@click.option("--browser", is_flag=True, help="Open a browser with the extension loaded and paired.")
@click.option("--demo", is_flag=True, help="Add a sample shop and its template, kept apart from your data.")
@click.option("--quiet", is_flag=True, help="Do not print the activity log or the names of sites.")
def command(port: int | None, browser: bool, demo: bool, quiet: bool) -> None:
    """Run the daemon in the foreground, printing each action as it happens. Ctrl+C stops it."""
    home = Home.default().create()
    if port is None:
        port = 0 if demo else current_settings(Workspace(home, TerminalNotices())).port
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(home.demo if demo else home, port, browser=browser, demo=demo, quiet=quiet))


async def _run(home: Home, port: int, *, browser: bool, demo: bool, quiet: bool) -> None:
    _stop_on_termination()
    # A service's output goes to a system log, which erasing cannot reach.
    report = (lambda line: None) if quiet else warn
    async with AsyncExitStack() as stack:
        shop = await stack.enter_async_context(running_shop(home)) if demo else None
        daemon = await stack.enter_async_context(running_daemon(home, port, report, quiet=quiet))
        warn(f"Pagetrail is running at {daemon.url}. Ctrl+C stops it.")
        warn(f"  Templates  {home.templates}")
        warn(f"  RDF        {home.rdf}")
        warn(f"  Activity   {home.activity}")
        warn(f"  Extension  {home.extension}")
        if shop:
            warn(f"The sample shop is at {shop}")
        elif not browser and not (daemon.policy.allowed or daemon.policy.patterns or daemon.policy.everywhere):
            warn("No site is switched on yet. `pagetrail status` says what to do next.")
        if browser:
            await stack.enter_async_context(paired_browser(home, shop or "about:blank"))
        await asyncio.Event().wait()


def _stop_on_termination() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
