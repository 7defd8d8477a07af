"""Keeps the daemon's policy in step with the template folder."""

import asyncio
from collections.abc import Callable
from contextlib import closing

from pagetrail.api.template_watching import TemplateFollower
from pagetrail.errors import PagetrailError
from pagetrail.server.lane import Lane
from pagetrail.server.state import Daemon

_RETRY_SECONDS = 2


async def follow_templates(daemon: Daemon, report: Callable[[str], None], loaded: asyncio.Event) -> None:
    """Runs until it is cancelled. It sets `loaded` once the folder is first in force."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    with (
        closing(Lane(daemon.home)) as lane,
        closing(TemplateFollower(daemon.home, lambda: loop.call_soon_threadsafe(changed.set))) as follower,
    ):
        while await changed.wait():
            changed.clear()
            try:
                update = await lane.run(follower.bring_into_force)
            except PagetrailError as error:
                report(f"{error}. Trying again.")
                changed.set()
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            daemon.patterns = update.patterns
            daemon.refresh()
            for line in update.news:
                report(line)
            loaded.set()
