"""Lets any thread use the browser. Playwright refuses one that runs an event loop, and leaves its own on any other."""

import weakref
from collections.abc import Callable
from contextlib import suppress

from pagetrail.page.browser.render import Renderer
from pagetrail.threads import OwnThread

_CLOSING_SECONDS = 5


class BrowserThread:
    """Unless it is `online`, its browser can reach no host. One that is never closed is closed at exit."""

    def __init__(self, *, online: bool = False) -> None:
        self._thread = OwnThread()
        self._renderer = Renderer(online=online)
        self.close = weakref.finalize(self, _close, self._thread, self._renderer)

    def run[Result](self, job: Callable[[Renderer], Result]) -> Result:
        return self._thread.run(lambda: job(self._renderer))


def _close(thread: OwnThread, renderer: Renderer) -> None:
    # After Ctrl+C the browser is ending too, and may not answer.
    with thread, suppress(Exception):
        thread.run(renderer.close, _CLOSING_SECONDS)
