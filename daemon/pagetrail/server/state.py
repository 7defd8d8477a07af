"""What the daemon's handlers share."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import msgspec
from aiohttp import web
from cachetools import TTLCache

from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import home_secret, read_settings, sites_in
from pagetrail.home import Home
from pagetrail.protocol.messages import PROTOCOL, Policy
from pagetrail.server.builder_process import BuilderProcess
from pagetrail.server.lane import Lane
from pagetrail.sparql.engine import Engine
from pagetrail.views.database import ViewsReplacedError, open_views, recovering_from_damage

_TICKET_SECONDS = 300
Result = TypeVar("Result")


class Daemon:
    """`writer` adds facts, `unpacker` checks and compresses snapshots, and `facts` is for small look-ups."""

    def __init__(self, home: Home, port: int, builder: BuilderProcess) -> None:
        self.home = home
        self.port = port
        self.builder = builder
        self.run_id = secrets.token_hex(16)
        self.control_token = secrets.token_hex(32)
        self.facts = open_facts(home)
        self.writer = Lane(home)
        self.unpacker = Lane(home)
        self.patterns: dict[str, list[str]] = {}
        self.policy = self._read_policy()
        self.changed = asyncio.Event()
        self.mismatch: str | None = None
        self.extension_versions: dict[str, str] = {}
        self.engine = Engine(home)
        self.sparql_password = home_secret(self.facts, "sparql")
        self.dashboard_path = f"/dashboard/{home_secret(self.facts, 'dashboard path')}"
        self.dashboard_cookie = home_secret(self.facts, "dashboard cookie")
        self._tickets: TTLCache[str, bool] = TTLCache(100, _TICKET_SECONDS)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def read(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Runs `job(views, *arguments)` in a thread, with a connection of its own."""

        def with_views() -> Result:
            with recovering_from_damage(self.home), closing(open_views(self.home)) as views:
                return job(views, *arguments)

        try:
            return await asyncio.to_thread(with_views)
        except ViewsReplacedError:
            self.builder.wake()
            raise

    def new_entrance(self) -> str:
        """An address that lets one browser into the dashboard."""
        self._tickets[ticket := secrets.token_hex(16)] = True
        return f"{self.url}/enter/{ticket}"

    def take_ticket(self, ticket: str) -> bool:
        return self._tickets.pop(ticket, False)

    def refresh(self) -> None:
        """Call after changing settings, sites, keys or facts other than through the extension's API."""
        self.policy = self._read_policy()
        self.changed.set()
        self.changed = asyncio.Event()
        self.builder.wake()

    def note_protocol(self, protocol: int) -> None:
        older = "the extension" if protocol < PROTOCOL else "Pagetrail"
        difference = f"the extension speaks protocol {protocol} and the daemon {PROTOCOL}: update {older}"
        self.mismatch = None if protocol == PROTOCOL else difference

    def close(self) -> None:
        self.writer.close()
        self.unpacker.close()
        self.facts.close()

    def _read_policy(self) -> Policy:
        settings = read_settings(self.facts)
        allowed, off, blocked = (sites_in(self.facts, state) for state in ("allow", "off", "block"))
        policy = Policy("", settings.everywhere, settings.search_words, allowed, off, blocked, self.patterns)
        policy.version = hashlib.sha256(msgspec.json.encode(policy)).hexdigest()[:16]
        return policy


DAEMON = web.AppKey("daemon", Daemon)


def daemon_of(request: web.Request) -> Daemon:
    return request.config_dict[DAEMON]
