"""How the builder tells the daemon that it is alive: by lines on its standard error, which need no disk."""

import os
import sys
from contextlib import suppress

# No message begins with these control characters.
WORKING, DONE, FAILING = "\x01", "\x02", "\x03"


def send_pulse(kind: str, cause: str = "") -> None:
    # The daemon may have been killed.
    with suppress(OSError):
        os.write(sys.stderr.fileno(), f"{kind}{' '.join(cause.split())}\n".encode(errors="replace"))
