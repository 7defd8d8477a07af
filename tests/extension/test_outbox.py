"""Nothing lost and nothing twice, and pairing."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.browsers import DRIVERS
from support.driver import wait_until
from support.faults import FAULTS, FaultRounds
from support.servers import Response

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", DRIVERS)
def test_every_click_is_stored_once_and_in_order_under_each_fault(launch, daemon, sites, name):
    rounds = FaultRounds(daemon, launch(name, tap=True), sites, seed=7)
    for fault in FAULTS:
        rounds.play(fault)
    assert rounds.logged() == rounds.made


def test_a_full_outbox_gives_up_snapshots_and_its_actions_still_read(launch, daemon, sites, tmp_path):
    small = shutil.copytree(daemon.home.extension, tmp_path / "small")
    outbox = small / "background/outbox.js"
    outbox.write_text(outbox.read_text().replace("256 * 1024 * 1024", "6000"))
    browser = launch("chromium", small)
    daemon.show(browser, sites.add("/", "<title>First</title>"))
    daemon.stop()
    browser.goto(sites.add("/big", "<h2>Prices</h2><button>Buy</button>" + " ".join(str(7**n) for n in range(250))))
    browser.click("button")
    wait_until(lambda: browser.in_extension("() => chrome.action.getBadgeText({})") == "FULL")
    daemon.start()
    daemon.wait_for_entry('Clicked "Buy" under "Prices"')


def test_a_refusal_or_another_version_loses_nothing_else(launch, daemon, sites):
    browser = launch("chromium", tap=True)
    tap = browser.tap
    daemon.show(browser, sites.add("/", "<button id=a>Poison</button><button id=b>Fine</button>"))
    tap.intercept = lambda request: (
        Response.json({"error": "x"}, 426) if "actions" in request.path else tap.forward(request)
    )
    browser.click("#a")
    browser.click("#b")
    with browser.popup():
        browser.wait_for("() => !reload.hidden")
    tap.intercept = lambda request: (
        Response.json({"error": "x"}, 400) if b"Poison" in request.body else tap.forward(request)
    )
    daemon.wait_for_entry('Clicked "Fine"')
    assert len(daemon.log("--action", "click")) == 1


def test_a_small_change_is_sent_and_stored_small(launch, daemon, sites):
    browser = launch("chromium", tap=True)
    daemon.show(browser, sites.add("/", "<h1>Long</h1>" + "".join(f"<p>{7**n}</p>" for n in range(400))))
    browser.evaluate("() => document.querySelector('h1').append(' and changed')")
    wait_until(lambda: len(daemon.snapshots()) == 2)
    sent = [len(request.body) for request in browser.tap.traffic if request.path == "/api/snapshots"]
    stored = [size for (size,) in daemon.query("SELECT length(content) FROM pages")]
    assert sent[1] < sent[0] / 20 and stored[1] < stored[0] / 20


def test_a_store_zip_pairs_by_code_and_can_be_disconnected_alone(launch, client, daemon, sites, tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/build_extension.py", "--out", tmp_path], check=True)
    firefox = launch("firefox", next(tmp_path.glob("*-firefox.zip")))
    with firefox.popup():
        firefox.type("#code", daemon.run("pair").stdout.strip())
        firefox.press("Enter")
        firefox.wait_for("() => document.querySelector('#notices').textContent.includes('Connected')")
    daemon.show(firefox, sites.add("/", "<title>Paired</title>"))
    assert daemon.wait_for_entry("Paired")["visitor"] == "Firefox"
    daemon.run("visitors", "disconnect", "Firefox")
    with firefox.popup():
        firefox.wait_for("() => document.querySelector('#notices').textContent.includes('isconnected')")
    assert client.request("GET", "/api/policy")[0] == 200


def test_a_click_that_comes_before_the_permission_is_kept_only_where_the_site_is_on(launch, daemon, sites):
    browser = launch("chromium", tap=True)
    daemon.allow("shop.test")
    sites.add("/", '<h1>Quick</h1><button>Stay</button><a href="about:blank">Leave</a>')
    with browser.popup():
        browser.wait_for("() => notices.textContent.includes('Connected')")
    # With no web page open the policy is not watched, so the next page waits for the daemon's word.
    browser.tap.intercept = lambda request: (time.sleep(0.7), browser.tap.forward(request))[1]
    for host, control in (("off.test", "a"), ("shop.test", "a"), ("shop.test", "button")):
        browser.goto(sites.url("/", host))
        browser.click(control)
        if control == "a":
            browser.wait_for_url("about:blank")
    assert daemon.wait_for_entry('Clicked "Stay"')["block"]
    assert [entry["url"] for entry in daemon.log("--action", "click")] == [sites.url("/")] * 2


@pytest.mark.parametrize("host", ["shop.test", "off.test"])
def test_a_link_clicked_at_once_while_the_worker_is_stopped_is_kept_where_the_site_is_on(browser, daemon, sites, host):
    daemon.show(browser, sites.add("/first", "<h1>First</h1>"))
    labels = [f"Leave {number}" for number in range(3)]
    for number, label in enumerate(labels):
        link = f'<a href="about:blank" style="position: fixed; inset: 0">{label}</a>'
        url = sites.add(f"/{number}", link, host)
        browser.goto("about:blank")
        browser.stop_worker()
        browser.goto(url)
        browser.stop_worker()
        browser.click_at(50, 50)
        browser.wait_for_url("about:blank")
        if host == "shop.test":
            daemon.wait_for_entry(label)
    daemon.show(browser, sites.add("/last", "<h1>Last</h1>"))
    daemon.settle()
    clicked = [sentence.split('"')[1] for sentence in daemon.sentences("--action", "click")]
    assert clicked == (labels if host == "shop.test" else [])
