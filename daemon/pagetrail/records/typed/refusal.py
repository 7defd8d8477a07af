"""Why a text stays text."""

TWO_WAYS = "could be read two ways"


class NotTyped(Exception):
    """A text is not plainly a value of the type. The message ends the sentence `"text" ...`."""
