"""How a use case tells its front end what is worth knowing besides its result."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from pagetrail.errors import PagetrailWarning


class Notices:
    """These suit a library. A front end with a screen of its own overrides them."""

    def warn(self, message: str) -> None:
        warnings.warn(message, PagetrailWarning, stacklevel=_depth_of_caller())

    def remark(self, sentence: str) -> None:
        """Says why an answer is empty or short."""
        self.warn(sentence)

    def announce(self, sentence: str) -> None:
        """Says that a wait begins whose progress cannot be told."""

    def counting[Row](self, records: Iterator[Row]) -> Iterator[Row]:
        """Passes on records that are being written out."""
        return records

    @contextmanager
    def progress(self) -> Iterator[Callable[[str], None]]:
        """Gives a function that takes a line on how far long work has come."""
        yield lambda line: None


def _depth_of_caller() -> int:
    """A warning should name the user's line, and not one of Pagetrail's."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return len(list(takewhile(lambda module: module.partition(".")[0] in ("pagetrail", "contextlib"), modules)))
