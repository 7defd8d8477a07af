"""The exceptions and the warning that users see."""


class PagetrailError(Exception):
    """Bad input or failed work. The message names the cause and the remedy, and is shown without a traceback."""


class PageError(PagetrailError):
    """A page cannot be read. Others may be."""

    def __init__(self, source: str, cause: str) -> None:
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}" if self.source else self.cause


class NoBrowserError(PagetrailError):
    """A browser is needed and none starts, so there is no use in trying the next page."""


class TemplateError(PagetrailError):
    """Template files cannot be used. The message has a line for each problem."""


class NotFoundError(PagetrailError):
    """What was asked for is not stored, or not yet."""


class PagetrailWarning(UserWarning):
    """The work was done, with something to know about its result."""
