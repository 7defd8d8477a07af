"""Settings of the interpreter that all of Pagetrail's processes share."""

import gc
import os
import sys

lazy import psutil


def collect_garbage_rarely() -> None:
    """A page is many small objects without cycles. At the usual rate, looking for cycles takes a third of the time."""
    gc.set_threshold(30_000, 10, 10)


def give_way() -> None:
    """Lets the browser and the daemon's acknowledgements go before this process."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
