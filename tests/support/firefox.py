"""Headless Firefox. All its named hosts go through the tap, which lets nothing off the machine."""

import json
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from pagetrail.home import extension_source
from support.driver import Driver, ScriptError

_ID = json.loads((extension_source() / "manifest.json").read_text())["browser_specific_settings"]["gecko"]["id"]
_UUID = "5d1c9a52-7c1e-4b7a-9f0e-3a6b2c8d4e10"
_PREFERENCES = {
    "extensions.webextensions.uuids": json.dumps({_ID: _UUID}),
    "extensions.webextensions.keepStorageOnUninstall": True,
    "extensions.webextensions.keepUuidOnUninstall": True,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.security.https_first": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "general.smoothScroll": False,
}
_NOTE_TYPING = """
  const {WebNavigationManager} = ChromeUtils.importESModule("resource://gre/modules/WebNavigation.sys.mjs");
  WebNavigationManager.setRecentTabTransitionData({typed: true, from_address_bar: true});
"""


def _program(*names):
    folders = os.pathsep.join([os.environ["PATH"], str(Path(__file__).parents[2] / ".tools" / "bin")])
    found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
    assert found, f"the tests need {names[0]} on PATH"
    return found


class Firefox(Driver):
    """`selenium` is the WebDriver. The extension may be a folder or a zip."""

    extension_origin = f"moz-extension://{_UUID}"

    def start(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = _program("firefox-esr", "firefox")
        for argument in ("-headless", "-width=1366", "-height=854", "-profile", str(self.profile)):
            options.add_argument(argument)
        proxy = {"http_port": self.tap.port, "ssl_port": self.tap.port, "allow_hijacking_localhost": self.tapped}
        for name, value in (_PREFERENCES | {f"network.proxy.{key}": value for key, value in proxy.items()}).items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(
            _program("geckodriver"),
            service_args=["--allow-system-access"],
            env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
        )
        self.selenium = webdriver.Firefox(options, service)
        self.load_extension()

    def load_extension(self):
        """Installs the extension, or updates it if it is there."""
        self.selenium.execute("INSTALL_ADDON", {"path": str(self.extension), "temporary": True})

    def quit(self):
        self.selenium.quit()

    def in_browser_window(self, script, *arguments):
        """Runs the body of an async function in Firefox's own window."""
        with self.selenium.context("chrome"):
            return self.selenium.execute_script(f"return (async () => {{ {script} }})()", *arguments)

    def goto(self, url):
        # Without the first step, Firefox would report a followed link.
        self.in_browser_window(_NOTE_TYPING)
        self.selenium.get(url)

    def _run(self, expression):
        try:
            return self.selenium.execute_script(f"return {expression}")
        except WebDriverException as error:
            raise ScriptError(error.msg) from None

    def _pointer_at(self, x, y):
        chain = ActionChains(self.selenium, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        return chain

    def click_at(self, x, y, *, middle=False):
        chain = self._pointer_at(x, y)
        chain.w3c_actions.pointer_action.click(button=MouseButton.MIDDLE if middle else MouseButton.LEFT)
        chain.perform()

    def click_often(self, selector, times):
        chain = self._pointer_at(*self.centre_of(selector))
        for _ in range(times):
            chain.w3c_actions.pointer_action.click()
        chain.perform()

    def move_to(self, x, y):
        self._pointer_at(x, y).perform()

    def drag(self, start, end):
        chain = self._pointer_at(*start)
        chain.w3c_actions.pointer_action.pointer_down().move_to_location(*map(round, end)).pointer_up()
        chain.perform()

    def scroll(self, pixels, at=(300, 300)):
        ActionChains(self.selenium).scroll_from_origin(ScrollOrigin.from_viewport(*map(round, at)), 0, pixels).perform()

    def write(self, text):
        ActionChains(self.selenium).send_keys(text.replace("\n", Keys.ENTER)).perform()

    def press(self, keys):
        codes = [getattr(Keys, key.upper().replace("ARROW", "ARROW_"), key) for key in keys.split("+")]
        chain = ActionChains(self.selenium)
        for code in codes:
            chain.key_down(code)
        for code in reversed(codes):
            chain.key_up(code)
        chain.perform()

    @property
    def tabs(self):
        return self.selenium.window_handles

    @property
    def tab(self):
        return self.selenium.current_window_handle

    def switch_to(self, tab):
        self.selenium.switch_to.window(tab)

    def new_tab(self):
        self.selenium.switch_to.new_window("tab")
        return self.tab

    def _close_tab(self):
        self.selenium.close()

    def stop_worker(self):
        extension = f"WebExtensionPolicy.getByID('{_ID}').extension"
        self.in_browser_window(f"await {extension}.terminateBackground({{disableResetIdleForTest: true}})")

    def screenshot(self, path):
        self.selenium.save_screenshot(str(path))
