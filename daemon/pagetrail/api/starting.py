"""What the daemon does with the data folder as it starts."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.control import DaemonFile, ask_daemon, daemon_url, read_daemon_file
from pagetrail.errors import PagetrailError
from pagetrail.facts.intake import last_action_number
from pagetrail.facts.paired_folder import write_paired_folder
from pagetrail.facts.settings import change_settings, home_secret, read_settings
from pagetrail.home import Home
from pagetrail.views.erasing.browser_profile import using_profile
lazy from pagetrail.page.browser.launch import open_browser

_LOCK_SECONDS = 0.5


class DaemonSecrets(Struct):
    """The secrets that outlast a restart, so that a SPARQL client and an open dashboard go on working."""

    sparql_password: str
    dashboard_path: str
    session_secret: str


@contextmanager
def only_daemon(home: Home) -> Iterator[None]:
    """Keeps a second daemon off this data folder."""
    lock = FileLock(home.create().data / "daemon.lock", timeout=_LOCK_SECONDS, mode=0o600)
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


def daemon_secrets(workspace: Workspace) -> DaemonSecrets:
    with workspace.facts() as facts:
        return DaemonSecrets(
            sparql_password=home_secret(facts, "sparql"),
            dashboard_path=home_secret(facts, "dashboard path"),
            session_secret=home_secret(facts, "dashboard session"),
        )


def last_stored_action(workspace: Workspace) -> int:
    """Its number. Those that come after it are news for the terminal."""
    with workspace.facts() as facts:
        return last_action_number(facts)


def remember_port(workspace: Workspace, port: int) -> None:
    """Keeps the port for the next start, and names it in the paired folder, where browsers look for it."""
    with workspace.facts() as facts:
        if read_settings(facts).port != port:
            change_settings(facts, port=port)
        write_paired_folder(workspace.home, facts, port)


@contextmanager
def announced(home: Home, port: int, token: str) -> Iterator[None]:
    """Lets commands find the daemon meanwhile."""
    home.daemon_file.write_bytes(msgspec.json.encode(DaemonFile(port, os.getpid(), token)))
    try:
        yield
    finally:
        home.daemon_file.unlink(missing_ok=True)


@asynccontextmanager
async def paired_browser(home: Home, url: str) -> AsyncIterator[None]:
    """Keeps a browser open, in a profile of its own, with the paired folder loaded."""
    with using_profile(home) as profile:
        async with open_browser(home.extension, profile, url):
            yield
