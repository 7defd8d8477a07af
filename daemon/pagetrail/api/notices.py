"""How a use case tells its front end what is worth knowing besides its result."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pagetrail.errors import PagetrailWarning


class Notices:
    """These suit a library. A front end with a screen of its own overrides them."""

    def warn(self, message: str) -> None:
        warnings.warn(message, PagetrailWarning, stacklevel=2)

    @contextmanager
    def progress(self) -> Iterator[Callable[[str], None]]:
        """Gives a function that takes a line on how far long work has come."""
        yield lambda line: None
