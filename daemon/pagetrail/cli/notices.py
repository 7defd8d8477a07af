"""Warnings and progress, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pagetrail.api.notices import Notices
from pagetrail.cli.output import warn
from pagetrail.printable import printable

_PROGRESS_SECONDS = 5
_RECORDS_A_LINE = 5000


class TerminalNotices(Notices):
    """Progress stands on the last line of a terminal, and elsewhere is printed every few seconds."""

    def __init__(self, *, shows_progress: bool = True) -> None:
        self._shows_progress = shows_progress
        self._last_line = ""
        self._printed = time.monotonic()

    def warn(self, message: str) -> None:
        self.tell(f"warning: {message}")

    def remark(self, sentence: str) -> None:
        self.tell(sentence)

    def announce(self, sentence: str) -> None:
        self.tell(sentence)

    def tell(self, line: str) -> None:
        """Prints a line that stays, above any progress."""
        progress = self._last_line
        self._draw("")
        warn(line)
        self._draw(progress)

    @contextmanager
    def progress(self) -> Iterator[Callable[[str], None]]:
        self._printed = time.monotonic()
        try:
            yield self._show
        finally:
            self._draw("")

    def counting[Row](self, records: Iterator[Row]) -> Iterator[Row]:
        with self.progress() as show:
            for count, record in enumerate(records, 1):
                # On a terminal the records are their own sign of progress.
                if count % _RECORDS_A_LINE == 0 and not sys.stdout.isatty():
                    show(f"{count:,} records written")
                yield record

    def _show(self, line: str) -> None:
        if not self._shows_progress:
            return
        if sys.stderr.isatty():
            self._draw(line)
        elif line and time.monotonic() - self._printed > _PROGRESS_SECONDS:
            self._printed = time.monotonic()
            warn(line)

    def _draw(self, line: str) -> None:
        if line != self._last_line:
            print(printable(line), end="\x1b[K\r", file=sys.stderr, flush=True)
            self._last_line = line
