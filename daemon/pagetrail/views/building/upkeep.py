"""What the daemon's builder does between tasks, so that files are mended though nobody asks for them."""

import time

from pagetrail.storage.space import keep_reserve
from pagetrail.views.building.mending import Audit, retry_unwritten
from pagetrail.views.erasing.steps import finish_erasing
from pagetrail.views.progress import advance, progress
from pagetrail.views.writer import ViewsWriter

UPKEEP_SECONDS = 3
_AUDITED = "files audited"


class Upkeep:
    """Audits the files as fast as it can at first, and from then on a step every few seconds."""

    def __init__(self, writer: ViewsWriter) -> None:
        self._writer = writer
        self._audit = Audit(writer, int(progress(writer.views, _AUDITED)))
        self._is_first_audit = True
        self._due = 0.0

    def step(self) -> bool:
        """Does what is due, and says whether there may be more to do at once."""
        if time.monotonic() < self._due:
            return False
        writer = self._writer
        if not self._audit.step():
            if self._is_first_audit:
                with writer.transaction():
                    advance(writer.views, _AUDITED, self._audit.began)
            self._audit, self._is_first_audit = Audit(writer, self._audit.began), False
        if not self._is_first_audit:
            retry_unwritten(writer)
            finish_erasing(writer.home)
            keep_reserve(writer.home)
            self._due = time.monotonic() + UPKEEP_SECONDS
        return True
