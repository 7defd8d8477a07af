"""Renders pages in a headless browser, and captures them with the extension's own scripts."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property

from pagetrail.errors import NoBrowserError, PagetrailError
from pagetrail.home import extension_source
from pagetrail.page.browser.find import QUIET_FLAGS, find_browser, needs_no_sandbox
from pagetrail.page.encoding import content_type
from pagetrail.page.sources.model import XHTML_TYPE, SavedPage
from pagetrail.page.sources.resources import saved_resource, shown_at
from pagetrail.page.tree import decode_snapshot
from pagetrail.protocol.messages import Snapshot

try:
    from playwright.sync_api import Browser, Error, Frame, Route, ViewportSize, sync_playwright
    from playwright.sync_api import Page as Tab
except ImportError:
    raise NoBrowserError(
        "rendering a page needs Playwright. Install it with `pip install 'pagetrail[render]'`, or say --no-browser."
    ) from None

WINDOW: ViewportSize = {"width": 1366, "height": 768}
_LOAD_MS = 60_000
_SETTLE_MS = 5_000
# The sandbox stops scripts and `<meta http-equiv=refresh>`.
_SAVED_PAGE_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src * data: 'unsafe-inline'; img-src * data:; font-src data:"
)
# Outside an extension, a closed shadow root can be read only by opening it.
_OPEN_SHADOW_ROOTS = """{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) { return attach.call(this, { ...options, mode: "open" }); };
}"""


@cache
def capture_source() -> str:
    """The content scripts that make a snapshot, which need nothing of an extension."""
    folder = extension_source()
    scripts = json.loads((folder / "manifest.json").read_bytes())["content_scripts"][0]["js"]
    wanted = (name for name in scripts if name.startswith(("content/privacy/", "content/capture/")))
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in wanted)


class Renderer(ExitStack):
    """One browser, started on first use. Unless it is `online`, it can reach no host at all."""

    def __init__(self, *, online: bool = False) -> None:
        super().__init__()
        self._online = online
        self._saved_tab: Tab | None = None

    @cached_property
    def browser(self) -> Browser:
        try:
            return self._start()
        except PagetrailError as error:
            raise NoBrowserError(
                f"{str(error).removesuffix('.')}. To do without a browser, say --no-browser."
            ) from None

    def _start(self) -> Browser:
        program = find_browser()
        flags = [*QUIET_FLAGS] if self._online else [*QUIET_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND"]
        with _explained(f"cannot start the browser {program} (set PAGETRAIL_BROWSER to a Chromium or Chrome)"):
            chromium = self.enter_context(sync_playwright()).chromium
            browser = chromium.launch(executable_path=program, args=flags, chromium_sandbox=not needs_no_sandbox())
        return self.enter_context(browser)

    def render_url(self, url: str) -> Snapshot:
        with _explained("cannot load the page"), self.browser.new_page(viewport=WINDOW) as tab:
            tab.add_init_script(_OPEN_SHADOW_ROOTS)
            response = tab.goto(url, wait_until="domcontentloaded", timeout=_LOAD_MS)
            if response and response.status >= 400:
                raise PagetrailError(f"the server answered {response.status} {response.status_text}".strip())
            # Some pages never fall quiet.
            with suppress(Error):
                tab.wait_for_load_state("networkidle", timeout=_SETTLE_MS)
            return decode_snapshot(_capture(tab.main_frame).encode())

    def render_saved(self, saved: SavedPage) -> Snapshot:
        """Shows the page with scripts off, and with only the styles and images that were saved with it.

        The snapshot's address is not the page's: see `at_address`.
        """
        self._saved = saved
        with _explained("cannot render the page"):
            # A tab that failed may hang or have crashed, so only one that worked is used again.
            tab, self._saved_tab = self._saved_tab or self._new_saved_tab(), None
            with ExitStack() as on_failure:
                on_failure.enter_context(tab)
                tab.goto(shown_at(saved), timeout=_LOAD_MS)
                snapshot = _capture(tab.main_frame)
                on_failure.pop_all()
            self._saved_tab = tab
        return decode_snapshot(snapshot.encode())

    def _new_saved_tab(self) -> Tab:
        tab = self.browser.new_page(viewport=WINDOW, offline=True)
        tab.route("**/*", self._serve_saved)
        return tab

    def _serve_saved(self, route: Route) -> None:
        saved, request = self._saved, route.request
        if request.is_navigation_request():
            headers = {"Content-Security-Policy": _SAVED_PAGE_POLICY, "X-DNS-Prefetch-Control": "off"}
            kind = content_type(XHTML_TYPE if saved.is_xhtml else "text/html", saved.markup, saved.charset)
            route.fulfill(body=saved.markup, content_type=kind, headers=headers)
        elif resource := saved_resource(saved, request.url):
            media_type = "text/css" if request.resource_type == "stylesheet" else resource.media_type
            route.fulfill(body=resource.content, content_type=media_type)
        else:
            route.abort()


def _capture(frame: Frame) -> str:
    children = []
    for child in frame.child_frames:
        # A frame may go away meanwhile, and one that has not loaded has nothing to show.
        with suppress(Error):
            if child.url.startswith(("http", "about:")):
                children.append([child.frame_element(), _capture(child)])
    script = f"""children => {{
      {capture_source()}
      for (const animation of document.getAnimations()) {{
        if (animation.playbackRate && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      }}
      return captureAtOnce(new Map(children.map(([frame, json]) => [frame, JSON.parse(json)])));
    }}"""
    return str(frame.evaluate(script, children))


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise PagetrailError(f"{failure}: {error.message.splitlines()[0].split(': ', 1)[-1]}") from None
