"""The report's figures equal those of simulated visitors whose behaviour is known."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import shop
from support.client import Client
from support.daemon import Daemon
from support.driver import wait_until
from support.shop import DAY, NOON

PAGE = """<title>Plans</title><body style="margin:0"><main><h1>Plans</h1>
  <section style="height:1200px"><h2>Prices</h2><p>Every plan comes with <em>free returns</em> and a year of support.</p>
    <button id=broken type=button>Compare</button></section>
  <section style="height:1200px"><h2>Questions</h2><p id=question>How long does delivery take, and who pays for it?</p></section>
  <form onsubmit="this.reset(); return false" style="height:1200px"><h2>Sign up</h2><label>Name <input id=name></label>
    <label>Town <input id=town></label><button id=join>Join</button></form></main>"""


def visitors_who_saw(daemon, block):
    return sum(
        row["seen"]
        for report in daemon.json_lines("report", "--json")
        for row in report["blocks"]
        if row["name"] == block
    )


def test_simulated_visitors_in_real_browsers(launch, daemon, sites):
    url = sites.add("/plans", PAGE)
    visits = (("chromium", 1366, "reads"), ("chromium", 500, "gives up"), ("firefox", 0, "joins"))
    for visitors, (name, width, script) in enumerate(visits):
        browser = launch(name)
        if width:
            browser.page.set_viewport_size({"width": width, "height": 700})
        daemon.show(browser, url)
        browser.select("em")
        wait_until(lambda visitors=visitors: visitors_who_saw(daemon, "Prices") > visitors)
        if script == "reads":
            for _ in range(3):
                browser.click("#broken")
            wait_until(lambda: daemon.query("SELECT count(*) FROM entries WHERE unanswered") == [(3,)])
        else:
            browser.evaluate("() => document.querySelector('form').scrollIntoView()")
            browser.type("#name", "Simulated")
            wait_until(lambda visitors=visitors: visitors_who_saw(daemon, "Sign up") == visitors)
            if script == "joins":
                browser.type("#town", "Simulated")
                browser.click("#join")
                daemon.wait_for_entry("Submitted form")
        left = daemon.query("SELECT count(*) FROM entries WHERE action = 'leave'")
        browser.goto("about:blank")
        wait_until(lambda left=left: daemon.query("SELECT count(*) FROM entries WHERE action = 'leave'") > left)

    [report] = daemon.json_lines("report", "--json")
    blocks = {row["name"]: [row[key] for key in ("loaded", "seen", "acted", "clicks")] for row in report["blocks"]}
    assert [blocks[name] for name in ("Prices", "Questions", "Sign up")] == [[3, 3, 3, 3], [3, 0, 0, 0], [3, 2, 2, 1]]
    [prices] = (row for row in report["blocks"] if row["name"] == "Prices")
    assert [(each["text"], each["visitors"]) for each in prices["passages"]] == [("free returns", 3)]
    assert prices["median_seconds_in_view"] >= 1.5
    [form] = report["forms"]
    assert form["submitted"] == 1
    assert [(field["name"], field["reached"], field["stopped"]) for field in form["fields"]] == [
        ("Name", 2, 1),
        ("Town", 1, 0),
    ]
    assert [(row["label"], row["times"]) for row in report["rage_clicks"] + report["dead_clicks"]] == [
        ("Compare", 1),
        ("Compare", 3),
    ]
    assert [(row["from"], row["to"], row["visitors"]) for row in report["block_paths"]] == [("Prices", "Sign up", 2)]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """One early visitor to the shop, and three later ones, of whom two are in a group."""
    with Daemon(tmp_path_factory.mktemp("study")) as daemon:
        daemon.write_template("shop.icdl", shop.shop_template())
        shop.go_round(Client(daemon))
        for number in range(3):
            client = Client(daemon, f"Simulated {number}")
            shop.go_round(client, NOON + (5 + number) * DAY)
            client.visit(shop.product(102), NOON + 9 * DAY).look("#materials", seconds=0.7 + number)
        daemon.run("visitors", "group", "Early", "Test browser")
        daemon.run("visitors", "group", "Late", "Simulated 0", "Simulated 1")
        daemon.settle()
    return daemon


def reported(study, key, *options):
    return [report[key] for report in study.json_lines("report", "--json", *options)]


def test_groups_compare(study):
    assert reported(study, "visitors", "--pages", "product", "--group", "early", "--versus-group", "late") == [1, 2]


def test_periods_compare(study):
    periods = ("--until", "2024-01-04", "--versus-since", "2024-01-05")
    assert reported(study, "visitors", "--pages", "product", *periods) == [1, 3]


def test_a_period_that_holds_everything_gives_the_totals(study):
    assert reported(study, "blocks", "--since", "2020-01-01") == reported(study, "blocks")


def test_the_spreadsheet_has_a_row_a_block(study):
    rows = csv.DictReader(study.run("report", "--csv", "blocks").stdout.splitlines())
    assert [row["id"] for row in rows] == [block["id"] for blocks in reported(study, "blocks") for block in blocks]


def test_the_documented_sql_gives_the_report_from_parquet(study, tmp_path):
    reports = study.json_lines("report", "--json")
    study.run("export", tmp_path / "tables", "--parquet")
    sql = re.search(
        r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs/studies.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
    answer = subprocess.run(
        [sys.executable, "-m", "chdb", sql, "JSONEachRow"], cwd=tmp_path, capture_output=True, check=True
    )
    figures = ("loaded", "seen", "acted", "clicks", "median_seconds_in_view")
    theirs = {
        (row["site"], row["pages"], row["id"]): [float(row[name]) for name in figures]
        for row in map(json.loads, answer.stdout.split(b"\n")[:-1])
    }
    assert theirs == {
        (each["site"], each["key"], row["id"]): [row[name] for name in figures]
        for each in reports
        for row in each["blocks"]
    }
