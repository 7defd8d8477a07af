"""Warnings and progress, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pagetrail.api.notices import Notices
from pagetrail.cli.output import warn
from pagetrail.printable import printable

_PROGRESS_SECONDS = 5


class TerminalNotices(Notices):
    def warn(self, message: str) -> None:
        warn(f"warning: {message}")

    @contextmanager
    def progress(self) -> Iterator[Callable[[str], None]]:
        """Shows how far long work has come: on one line of a terminal, and elsewhere every few seconds."""
        shown = time.monotonic()

        def show(line: str) -> None:
            nonlocal shown
            if sys.stderr.isatty():
                print(printable(line), end="\x1b[K\r", file=sys.stderr)
            elif line and time.monotonic() - shown > _PROGRESS_SECONDS:
                shown = time.monotonic()
                warn(line)

        try:
            yield show
        finally:
            show("")
