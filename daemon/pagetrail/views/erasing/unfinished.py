"""Every start and every command first finishes an erasure that was cut off. Usually there is none to load code for."""

from collections.abc import Callable

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS, fault_in_words
lazy from pagetrail.views.erasing.steps import finish_erasing


def resume_erasing(home: Home, show_progress: Callable[[int], None] = lambda waiting: None) -> str | None:
    """Finishes any erasure that was cut off, and says why if it cannot."""
    for each in (home, home.demo):
        if each.has_erasing_left():
            try:
                finish_erasing(each, show_progress)
            except (PagetrailError, *STORAGE_ERRORS) as error:
                return f"Erasing is not finished, and is tried again: {fault_in_words(error)}."
    return None
