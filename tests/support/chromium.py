"""Headless Chromium, with its back/forward cache on."""

import json

from playwright.sync_api import Error

from pagetrail.page.browser.find import QUIET_FLAGS, find_browser, needs_no_sandbox
from support.driver import Driver, ScriptError
from support.servers import SEARCH_ENGINE
from support.shared_playwright import shared_playwright

_LOOPBACK = ", ".join(f"MAP {host} 127.0.0.1" for host in ("*.test", "localhost", SEARCH_ENGINE))
_ARGUMENTS = [
    *QUIET_FLAGS,
    "--enable-unsafe-extension-debugging",
    f"--host-resolver-rules={_LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Chromium(Driver):
    """`page` and `context` are Playwright's. It loses track of a page restored from the cache, so scripts go by CDP."""

    arguments = ()

    def start(self):
        proxy = [f"--proxy-server=127.0.0.1:{self.tap.port}", "--proxy-bypass-list=<-loopback>"] if self.tapped else []
        self.context = shared_playwright().chromium.launch_persistent_context(
            self.profile,
            executable_path=find_browser(),
            headless=True,
            chromium_sandbox=not needs_no_sandbox(),
            viewport={"width": 1366, "height": 768},
            ignore_default_args=["--disable-extensions", "--disable-back-forward-cache"],
            args=[*_ARGUMENTS, *self.arguments, *proxy],
        )
        self._sessions = {}
        self.switch_to(self.context.pages[0])
        self.load_extension()

    def load_extension(self):
        """Installs the extension, or updates it if it is there."""
        session = self.context.browser.new_browser_cdp_session()
        self.extension_id = session.send("Extensions.loadUnpacked", {"path": str(self.extension)})["id"]
        self.extension_origin = f"chrome-extension://{self.extension_id}"

    def quit(self):
        self.context.close()

    def cdp(self, method, **parameters):
        if self.page not in self._sessions:
            self._sessions[self.page] = self.context.new_cdp_session(self.page)
        return self._sessions[self.page].send(method, parameters)

    def goto(self, url):
        self.cdp("Page.navigate", url=url, transitionType="typed")
        self.wait_for("() => document.readyState === 'complete'")

    def _run(self, expression):
        try:
            reply = self.cdp("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        except Error as error:
            raise ScriptError(error.message) from None
        if "exceptionDetails" in reply:
            raise ScriptError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def click_at(self, x, y, *, middle=False):
        self.page.mouse.click(x, y, button="middle" if middle else "left")

    def click_often(self, selector, times):
        self.page.mouse.click(*self.centre_of(selector), click_count=times)

    def move_to(self, x, y):
        self.page.mouse.move(x, y, steps=3)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.move_to(*end)
        self.page.mouse.up()

    def scroll(self, pixels, at=(300, 300)):
        self.page.mouse.move(*at)
        self.page.mouse.wheel(0, pixels)

    def write(self, text):
        self.page.keyboard.type(text)

    def press(self, keys):
        self.page.keyboard.press(keys)

    @property
    def tabs(self):
        # Playwright hears of new tabs only during a call.
        self.context.cookies()
        return self.context.pages

    @property
    def tab(self):
        return self.page

    def switch_to(self, tab):
        self.page = tab
        tab.bring_to_front()

    def new_tab(self):
        self.switch_to(self.context.new_page())
        return self.page

    def _close_tab(self):
        self.page.close()

    def stop_worker(self):
        self.cdp("ServiceWorker.enable")
        self.cdp("ServiceWorker.stopAllWorkers")

    def screenshot(self, path):
        self.page.screenshot(path=path)


class EverydayChromium(Chromium):
    """As a person has it: in Developer mode, and not telling pages that a program drives it."""

    arguments = ("--disable-blink-features=AutomationControlled",)

    def start(self):
        (self.profile / "Default").mkdir(exist_ok=True)
        (self.profile / "Default/Preferences").write_text(json.dumps({"extensions": {"ui": {"developer_mode": True}}}))
        super().start()
