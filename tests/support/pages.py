"""Pages for tests, rendered in one real browser that all tests share."""

from functools import cache

from pagetrail.page.browser.thread import BrowserThread
from pagetrail.page.links import at_address
from pagetrail.page.sources.model import SavedPage
from pagetrail.page.tree import PageTree


def render(html, url="https://shop.test/"):
    """The HTML's tree at that address, with scripts off. Shadow roots can be declared, and frames use `srcdoc`."""
    return at_address(PageTree(with_renderer(lambda renderer: renderer.render_saved(SavedPage(html, url)))), url)


def with_renderer(job):
    return _browser().run(job)


@cache
def _browser():
    return BrowserThread()
