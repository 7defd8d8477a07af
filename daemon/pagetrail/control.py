"""How commands reach the running daemon, and what it answers."""

lazy import http.client

import msgspec
from msgspec import Struct

from pagetrail.home import Home

_ANSWER_SECONDS = 10


class DaemonFile(Struct):
    """What a daemon leaves in the data folder while it runs. `token` opens its /control routes."""

    port: int
    pid: int
    token: str


class DaemonState(Struct):
    """What only the running daemon knows.

    `mismatch` says how an extension's protocol differs from its own, and `trouble` why the views are not being built.
    `outdated` has the visitors whose browsers run another version of the extension.
    """

    mismatch: str | None = None
    trouble: str | None = None
    outdated: list[str] = []


class DashboardEntrance(Struct):
    """An address that lets one browser into the dashboard."""

    entrance: str


def ask_daemon(home: Home) -> DaemonState | None:
    """The daemon's state. Like every request here, it gives None if no daemon is running."""
    return _request(home, "GET", "/control", DaemonState)


def notify_daemon(home: Home) -> DaemonState | None:
    """Tells the daemon that a command changed the facts."""
    return _request(home, "POST", "/control", DaemonState)


def wake_builder(home: Home) -> DaemonState | None:
    return _request(home, "POST", "/control/build", DaemonState)


def stop_queries(home: Home) -> DaemonState | None:
    """Has the daemon let go of the SPARQL index, so that it can be erased."""
    return _request(home, "POST", "/control/erased", DaemonState)


def ask_entrance(home: Home) -> DashboardEntrance | None:
    return _request(home, "POST", "/control/dashboard", DashboardEntrance)


def daemon_url(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def read_daemon_file(home: Home) -> DaemonFile | None:
    """The file outlives a killed daemon, so it does not show that one is running."""
    try:
        return msgspec.json.decode(home.daemon_file.read_bytes(), type=DaemonFile)
    except OSError, ValueError, msgspec.DecodeError:
        return None


def _request[Reply: Struct](home: Home, method: str, path: str, kind: type[Reply]) -> Reply | None:
    if (daemon := read_daemon_file(home)) is None:
        return None
    connection = http.client.HTTPConnection("127.0.0.1", daemon.port, timeout=_ANSWER_SECONDS)
    try:
        connection.request(method, path, headers={"Authorization": f"Bearer {daemon.token}"})
        response = connection.getresponse()
        # Any program may have taken a killed daemon's port.
        return msgspec.json.decode(response.read(), type=kind) if response.status == http.client.OK else None
    except OSError, ValueError, msgspec.DecodeError, http.client.HTTPException:
        return None
    finally:
        connection.close()
