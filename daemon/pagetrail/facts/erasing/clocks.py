"""Finds out when an erasure was really made, if the clock was ahead at the time."""

import time
from contextlib import suppress

from pagetrail.home import Home
from pagetrail.storage.sqlite import Database
from pagetrail.times import now

# Clocks that differ by less are taken to agree.
TOLERANCE_MILLISECONDS = 2_000
_STAMP = "last-erasure"


def uptime() -> int:
    """Milliseconds by the clock that cannot be set. It starts again with the machine."""
    return time.monotonic_ns() // 1_000_000


def stamp_erasure(home: Home) -> None:
    """Has the file system date the erasure, since it may be right where one program's clock is not."""
    # A full disk must not stop an erasure.
    with suppress(OSError):
        (home.data / _STAMP).unlink(missing_ok=True)
        (home.data / _STAMP).write_bytes(b"")


def _latest_possible(home: Home, made: int, uptime_then: int) -> int:
    """By today's clock, the latest moment at which an erasure dated `made` can have been made."""
    present, uptime_now = now(), uptime()
    if made > present + TOLERANCE_MILLISECONDS:
        with suppress(OSError):
            if (stamped := (home.data / _STAMP).stat().st_mtime_ns // 1_000_000) <= present:
                return stamped
    # Sleep and restarts only make this less than the time that has passed.
    passed = uptime_now - uptime_then if uptime_now >= uptime_then else uptime_now
    return present - passed


def correct_erasures(facts: Database, home: Home) -> None:
    """Notes the real time of each erasure that is dated later than it can have been made."""
    query = "SELECT rowid, made, uptime, coalesce(corrected, made) FROM erasures WHERE made NOTNULL"
    for erasure, made, uptime_then, believed in facts.execute(query).fetchall():
        if believed - (latest := _latest_possible(home, made, uptime_then)) > TOLERANCE_MILLISECONDS:
            facts.execute("UPDATE erasures SET corrected = ? WHERE rowid = ?", [latest, erasure])
