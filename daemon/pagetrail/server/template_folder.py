"""Brings each change of the template folder into force, and reports it."""

import asyncio
import sqlite3
from collections.abc import Callable

from pagetrail.api.workspace import Workspace
from pagetrail.facts.settings import blocking_rule
from pagetrail.facts.template_versions import TemplateRegister
from pagetrail.protocol.messages import Policy
from pagetrail.records.model import Problem
from pagetrail.server.lane import Lane
from pagetrail.server.state import Daemon
from pagetrail.templates.read.folder import Folder, TemplateWatcher
from pagetrail.templates.resolve.library import Library

_RETRY_SECONDS = 2


async def follow_templates(daemon: Daemon, report: Callable[[str], None], loaded: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    changes: asyncio.Queue[Folder] = asyncio.Queue()

    def on_change(folder: Folder) -> None:
        loop.call_soon_threadsafe(changes.put_nowait, folder)

    watcher, register = TemplateWatcher(daemon.home.templates, on_change), TemplateRegister()
    lane = Lane(daemon.home)
    reported: set[Problem] = set()
    watcher.start()
    try:
        while True:
            folder = await changes.get()
            if not changes.empty():
                continue
            try:
                library, problems = await lane.run(_update, register, folder)
            except sqlite3.OperationalError as error:
                report(f"Cannot store the templates: {error}. Trying again.")
                if changes.empty():
                    changes.put_nowait(folder)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            before, daemon.patterns = daemon.patterns, await asyncio.to_thread(library.address_patterns)
            daemon.refresh()
            for host in sorted(daemon.patterns.keys() - before.keys()):
                report(_news_of(host, daemon.policy))
            new = [problem for problem in problems if problem not in reported]
            for problem in new:
                report(f"{daemon.home.templates / problem.file}{str(problem).removeprefix(problem.file)}")
            if any(problem.severity == "error" for problem in new):
                report("A broken file's last good version stays in force.")
            elif loaded.is_set():
                report("Templates reloaded.")
            reported = set(problems)
            loaded.set()
    finally:
        watcher.stop()
        lane.close()


def _update(workspace: Workspace, register: TemplateRegister, folder: Folder) -> tuple[Library, list[Problem]]:
    with workspace.facts() as facts:
        return register.update(facts, folder)


def _news_of(host: str, policy: Policy) -> str:
    """What a host's first template means for recording."""
    if rule := blocking_rule(policy.blocked, host) or (host in policy.off and host):
        return f"{host} has a template, but is not recorded. To change that: pagetrail sites remove {rule}"
    return f"Recording {host} where its template matches. To stop: pagetrail sites off {host}"
