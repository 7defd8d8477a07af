"""What the real extension costs a page, from Chromium's own trace and counters."""

import json
import re
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measure import Row, percentile, scratch_daemon
from benchmarks.pages import generated_html
from support.chromium import Chromium
from support.daemon import Daemon
from support.servers import Sites

_TICKER = "<script>setInterval(() => (document.querySelector('h2').textContent = Math.random()), 10)</script>"
_ORDER = "<tr id=r{0}><td><input type=checkbox><td>Order {0}<td><b>Sent</b> today<td><button>Open</button>"
_NAVIGATE = """async (count) => { for (let n = 0; n < count; n++) {
  history.replaceState(0, "", `/page/${Math.random()}`);
  document.body.innerHTML = `<h1>${location.pathname}</h1>${"<p>Some text</p>".repeat(50)}`;
  await new Promise((resolve) => setTimeout(resolve, n % 50 ? 8 : 400));
} }"""


def rows(quick: bool) -> Iterator[Row]:
    with scratch_daemon() as daemon, Sites() as sites:
        daemon.start().allow("shop.test")
        with Chromium(daemon.home.extension, daemon.home.data.parent / "profile") as browser:
            daemon.show(browser, sites.add("/", "<h1>Start</h1>"))

            sites.add("/picture.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
            whole = re.sub(r"/images/\d+\.png", "/picture.svg", broken := generated_html(30_000))
            # Each picture that fails makes the page's layout stale, and the next read of it pays for the update.
            for name, html in (("30,000 elements", whole), ("30,000 elements while pictures fail to load", broken)):
                calls = _extension_calls(browser, partial(_browse, daemon, browser, sites.add(f"/{len(name)}", html)))
                tasks = [event.get("tdur", 0) / 1000 for event in calls]
                yield Row(f"The extension's tasks at {name}, 99th percentile in ms", percentile(tasks, 0.99), "<=", 8)
                yield Row(f"The extension's tasks at {name}, longest in ms", max(tasks), "<=", 50)

            daemon.show(browser, sites.add("/orders", f"<table>{''.join(map(_ORDER.format, range(500)))}</table>"))
            calls = _extension_calls(browser, partial(_press_in_rows, browser))
            tasks = [event.get("tdur", 0) / 1000 for event in calls]
            yield Row(
                "The extension's tasks while a table is used, 99th percentile in ms", percentile(tasks, 0.99), "<=", 8
            )

            daemon.show(browser, sites.add("/ticker", generated_html(3_000) + _TICKER))
            seconds = 8 if quick else 30
            busy = sum(event.get("tdur", 0) for event in _extension_calls(browser, lambda: time.sleep(seconds)))
            yield Row("Percent of a core on a page that changes 100 times a second", busy / seconds / 1e4, "<=", 2)

            browser.goto(sites.url("/", "off.test"))
            time.sleep(1)
            yield Row(
                "Calls into the extension on a site that is off",
                len(_extension_calls(browser, lambda: time.sleep(2))),
                "<=",
                0,
            )

            daemon.show(browser, sites.url("/"))
            heaps = []
            for count in (100, 200 if quick else 1000):
                browser.evaluate(_NAVIGATE, count)
                browser.cdp("HeapProfiler.collectGarbage")
                heaps.append(browser.cdp("Runtime.getHeapUsage")["usedSize"] / 1e6)
            yield Row(
                f"Growth of the page's heap over {count:,} in-page navigations, in MB", heaps[1] - heaps[0], "<=", 1
            )


def _browse(daemon: Daemon, browser: Chromium, url: str) -> None:
    daemon.show(browser, url)
    for _ in range(5):
        browser.scroll(600)
        time.sleep(0.3)
        browser.click_at(700, 300)


def _press_in_rows(browser: Chromium) -> None:
    for row in range(10):
        for control in ("button", "input"):
            browser.click(f"#r{row} {control}")
            time.sleep(0.3)


def _extension_calls(browser: Chromium, job: Callable[[], None]) -> list[dict]:
    """Each call from the browser into a content script."""
    browser.context.browser.start_tracing(categories=["devtools.timeline"])
    job()
    events = json.loads(browser.context.browser.stop_tracing())["traceEvents"]
    calls = (event for event in events if event["name"] == "FunctionCall")
    return [event for event in calls if "/content/" in event["args"].get("data", {}).get("url", "")]
