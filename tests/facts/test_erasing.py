"""Erasing, and the size cap."""

import pytest

from support import shop
from support.client import Client
from support.driver import wait_until
from support.pages import render
from support.shop import DAY, NOON

PRIVATE = "<title>Zebracorn</title><h1>Zebracorn</h1><p>Quixotically <em>private</em> words.</p><a href=/x>Xylotomy</a>"


@pytest.mark.parametrize("scope", [("--site", "clinic.test"), ("--since", "2024-01-10"), ("--visitor", "Other")])
def test_no_byte_is_left_and_a_late_retry_brings_nothing_back(shopper, daemon, scope):
    before = daemon.log(), daemon.records(), daemon.json_lines("report", "--json")
    other = Client(daemon, "Other")
    visit = other.visit(render(PRIVATE, "https://clinic.test/appointment"), NOON + 20 * DAY)
    actions = [visit.select("em", "Quixotically private"), visit.click("a")]
    daemon.settle()
    assert "Zebracorn" in daemon.run("query", "SELECT ?title { ?page pt:pageTitle ?title }").stdout
    assert "1 visit on clinic.test" in daemon.run("forget", *scope, input="n\n", status=1).stderr
    assert daemon.places_holding("Zebracorn")

    daemon.run("forget", *scope, "--yes")
    other.send(*actions)
    visit.show(visit.page)
    daemon.settle()
    for word in ("Zebracorn", "Quixotically", "Xylotomy", "clinic.test", "appointment"):
        assert daemon.places_holding(word) == []
    assert (daemon.log(), daemon.records(), daemon.json_lines("report", "--json")) == before
    assert "Zebracorn" not in daemon.run("query", "SELECT ?title { ?page pt:pageTitle ?title }").stdout


def test_everything_can_be_erased_while_the_daemon_is_off(shopper, daemon):
    daemon.stop()
    daemon.run("forget", "--all", "--yes")
    assert daemon.log() == daemon.records() == []
    for word in ("Ridge Runner", "waterproof", "muddy puddles"):
        assert daemon.places_holding(word) == []


def test_the_size_cap_drops_snapshots_and_keeps_their_records_and_log(shopper, daemon):
    before = daemon.log(), daemon.records()
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    daemon.stop()
    for path in daemon.home.data.glob("views.sqlite*"):
        path.unlink()
    assert (daemon.log(), daemon.records()) == before
    assert "Not searched: the text of 3 snapshots" in daemon.run("search", "waterproof").stderr


def test_views_that_a_crash_left_incomplete_are_mended_at_the_next_start(shopper, daemon):
    def files():
        return {
            path: path.read_bytes()
            for top in (daemon.home.rdf, daemon.home.activity)
            for path in top.rglob("*.*")
            if path.is_file()
        }

    before = files()
    shopper.visit(shop.listing(), NOON).client.daemon.settle()
    whole = files()
    assert whole != before
    daemon.kill()
    for position, path in enumerate(whole):
        path.unlink() if position % 2 else path.write_bytes(b"half")
    daemon.start()
    wait_until(lambda: files() == whole, timeout=30)
