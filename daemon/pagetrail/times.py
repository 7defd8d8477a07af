"""Times are milliseconds since 1970 UTC."""

from datetime import UTC, datetime, timedelta, timezone
from time import time_ns


def now() -> int:
    return time_ns() // 1_000_000


def local_time(time: int, offset: int | None = None) -> datetime:
    """At that many minutes east of UTC, or else in this machine's zone."""
    moment = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=time)
    return moment.astimezone(None if offset is None else timezone(timedelta(minutes=offset)))
