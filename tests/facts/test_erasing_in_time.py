"""Erasing while tabs are open, outboxes are full and clocks are wrong."""

import sys

import pytest

from support.client import Client, Visit, now
from support.daemon import Daemon
from support.dashboard import open_dashboard
from support.pages import render

HOUR = 3_600_000
FAST_CLOCK = """import time
real = time.time_ns
time.time_ns = lambda: real() + 5 * 3600 * 10**9
from pagetrail.cli.main import main
main()"""


def clinic():
    return render("<title>Zebracorn</title><h1>Zebracorn</h1><a href=/x>Book</a>", "https://clinic.test/appointment")


def news():
    return render("<title>News</title><h1>News</h1><a href=/x>More</a>", "https://news.test/")


def actions(daemon, *options):
    daemon.settle()
    return [entry["action"] for entry in daemon.log(*options) if entry["action"] != "interest"]


def with_fast_clock(daemon):
    fast = Daemon(daemon.home.data.parent, (sys.executable, "-c", FAST_CLOCK))
    fast.port = daemon.port
    return fast


@pytest.mark.parametrize("seen_before", [True, False])
def test_looking_at_an_erased_tab_and_closing_it_brings_nothing_back(client, daemon, seen_before):
    began = now() - HOUR
    visit = client.visit(clinic(), began) if seen_before else None
    daemon.run("forget", "--site", "clinic.test", "--yes")
    visit = visit or client.visit(clinic(), began)
    visit.time = now()
    visit.show(visit.page)
    visit.look("h1", seconds=0.01)
    visit.act("search", words="Zebracorn")
    visit.act("unanswered", click="gone")
    visit.leave()
    client.visit(news(), previous=visit.id)
    client.visit(news(), source="clinic.test", search="Zebracorn")
    assert actions(daemon) == ["arrive", "arrive"]
    assert daemon.places_holding("clinic.test") == daemon.places_holding("Zebracorn") == []


def test_a_leave_alone_does_not_bring_back_a_visit_that_began_before_the_erasure(client, daemon):
    daemon.run("forget", "--all", "--yes")
    visit = Visit(client, clinic(), now() - HOUR)
    visit.time = now()
    visit.leave()
    assert actions(daemon) == []


def test_what_is_done_in_an_erased_tab_afterwards_begins_the_visit_anew(client, daemon):
    visit = client.visit(clinic(), now() - HOUR)
    daemon.run("forget", "--site", "clinic.test", "--yes")
    visit.time = now()
    visit.click("a")
    visit.leave()
    client.visit(clinic(), visit.time + 1, previous=visit.id)
    assert actions(daemon) == ["click", "leave", "navigate"]
    assert daemon.sentences()[1] == "Left after less than a second"


def test_a_visit_that_straddles_the_range_keeps_what_was_done_outside_it(client, daemon):
    for began in (now() - 5 * HOUR, now() - 3 * HOUR):
        visit = client.visit(clinic(), began)
        visit.time = now() - 3 * HOUR
        visit.select("h1", "Quixotically")
        visit.time = now() - HOUR
        visit.click("a")
    shown = daemon.run("forget", "--since", "4h", "--until", "2h", "--yes").stderr
    assert "(3 actions, 1 snapshot)" in shown and "Erased in part, keeping what was done outside this time: 2" in shown
    assert actions(daemon) == ["arrive", "click", "click"]


def test_the_range_sites_and_visitors_are_printed_before_erasing(client, daemon):
    visit = client.visit(clinic(), 1_600_000_000_000)
    visit.time = now()
    visit.leave()
    daemon.environment["TZ"] = "Asia/Tokyo"
    shown = daemon.run("forget", "--until", "Dec 2020", "--yes").stderr
    for line in ("until Fri 2021-01-01 00:00:00 JST", "Sites: clinic.test", "Visitors: Test browser", "Erased whole"):
        assert line in shown


def test_the_dashboard_asks_again_if_another_site_has_come_into_the_scope(client, daemon, chromium):
    client.visit(clinic())
    page = open_dashboard(daemon, chromium)
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Erase everything").click()
    page.get_by_text("Visitors: Test browser").wait_for()
    client.visit(news())
    page.get_by_role("button", name="Erase for good").click()
    page.get_by_text("This erases 2 visits").wait_for()
    page.get_by_role("button", name="Erase for good").click()
    page.get_by_text("Gone are 2 visits").wait_for()
    assert actions(daemon) == []


@pytest.mark.parametrize("running", [True, False])
def test_an_erasure_by_a_fast_clock_stops_at_the_time_when_it_was_made(client, daemon, running):
    before = now() - 1000
    if not running:
        daemon.stop()
    with_fast_clock(daemon).run("forget", "--all", "--yes")
    after = now() + 1
    if not running:
        daemon.start()
        client.greet()
    client.visit(clinic(), before)
    client.visit(news(), after)
    assert actions(daemon) == actions(daemon, "--site", "news.test") == ["arrive"]


def test_what_a_fast_machine_had_queued_stays_erased_once_its_clock_is_corrected(stopped_daemon):
    with with_fast_clock(stopped_daemon) as fast:
        client, queued = Client(fast), now() + 5 * HOUR
        fast.run("forget", "--all", "--yes")
        client.visit(clinic(), queued)
    client.daemon = daemon = stopped_daemon.start()
    client.greet()
    client.visit(clinic(), queued)
    client.visit(news())
    assert actions(daemon) == actions(daemon, "--site", "news.test") == ["arrive"]


@pytest.mark.parametrize("ahead", [5 * HOUR, -5 * HOUR])
def test_a_browser_is_judged_by_its_own_clock(client, daemon, ahead):
    daemon.run("forget", "--all", "--yes")
    pages = clinic(), news()
    client.headers["Pagetrail-Clock"] = str(now() + ahead)
    client.visit(pages[0], now() + ahead - HOUR)
    client.visit(pages[1], now() + ahead)
    assert actions(daemon) == actions(daemon, "--site", "news.test") == ["arrive"]


def test_a_retry_that_is_dated_after_the_erasure_stays_erased(client, daemon):
    click = client.visit(clinic(), now() + HOUR).click("a")
    daemon.run("forget", "--all", "--yes")
    client.send(click)
    assert actions(daemon) == []
