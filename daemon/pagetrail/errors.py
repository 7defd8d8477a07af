"""The exception and the warning that users see."""


class PagetrailError(Exception):
    """Bad input or failed work. The message names the cause and the remedy, and is shown without a traceback."""


class PagetrailWarning(UserWarning):
    """The work was done, with something to know about its result."""
