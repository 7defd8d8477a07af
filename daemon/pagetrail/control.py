"""How commands reach the running daemon."""

import json
from typing import Any

from pagetrail.home import Home


def ask_daemon(home: Home, method: str = "GET", path: str = "/control") -> dict[str, Any] | None:
    """The daemon's answer, with its `url` and `pid`, or None if it is not running."""
    try:
        details = json.loads(home.daemon_file.read_bytes())
    except (OSError, ValueError):
        return None
    import http.client

    connection = http.client.HTTPConnection("127.0.0.1", details["port"], timeout=10)
    try:
        connection.request(method, path, headers={"Authorization": f"Bearer {details['token']}"})
        response = connection.getresponse()
        answer = json.load(response)
    except (OSError, ValueError, http.client.HTTPException):
        return None
    finally:
        connection.close()
    # The file outlives a killed daemon, whose port anything may have taken since.
    if response.status != 200 or not isinstance(answer, dict):
        return None
    return {**answer, "url": f"http://127.0.0.1:{details['port']}", "pid": details["pid"]}


def notify_daemon(home: Home) -> bool:
    """Tells the daemon that a command changed the facts. False if none is running."""
    return ask_daemon(home, "POST") is not None
