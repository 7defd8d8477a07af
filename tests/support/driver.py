"""What a test can do with a browser that has the extension loaded. Input is real, so its events are trusted."""

import json
import time
from abc import ABC, abstractmethod
from contextlib import contextmanager
from pathlib import Path

from support.servers import Tap

# `a >>> b` looks for b in the open shadow root, or the same-origin frame, of a.
_BOX = """selector => {
  let root = document, element, frames = [];
  for (const step of selector.split(">>>")) {
    if (element?.contentDocument) frames.push(element);
    root = element ? element.shadowRoot ?? element.contentDocument : root;
    element = root?.querySelector(step);
    if (!element) return null;
  }
  element.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
  let {x, y, width, height} = element.getBoundingClientRect();
  for (const frame of frames) {
    x += frame.getBoundingClientRect().x + frame.clientLeft;
    y += frame.getBoundingClientRect().y + frame.clientTop;
  }
  return width ? [x, y, width, height] : null;
}"""


class ScriptError(Exception):
    """A script threw, or its page went away."""


def wait_until(condition, timeout=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.05)
    return value


class Driver(ABC):
    """Acts on the current tab. With `tap`, `self.tap.traffic` lists what the extension sent to the daemon."""

    extension_origin: str

    def __init__(self, extension: Path, profile: Path, *, tap=False):
        self.extension, self.profile, self.tapped = extension, profile, tap
        self.tap = Tap()
        profile.mkdir(parents=True, exist_ok=True)
        self.start()

    @abstractmethod
    def start(self): ...

    @abstractmethod
    def quit(self): ...

    @abstractmethod
    def goto(self, url):
        """As if typed in the address bar."""

    @abstractmethod
    def _run(self, expression): ...

    @abstractmethod
    def click_at(self, x, y, *, middle=False): ...

    @abstractmethod
    def click_often(self, selector, times):
        """A double or a triple click."""

    @abstractmethod
    def move_to(self, x, y): ...

    @abstractmethod
    def drag(self, start, end): ...

    @abstractmethod
    def scroll(self, pixels, at=(300, 300)): ...

    @abstractmethod
    def write(self, text): ...

    @abstractmethod
    def press(self, keys):
        """Keys such as `Enter`, `Tab` or `Control+c`."""

    @property
    @abstractmethod
    def tabs(self): ...

    @property
    @abstractmethod
    def tab(self): ...

    @abstractmethod
    def switch_to(self, tab): ...

    @abstractmethod
    def new_tab(self): ...

    @abstractmethod
    def _close_tab(self): ...

    @abstractmethod
    def stop_worker(self):
        """Stops the extension's background, as the browser does when it is idle."""

    @abstractmethod
    def screenshot(self, path): ...

    def close(self):
        self.quit()
        self.tap.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def restart(self):
        self.quit()
        self.start()

    def evaluate(self, function, *arguments):
        """Calls a JavaScript function, such as `() => document.title`, in the page and awaits its JSON result."""
        return self._run(f"(async () => ({function})(...{json.dumps(arguments)}))()")

    def wait_for(self, function, *arguments):
        """The first true result of a JavaScript function, though the page may change meanwhile."""

        def attempt():
            try:
                return self.evaluate(function, *arguments)
            except ScriptError:
                return None

        return wait_until(attempt)

    def wait_for_url(self, url):
        self.wait_for("url => location.href === url && document.readyState === 'complete'", url)

    def back(self):
        self._traverse(-1)

    def forward(self):
        self._traverse(1)

    def _traverse(self, step):
        left = self.evaluate("step => (setTimeout(() => history.go(step)), location.href)", step)
        self.wait_for("left => location.href !== left && document.readyState === 'complete'", left)

    def centre_of(self, selector):
        x, y, width, height = self.wait_for(_BOX, selector)
        return x + width / 2, y + height / 2

    def click(self, selector, *, middle=False):
        self.click_at(*self.centre_of(selector), middle=middle)

    def type(self, selector, text):
        self.click(selector)
        self.write(text)

    def select(self, selector):
        """Drags across an inline element's text."""
        x, y, width, height = self.wait_for(_BOX, selector)
        self.drag((x + 1, y + height / 2), (x + width - 1, y + height / 2))

    def close_tab(self):
        self._close_tab()
        self.switch_to(self.tabs[-1])

    @contextmanager
    def popup(self):
        """Shows the popup for the current tab, in a tab of its own, which is current meanwhile."""
        page, url = self.tab, self.evaluate("() => location.href")
        self.new_tab()
        try:
            self.goto(f"{self.extension_origin}/popup/popup.html")
            find = "async url => (await chrome.tabs.query({})).find(tab => tab.url === url)?.id ?? 0"
            self.goto(f"{self.extension_origin}/popup/popup.html?tab={self.evaluate(find, url)}")
            self.wait_for("() => document.querySelector('#site-state').textContent")
            yield
        finally:
            self._close_tab()
            self.switch_to(page)

    def in_extension(self, function, *arguments):
        """Like `evaluate`, in a page of the extension."""
        with self.popup():
            return self.evaluate(function, *arguments)
