"""What the daemon's handlers share."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import closing
from typing import Concatenate

from aiohttp import web

from pagetrail.api.daemon_workspace import DaemonWorkspace
from pagetrail.api.policy import read_policy
from pagetrail.api.starting import daemon_secrets
from pagetrail.api.workspace import Workspace
from pagetrail.control import DaemonState, daemon_url
from pagetrail.home import Home
from pagetrail.protocol.messages import PROTOCOL
from pagetrail.server.builder_process import BuilderProcess
from pagetrail.server.lane import Lane
from pagetrail.server.sessions import Sessions
from pagetrail.sparql.engine import Engine
from pagetrail.version import __version__


class Daemon:
    """One run of the daemon.

    A handler calls a use case in one of four places: `writer` adds facts, `unpacker` checks and compresses
    snapshots, `in_thread` reads the views, and `workspace` is for small look-ups on the event loop itself.
    `changed` is set, and replaced, whenever browsers have something new to hear.
    """

    def __init__(self, home: Home, port: int, builder: BuilderProcess) -> None:
        self.home = home
        self.port = port
        self.url = daemon_url(port)
        self.builder = builder
        self.engine = Engine(home)
        self.workspace = DaemonWorkspace(home)
        self.writer = Lane(home)
        self.unpacker = Lane(home)

        self.run_id = secrets.token_hex(16)
        self.control_token = secrets.token_hex(32)
        lasting = daemon_secrets(self.workspace)
        self.sparql_password = lasting.sparql_password
        self.dashboard_path = f"/dashboard/{lasting.dashboard_path}"
        self.sessions = Sessions(self.workspace, self.dashboard_path, lasting.session_secret)

        self.patterns: dict[str, list[str]] = {}
        self.policy = read_policy(self.workspace, self.patterns)
        self.changed = asyncio.Event()
        self.mismatch: str | None = None
        self.extension_versions: dict[str, str] = {}

    async def in_thread[**Arguments, Result](
        self,
        use_case: Callable[Concatenate[Workspace, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Runs a use case in a thread and a workspace of its own, where it holds up no lane."""

        def run() -> Result:
            with closing(DaemonWorkspace(self.home)) as workspace:
                return use_case(workspace, *arguments, **keywords)

        return await asyncio.to_thread(run)

    def new_entrance(self, asker: str) -> str:
        """An address that lets one browser into the dashboard."""
        return f"{self.url}/enter/{self.sessions.new_ticket(asker)}"

    def refresh(self) -> None:
        """Has the browsers and the builder follow a change of settings, sites, keys or facts."""
        self.policy = read_policy(self.workspace, self.patterns)
        self.changed.set()
        self.changed = asyncio.Event()
        self.builder.wake()

    def note_protocol(self, protocol: int) -> None:
        older = "the extension" if protocol < PROTOCOL else "Pagetrail"
        difference = f"the extension speaks protocol {protocol} and the daemon {PROTOCOL}: update {older}"
        self.mismatch = None if protocol == PROTOCOL else difference

    def state(self) -> DaemonState:
        # The paired folder's version has a further part.
        versions = self.extension_versions.items()
        outdated = [visitor for visitor, version in versions if not f"{version}.".startswith(f"{__version__}.")]
        return DaemonState(self.mismatch, self.builder.trouble, outdated)

    def close(self) -> None:
        self.writer.close()
        self.unpacker.close()
        self.workspace.close()


DAEMON = web.AppKey("daemon", Daemon)


def daemon_of(request: web.Request) -> Daemon:
    return request.config_dict[DAEMON]
