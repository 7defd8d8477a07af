"""The one exception that users see."""


class PagetrailError(Exception):
    """Bad input or failed work. The message names the cause and the remedy, and is shown without a traceback."""
