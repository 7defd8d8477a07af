"""A capture that throws is reported, and costs the visit nothing but its snapshot."""

import shutil

import pytest
from playwright.sync_api import expect

from support.browsers import DRIVERS
from support.dashboard import open_dashboard
from support.driver import wait_until

# No page is known to make a capture throw, so a copy of the extension is given a fault.
FAULT = """
const soundSteps = Walk.prototype.steps;
Walk.prototype.steps = function* () {
  if (document.querySelector(".fatal")) throw new Error(document.body.textContent);
  yield* soundSteps.call(this);
};
"""
PAGE = "<title>Teas</title><h1>Teas</h1><p class=fatal>Lapsang Souchong</p><button>Order</button>"
PROBLEM = "The extension could not capture a page of shop.test"


@pytest.fixture
def fail_in(launch, daemon, sites, tmp_path):
    """Gives the browser, on the page that cannot be captured."""

    def fail(name):
        extension = shutil.copytree(daemon.home.extension, tmp_path / "extension")
        with (extension / "content/capture/walk.js").open("a") as script:
            script.write(FAULT)
        browser = launch(name, extension)
        daemon.show(browser, sites.add("/sound", "<h1>Sound</h1>", "other.test"))
        daemon.allow("shop.test")
        browser.goto(sites.add("/", PAGE))
        wait_until(lambda: daemon.status()["problems"], timeout=20)
        return browser

    return fail


@pytest.mark.parametrize("name", DRIVERS)
def test_status_names_the_site_and_the_visit_goes_on(fail_in, daemon, name):
    browser = fail_in(name)
    browser.click("button")
    daemon.wait_for_entry('Clicked "Order"')
    [problem] = daemon.status()["problems"]
    assert problem.startswith(f"{PROBLEM}:") and " in 1 visit " in problem and "other.test" not in problem
    assert daemon.places_holding("Lapsang") == []

    browser.evaluate("() => document.querySelector('.fatal').replaceWith('Darjeeling')")
    wait_until(lambda: b"Darjeeling" in daemon.snapshots()[-1])


def test_the_dashboard_says_so_until_the_visit_is_erased(fail_in, daemon):
    page = open_dashboard(daemon, fail_in("chromium"))
    expect(page.locator("#notices")).to_contain_text(PROBLEM)
    daemon.run("forget", "--site", "shop.test", "--yes")
    page.reload()
    expect(page.locator("#notices")).not_to_contain_text(PROBLEM)
