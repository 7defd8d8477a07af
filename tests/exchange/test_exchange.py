"""Backups, study bundles, import and publishing."""

import json
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
import zstandard

from support import shop
from support.bundles import unpacked
from support.client import Client
from support.daemon import Daemon
from support.driver import wait_until
from support.pages import render
from support.servers import Response, Server, Tap
from support.shop import DAY, NOON


@pytest.fixture
def other(tmp_path):
    return Daemon(tmp_path / "other")


def state(daemon):
    rdf = daemon.run("rdf", "--format", "nquads").stdout
    return daemon.log(), sorted(daemon.records(), key=lambda record: record["iri"]), rdf, daemon.run("sites").stdout


@pytest.fixture
def backup(shopper, daemon, tmp_path):
    """Of a shop whose template has been edited, so that a value is only kept from its earlier version."""
    daemon.write_template("shop.icdl", shop.shop_template().replace("#materials p", "#redesigned p"))
    daemon.run("sites", "block", "bank.test")
    daemon.settle()
    daemon.run("export", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_backup_holds_no_credential(backup, daemon):
    query = "SELECT secret FROM keys UNION SELECT trim(value, '\"') FROM settings WHERE name = 'secret'"
    secrets = [secret.encode() for (secret,) in daemon.query(query)]
    assert secrets and [secret for secret in secrets if secret in unpacked(backup)] == []


def test_a_backup_restores_the_log_records_rdf_and_history(backup, daemon, other):
    other.run("import", backup)
    assert state(other) == state(daemon)
    assert {"materials": "kept"} in [record["origins"] for record in other.records()]


def test_importing_a_backup_again_changes_nothing(backup, daemon, other):
    other.run("import", backup)
    assert "Added 0 actions and 0 snapshots" in other.run("import", backup, backup).stdout
    assert state(other) == state(daemon)


def test_a_backup_restores_what_was_kept_of_dropped_snapshots(backup, daemon, other):
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    daemon.run("export", backup, "--yes")
    other.run("import", backup)
    assert state(other) == state(daemon)


def test_bundles_merge_in_any_order(shopper, daemon, tmp_path):
    shop.go_round(Client(daemon, "Second"), NOON + DAY)
    files = [tmp_path / name for name in "abc"]
    for file, chosen in zip(
        files, (["--visitor", "Second"], ["--visitor", "Test browser"], ["--until", "2024-01-02"]), strict=True
    ):
        daemon.run("export", file, "--study", "--site", "shop.test", *chosen, "--yes")
    homes = [Daemon(tmp_path / name) for name in ("forwards", "backwards")]
    for home, order in zip(homes, (files, files[::-1]), strict=True):
        home.write_template("mine.icdl", shop.shop_template())
        home.run("import", *order)
    assert state(homes[0]) == state(homes[1])
    assert len(homes[0].log()) == len(daemon.log())
    assert [record["id"] for record in homes[0].records()] == [record["id"] for record in daemon.records()]
    assert [path.name for path in homes[0].home.templates.iterdir()] == ["mine.icdl"]


@pytest.fixture
def export_study(shopper, daemon, tmp_path):
    """Exports one day at the shop, for a participant whose name, search and order stand on its pages."""
    account = """<title>Zoë Quill</title><h1>Hello, Zo&euml; <b>Quill</b></h1><a href="/u/zo%C3%AB" title=QUILL>Me</a>
        <p>Results for purple galoshes</p><a href="/find?q=purple+galoshes&page=2">Next</a>"""
    elsewhere = shopper.visit(render("<title>Elsewhere</title><p>Unrelated", "https://news.test/"), NOON + 60_000)
    visit = shopper.visit(
        render(account, "https://shop.test/find?q=purple+galoshes"), NOON + 70_000, previous=elsewhere.id
    )
    visit.select("h1", "Hello, Zoë Quill")
    shopper.visit(render("<h1>Order 778899</h1>", "https://shop.test/orders"), NOON + 80_000)
    shopper.visit(render("<h1>Belated</h1>", "https://shop.test/later"), NOON + 9 * DAY)
    chosen = ("--study", "--site", "shop.test", "--until", "2024-01-05")
    return partial(daemon.run, "export", tmp_path / "bundle", *chosen)


def test_the_review_shows_all_words_and_quitting_writes_nothing(export_study, tmp_path):
    shown = export_study(input="q\n", status=1).stdout
    assert "Order 778899" in shown and "QUILL" in shown and not (tmp_path / "bundle").exists()


def test_a_bundle_holds_only_what_the_participant_saw_and_chose(export_study, tmp_path):
    export_study(input="l\n5\nb\nZoë Quill\nw\n")
    text = unpacked(tmp_path / "bundle").decode().lower()
    blanked, searched = ["zoë", "zo%c3", "quill"], ["galoshes", "muddy"]
    left_out = ["duckduckgo", "news.test", "elsewhere", "778899", "belated"]
    assert [word for word in blanked + searched + left_out if word in text] == []


def test_a_bundle_holds_none_of_the_participants_names_or_ids(export_study, shopper, daemon, tmp_path):
    export_study("--yes")
    text = unpacked(tmp_path / "bundle").decode()
    own = ["Test browser", shopper.id, *(entry["visit"] for entry in daemon.log())]
    assert [each for each in own if each in text] == []


def test_an_imported_bundle_gives_a_participants_log(export_study, other, tmp_path):
    export_study("--yes")
    other.run("import", tmp_path / "bundle")
    assert 'Selected "waterproof" in block "Materials"' in other.sentences()
    assert {entry["visitor"][:12] for entry in other.log()} == {"Participant "}


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(shopper, daemon, other, tmp_path):
    daemon.run("export", good := tmp_path / "good")
    text = unpacked(good)
    lines = text.splitlines(keepends=True)
    altered = {
        "newer Pagetrail": text.replace(b'"version":2', b'"version":3', 1),
        "truncated": b"".join(lines[:-1]),
        "taken from it": b"".join([*lines[:-2], lines[-1]]),
        "malformed": text.replace(b'"kind":"leave"', b'"kind":"explode"'),
        "XML is malformed": text.replace(b"</footer>", b"</foot>"),
        "not the name of a file": text.replace(b'"shop.icdl"', b'"../escape.icdl"'),
        "may not hold": text.replace(b'"kind":"backup"', b'"kind":"study"'),
        "over the limit": lines[0] + bytes(200_000_000),
    }
    cases = {cause: zstandard.compress(data) for cause, data in altered.items()}
    cases |= {"it is truncated": good.read_bytes()[:-3], "not a file that": b"PK\x03\x04", "it is empty": b""}
    for cause, data in cases.items():
        (bad := tmp_path / "bad").write_bytes(data)
        assert cause in other.run("import", good, bad, status=1).stderr
    assert other.query("SELECT count(*) FROM visits UNION ALL SELECT count(*) FROM visitors") == [(0,), (0,)]
    assert list(other.home.data.rglob("*.icdl")) == []


@pytest.fixture
def oxigraph(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        server.stderr.readline()
        yield f"http://127.0.0.1:{port}"
        server.terminate()


def test_publishing_sends_changes_resumes_and_removes_what_was_forgotten(shopper, daemon, oxigraph):
    def graphs():
        query = b"SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g ORDER BY ?g"
        with urlopen(Request(f"{oxigraph}/query", query, {"Content-Type": "application/sparql-query"})) as answer:
            theirs = json.load(answer)
        return theirs, json.loads(daemon.run("query", query.decode(), "--format", "json").stdout)

    def relay(request):
        request.target = oxigraph + request.target
        is_fourth = len({each.target for each in proxy.requests}) == 4 and request.target not in refused
        return refused.setdefault(request.target, Response("", 403)) if is_fourth else Tap.forward(request)

    refused = {}
    with Server(relay) as proxy:
        store = f"http://127.0.0.1:{proxy.port}/store"
        assert "403" in daemon.run("publish", store, status=1).stderr
        [(total,)] = daemon.query("SELECT count(*) FROM graphs")
        assert f"Sent {total - 3} graphs" in daemon.run("publish", store).stdout
        assert "Sent 0 graphs" in daemon.run("publish", store).stdout
        shopper.visit(shop.product(102, "second.test"))
        daemon.settle()
        assert "Sent 2 graphs and removed 0" in daemon.run("publish", store).stdout
        daemon.run("forget", "--site", "second.test", "--yes")
        assert "Sent 0 graphs and removed 2" in daemon.run("publish", store).stdout
    theirs, ours = graphs()
    assert theirs == ours and len(ours["results"]["bindings"]) == total
