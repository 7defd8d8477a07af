"""Pages for tests, rendered in one real browser that all tests share."""

import atexit
import threading
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue

from pagetrail.page.browser.render import Renderer
from pagetrail.page.tree import PageTree


def render(html, url="https://shop.test/"):
    """The HTML as a Page at that address, with scripts off. Shadow roots can be declared, and frames use `srcdoc`."""
    return PageTree(with_renderer(lambda renderer: renderer.render_saved(html.encode(), url)))


def with_renderer(job):
    """Runs `job(renderer)` on the browser's own thread, where Playwright's event loop disturbs no other."""
    result = Future()
    _jobs().put((job, result))
    return result.result()


@cache
def _jobs():
    jobs = SimpleQueue()
    thread = threading.Thread(target=_work, args=(jobs,), daemon=True)
    thread.start()
    atexit.register(thread.join)
    atexit.register(jobs.put, None)
    return jobs


def _work(jobs):
    with Renderer() as renderer:
        for job, result in iter(jobs.get, None):
            try:
                result.set_result(job(renderer))
            except Exception as error:
                result.set_exception(error)
