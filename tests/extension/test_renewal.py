"""After an upgrade the loaded extension renews itself, and nothing that waits in it is lost."""

import shutil

import pytest

from pagetrail.home import extension_source
from support.chromium import EverydayChromium
from support.driver import wait_until
from support.firefox import Firefox
from support.mirrors import drawing
from support.released import ReleasedDaemon

DRIVERS = {"chromium": EverydayChromium, "firefox": Firefox}
PAGE = "<title>Shop</title><h2>Prices</h2><button id=a>Before</button><button id=b>After</button>"
PAGE += drawing("<input id=f>", "o.textContent = f.value")


def visits(daemon):
    return daemon.query("SELECT count(*) FROM visits")[0][0]


def check_that_it_goes_on(daemon, browser):
    """The open tab is recorded again with no reload, and keeps the draft that it had."""
    wait_until(lambda: visits(daemon) == 2)
    daemon.wait_until_recorded(browser)
    browser.click("#b")
    daemon.wait_for_entry('Clicked "After"')
    assert [sentence.split('"')[1] for sentence in daemon.sentences("--action", "click")] == ["Before", "After"]
    assert len({entry["visitor"] for entry in daemon.log()}) == 1
    assert b"Pangolin" not in daemon.snapshots()[-1]


@pytest.mark.parametrize("name", DRIVERS)
def test_the_released_extension_delivers_its_outbox_and_is_renewed(name, sites, tmp_path):
    with (
        ReleasedDaemon(tmp_path / "daemon") as released,
        DRIVERS[name](released.home.extension, tmp_path / "p") as browser,
    ):
        released.show(browser, sites.add("/", PAGE))
        today = released.upgraded()
        browser.click("#a")
        browser.type("#f", "Pangolin")
        with today:
            assert today.wait_for_entry('Clicked "Before"')["block"]
            assert "another version of the extension" in today.status()["problems"][0]
            if name == "firefox":
                browser.stop_worker()
                browser.new_tab()
                browser.close_tab()
            else:
                page = browser.tab
                browser.new_tab()
                browser.cdp("Page.navigate", url=f"{browser.extension_origin}/popup/popup.html")
                browser.switch_to(page)
            check_that_it_goes_on(today, browser)
            assert today.status()["problems"] == []


def start_a_later_version(daemon, folder):
    shutil.copytree(extension_source().with_name("daemon"), folder / "daemon")
    shutil.copytree(extension_source(), folder / "extension")
    with (folder / "extension/background/main.js").open("a") as script:
        script.write('chrome.storage.local.set({ renewed: "yes" });\n')
    daemon.environment["PYTHONPATH"] = str(folder / "daemon")
    daemon.start()


@pytest.mark.parametrize("name", DRIVERS)
def test_the_extension_renews_itself_when_the_daemon_has_another(name, daemon, sites, tmp_path):
    with DRIVERS[name](daemon.home.extension, tmp_path / "profile") as browser:
        daemon.show(browser, sites.add("/", PAGE))
        daemon.stop()
        browser.click("#a")
        browser.type("#f", "Pangolin")
        start_a_later_version(daemon, tmp_path / "later")
        check_that_it_goes_on(daemon, browser)
        assert browser.in_extension("() => chrome.storage.local.get()") == {"renewed": "yes"}


def test_a_chromium_that_a_program_drives_is_not_renewed_since_it_would_disable_the_extension(
    chromium, daemon, sites, tmp_path
):
    daemon.show(chromium, sites.add("/", PAGE))
    daemon.stop()
    start_a_later_version(daemon, tmp_path / "later")
    wait_until(lambda: daemon.query("SELECT 1 FROM visit_summaries WHERE present > 8000"))
    chromium.click("#b")
    daemon.wait_for_entry('Clicked "After"')
    assert visits(daemon) == 1
