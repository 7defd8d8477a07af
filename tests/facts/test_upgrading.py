"""What the released Pagetrail stored and exported opens whole with today's code."""

import json
import shutil
from types import SimpleNamespace

import pytest

from support import shop
from support.bundles import export_study, report_of, unpacked, without
from support.client import Client
from support.driver import wait_until
from support.pages import render
from support.released import ReleasedDaemon
from support.shop import DAY, NOON

ALL_TRIPLES = "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } FILTER(!CONTAINS(STR(?s), '#action-interest')) FILTER(CONTAINS(STR(?g), ':page:') || CONTAINS(STR(?g), ':visit:')) } GROUP BY ?g ORDER BY ?g"
# The release took no samples for the learned template of the second site.
EVIDENCE = """SELECT key, time, json_extract(evidence, '$.path'), json_extract(evidence, '$.like') FROM samples
    WHERE site = 'shop.test' ORDER BY 1, 2"""
HISTORY = "SELECT file, time, content FROM template_versions ORDER BY host, number"


def deeds(daemon):
    """The log less its interests, of which today's tells fewer."""
    return [entry for entry in daemon.log() if entry["action"] != "interest"]


def figures(daemon):
    """The report less its menus' names, which today's makes more precise."""
    report = report_of(daemon)
    for block in (block for kind in report for block in kind["blocks"] if block["role"] == "Menu"):
        del block["name"]
    return report


def answers(daemon):
    # The release gave no typed values with its records.
    records = [{key: value for key, value in record.items() if key != "typed"} for record in daemon.records()]
    return {
        "log": deeds(daemon),
        "records": sorted(records, key=lambda record: record["iri"]),
        "report": figures(daemon),
        "search": daemon.json_lines("search", "Quillon", "--json"),
        "query": json.loads(daemon.run("query", ALL_TRIPLES, "--format", "json").stdout),
        "evidence": daemon.query(EVIDENCE),
        "history": daemon.query(HISTORY),
        "sites": daemon.run("sites").stdout,
    }


def learn_template(daemon, folder):
    """One with <evidence>, for a second site."""
    (folder / "product.html").write_text(shop.html("product", 102), encoding="utf-8")
    example = {"url": shop.product(102, "second.test").url, "fields": {"name": [shop.PRODUCTS["102"]["name"]]}}
    (folder / "examples.json").write_text(json.dumps({"pages": {"product.html": example}}))
    daemon.run("learn", folder / "examples.json", "--name", "item", "--out", folder / "item.icdl")
    text = (folder / "item.icdl").read_text(encoding="utf-8")
    assert "<evidence" in text
    daemon.write_template("item.icdl", text)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A released home, the files that it exported, and what it answered."""
    folder = tmp_path_factory.mktemp("released")
    with ReleasedDaemon(folder / "daemon") as daemon:
        client = Client(daemon)
        daemon.write_template("shop.icdl", shop.shop_template())
        learn_template(daemon, folder)
        shop.go_round(client)
        daemon.run("settings", "size-cap", "0.001kB")
        wait_until(lambda: not daemon.query("SELECT 1 FROM pages WHERE content NOTNULL"))
        daemon.run("settings", "size-cap", "1GB")
        client.visit(shop.product(102), NOON + DAY).click("#offer button")
        client.visit(shop.product(102, "second.test"), NOON + DAY + 1000)
        account = render("<title>Account</title><h1>Hello, Quillon</h1>", "https://shop.test/account")
        client.visit(account, NOON + 2 * DAY).click("h1")
        daemon.write_template("shop.icdl", shop.shop_template().replace("#materials p", "#redesigned p"))
        export_study(daemon, folder / "bundle")
        client.visit(account, NOON + 3 * DAY).click("h1")
        export_study(daemon, folder / "malformed")
        export_study(daemon, folder / "blanked", "--blank", "Quillon")
        daemon.settle()
        daemon.run("export", folder / "backup")
        expected = answers(daemon)
    assert all(expected.values()) and len(expected["query"]["results"]["bindings"]) > 10
    assert {"materials": "kept"} in [record["origins"] for record in expected["records"]]
    return SimpleNamespace(folder=folder, home=daemon.home, answers=expected)


@pytest.fixture
def upgraded(released, stopped_daemon):
    shutil.copytree(released.home.data, stopped_daemon.home.data)
    return stopped_daemon


def test_a_released_home_gives_the_same_answers(released, upgraded):
    assert answers(upgraded) == released.answers


def test_a_menu_has_todays_name_though_a_size_capped_page_has_the_released_one(upgraded):
    [report] = upgraded.json_lines("report", "--json", "--site", "shop.test", "--pages", "product")
    assert [block["name"] for block in report["blocks"] if block["role"] == "Menu"] == ["Main menu"]


def test_a_released_home_gives_the_same_answers_from_its_facts_alone(released, upgraded):
    for path in upgraded.home.data.glob("views.sqlite*"):
        path.unlink()
    upgraded.start().settle()
    assert answers(upgraded) == released.answers


def test_a_released_backup_gives_the_same_answers(released, stopped_daemon):
    stopped_daemon.run("import", released.folder / "backup")
    assert answers(stopped_daemon) == released.answers


def test_a_released_bundle_gives_what_it_gave_then(released, stopped_daemon, tmp_path):
    then = ReleasedDaemon(tmp_path / "then")
    for home in (then, stopped_daemon):
        home.run("import", released.folder / "bundle")
    assert (deeds(stopped_daemon), figures(stopped_daemon)) == (deeds(then), figures(then))


def test_a_released_bundle_with_a_page_seen_twice_imports(released, stopped_daemon):
    assert b'"content":}' in unpacked(released.folder / "malformed")
    stopped_daemon.run("import", released.folder / "malformed")
    first, second = (
        without(entry, "time", "visit", "id") for entry in stopped_daemon.log() if 'Clicked "Hello' in entry["text"]
    )
    assert first == second and second["block"]


@pytest.mark.parametrize("order", [("malformed", "blanked"), ("blanked", "malformed")])
def test_of_two_released_bundles_the_more_blanked_stands(released, stopped_daemon, order):
    for name in order:
        stopped_daemon.run("import", released.folder / name)
    assert stopped_daemon.places_holding("Quillon") == [] != stopped_daemon.places_holding("Hello, XXX")


def test_todays_bundle_corrects_a_released_one_under_the_same_pseudonym(released, upgraded, tmp_path):
    then = ReleasedDaemon(tmp_path / "researcher")
    then.run("import", released.folder / "bundle")
    [participant] = then.json_lines("visitors", "--json")
    said = export_study(upgraded, tmp_path / "corrected", "--leave-out", "shop.test/account").stdout
    (researcher := then.upgraded()).run("import", tmp_path / "corrected")
    assert participant["name"] in said
    assert [visitor["id"] for visitor in researcher.json_lines("visitors", "--json")] == [participant["id"]]
    assert researcher.places_holding("Quillon") == []
    assert 'Selected "waterproof" in block "Materials"' in researcher.sentences()


def test_the_release_says_that_todays_files_are_newer(upgraded, tmp_path):
    upgraded.run("export", tmp_path / "backup")
    assert "newer Pagetrail" in ReleasedDaemon(tmp_path / "then").run("import", tmp_path / "backup", status=1).stderr
