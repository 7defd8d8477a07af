"""The daemon's guards and limits."""

import gzip
import json
import stat

import msgspec
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import generate_types
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.intake import decode_action
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library
from pagetrail.views.pages.pipeline import find_blocks, find_records
from support import shop
from support.client import Client
from support.daemon import Daemon

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2**70) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=5,
)


def test_only_the_health_check_is_open_and_foreigners_are_refused(client, daemon):
    nobody = {"Authorization": ""}
    assert client.request("GET", "/health", headers=nobody)[0] == 200
    for method, path in (
        ("GET", "/"),
        ("GET", "/api/policy"),
        ("GET", "/control"),
        ("GET", "/sparql"),
        ("GET", "/api/snapshots/a"),
    ):
        assert client.request(method, path, headers=nobody)[0] == 401, path
    for path in ("actions", "snapshots", "sites", "enrol", "pointing", "repairs/a", "dashboard"):
        assert client.request("POST", f"/api/{path}", b"{}", nobody)[0] == 401, path
    for foreign in (
        {"Host": "evil.test"},
        {"Origin": "http://evil.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert client.request("GET", "/api/policy", headers=foreign)[0] == 403
    listening = psutil.Process(daemon.process.pid).net_connections()
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    assert stat.S_IMODE(daemon.home.data.stat().st_mode) == 0o700


def test_a_second_daemon_a_taken_port_and_newer_data_get_clear_messages(daemon, tmp_path):
    assert "already running" in daemon.run("start", "--port", "0", status=1).stderr
    other = Daemon(tmp_path / "other")
    assert "another program is using it" in other.run("start", "--port", daemon.port, status=1).stderr
    open_facts(other.home).execute("PRAGMA user_version = 999")
    assert "newer Pagetrail" in other.run("log", status=1).stderr


def test_a_bad_action_blocks_no_other_and_a_repeat_is_stored_once(client, daemon):
    visit = client.visit(shop.listing())
    good = visit.action("click", target={"label": "Good"})
    batch = {"protocol": 1, "actions": [{"kind": "explode"}, good, {**good, "id": "x", "url": "file:///a"}, good]}
    assert [refusal["position"] for refusal in client.post("/api/actions", batch)[1]["refused"]] == [0, 2]
    assert client.post("/api/actions", b"{")[0] == 400
    assert client.post("/api/actions", {"protocol": 99, "actions": []})[0] == 426
    daemon.settle()
    assert len(daemon.log("--action", "click")) == 1
    assert "protocol 99" in daemon.status()["problems"][0]


def test_what_is_over_a_limit_is_refused_quickly_in_little_memory(client, daemon):
    def snapshot(xml, count):
        layout = {name: [0] * count for name in ("x", "y", "width", "height", "style")}
        return gzip.compress(
            msgspec.json.encode(msgspec.structs.replace(shop.listing().snapshot, xml=xml, **layout)), 1
        )

    refused = {
        "64 MB": gzip.compress(bytes(50_000_000), 1) * 40,
        "200,000": snapshot(f"<html>{'<a/>' * 200_000}</html>", 200_001),
        "1,000": snapshot("<a>" * 1001 + "</a>" * 1001, 1001),
        "more than elements": snapshot('<!DOCTYPE a [<!ENTITY b SYSTEM "b">]><a>&b;</a>', 1),
    }
    process = psutil.Process(daemon.process.pid)
    for cause, body in refused.items():
        before = process.cpu_times().user
        status, answer = client.upload(body)
        assert status in (413, 422) and cause in answer["error"] and process.cpu_times().user - before < 1
    assert process.memory_info().rss < 500_000_000
    assert client.upload(snapshot("<a>" * 1000 + "x" + "</a>" * 1000, 1000))[0] == 200
    daemon.settle()
    assert daemon.query("SELECT * FROM failures") == []


@given(
    st.sampled_from(["xml", "x", "width", "style", "styles", "inner", "slots", "url", "window"]),
    JSON,
    st.integers(0, 60),
)
def test_a_damaged_snapshot_is_refused_or_else_can_be_read(name, value, position):
    message = msgspec.to_builtins(shop.product(101).snapshot)
    if isinstance(message[name], list) and position < len(message[name]):
        message[name] = [*message[name][:position], value, *message[name][position + 1 :]]
    else:
        message[name] = value
    try:
        (page := PageTree(decode_snapshot(json.dumps(message).encode()))).check()
    except PagetrailError as error:
        assert "snapshot" in str(error)
    else:
        assert find_records(page, Library([]), (), (), Memory()).extraction.records == []
        assert len(find_blocks(page, "stable", []).regions.parents) < len(page)


@given(
    st.binary(max_size=40) | st.dictionaries(st.sampled_from(["kind", "id", "time", "target"]), JSON).map(json.dumps)
)
def test_what_is_not_an_action_gets_a_message(message):
    with pytest.raises(PagetrailError, match="not an action"):
        decode_action(message)


def test_days_are_the_visitors_own(client, daemon):
    visit = client.visit(shop.listing(), shop.NOON)
    visit.offset = 13 * 60
    visit.click("h1")
    daemon.settle()
    assert sorted(path.stem for path in daemon.home.activity.glob("*.txt")) == ["2024-01-02", "2024-01-03"]
    assert daemon.log()[-1]["time"].startswith("2024-01-03T01:00:00")


def test_a_renamed_visitor_is_renamed_in_the_past(shopper, daemon):
    Client(daemon, "Second").visit(shop.listing())
    daemon.run("visitors", "rename", "Test browser", "Laptop")
    daemon.stop()
    assert len(daemon.log("--visitor", "laptop")) == len(daemon.log()) - 1
    assert "Test browser" not in "".join(path.read_text() for path in daemon.home.activity.iterdir())


def test_the_extensions_types_are_those_of_the_protocol():
    assert generate_types.TARGET.read_text(encoding="utf-8") == generate_types.declarations()
