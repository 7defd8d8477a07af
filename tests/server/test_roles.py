"""A recorder's key records, and is denied the dashboard, site choices and templates."""

import http.cookiejar
import urllib.error
import urllib.parse
import urllib.request

import pytest

from support import shop
from support.client import Client

OWNERS_ACTS = [
    ("/api/sites", {"site": "bank.test", "state": "allow"}, "choose where recording happens"),
    ("/api/pointing", {}, "change templates or rename blocks"),
    ("/api/block-names", {}, "change templates or rename blocks"),
    ("/api/repairs/a", {}, "change templates or rename blocks"),
    ("/api/undo/1", {}, "change templates or rename blocks"),
    ("/api/dashboard", {}, "open the dashboard"),
]


@pytest.fixture
def recorder(client, daemon):
    daemon.run("visitors", "role", "Test browser", "recorder")
    return client


def test_a_recorder_records(recorder, daemon):
    recorder.visit(shop.product()).click("#offer button")
    assert daemon.sentences("--action", "click") == ['Clicked "Add to basket" in block "Ridge Runner 2"']


@pytest.mark.parametrize(("path", "message", "act"), OWNERS_ACTS, ids=[path for path, *_ in OWNERS_ACTS])
def test_a_recorder_is_denied(recorder, path, message, act):
    assert recorder.post(path, message) == (422, {"error": f"this browser is a recorder, so it may not {act}"})


def test_a_recorder_is_told_nothing_of_the_template_files(shopper, recorder, daemon):
    visit = recorder.visit(shop.product())
    daemon.settle()
    summary = recorder.request("GET", f"/api/snapshots/{visit.snapshot}")[1]
    assert summary["marks"] and summary["templates"] == []


def test_a_recorder_cannot_enrol_again_as_an_owner(recorder, daemon):
    assert Client(daemon, "Second").post("/api/dashboard", {})[0] == 422


def test_a_recorder_can_be_made_an_owner_again(recorder, daemon):
    daemon.run("visitors", "role", "Test browser", "owner")
    assert recorder.post("/api/dashboard", {})[0] == 200


def test_a_dashboard_that_is_open_closes_when_its_key_becomes_a_recorder(client, daemon):
    cookies = http.cookiejar.CookieJar()
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies))
    [entrance] = client.post("/api/dashboard", {})[1].values()
    browser.open(urllib.parse.urljoin(daemon.url, entrance)).close()
    [cookie] = cookies
    dashboard = f"{daemon.url}{cookie.path.rstrip('/')}/records"
    browser.open(dashboard).close()
    daemon.run("visitors", "role", "Test browser", "recorder")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        browser.open(dashboard)
