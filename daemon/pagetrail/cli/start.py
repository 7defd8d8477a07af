import asyncio
import signal
from contextlib import AsyncExitStack, closing, suppress

import click

from pagetrail.cli.output import warn
from pagetrail.demo import running_shop
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import read_settings
from pagetrail.home import Home
from pagetrail.server.running import running_daemon
from pagetrail.views.erasing.browser_profile import using_profile


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="The port, which is remembered; 0 is any free one.")
@click.option("--browser", is_flag=True, help="Open a browser with the extension loaded and paired.")
@click.option("--demo", is_flag=True, help="Add a sample shop and its template, kept apart from your data.")
@click.option("--quiet", is_flag=True, help="Do not print the activity log or the names of sites.")
def command(port: int | None, browser: bool, demo: bool, quiet: bool) -> None:
    """Run the daemon in the foreground, printing each action as it happens. Ctrl+C stops it."""
    home = Home.default().create()
    if port is None:
        with closing(open_facts(home)) as facts:
            port = 0 if demo else read_settings(facts).port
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
            from pagetrail.page.browser.launch import open_browser

            profile = stack.enter_context(using_profile(home))
            await stack.enter_async_context(open_browser(home.extension, profile, shop or "about:blank"))
        await asyncio.Event().wait()


def _stop_on_termination() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
