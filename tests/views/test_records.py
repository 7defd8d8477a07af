"""Records over time, and as tables."""

import csv
import io
import json
import subprocess
from datetime import datetime, timedelta

import pyarrow.parquet as pq
import pytest
import rdflib

from pagetrail.page.markup import parse_markup
from pagetrail.times import local_time
from support import shop
from support.driver import wait_until
from support.pages import render
from support.reading import template
from support.shop import DAY, NOON


def output(daemon, *arguments):
    return subprocess.run([*daemon.command, *arguments], env=daemon.environment, capture_output=True, check=True).stdout


def spreadsheet(daemon):
    data = output(daemon, "records", "product", "--format", "csv")
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return {row["id"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


def test_a_row_and_its_page_are_one_record_with_a_price_history_and_time_in_view(shopper, daemon):
    shopper.visit(shop.product(101, price="$99.00"), NOON + 3 * DAY).look("#offer", seconds=2)
    daemon.settle()
    rows = spreadsheet(daemon)
    assert len(rows) == len(shop.PRODUCTS)
    was = shop.PRODUCTS["101"]["price"]
    assert (
        rows["101"]["price changes"].replace("-03:", "-02:").replace("-06:", "-05:")
        == f"2024-01-02: {was} → 2024-01-05: $99.00"
    )
    assert [rows["101"][name] for name in ("price", "price amount", "seconds_in_view")] == ["$99.00", "99.00", "11.0"]
    assert [record["id"] for record in daemon.records("--sort", "in-view") if record["seen"]] == ["101"]


def test_a_stored_time_counts_from_its_visit_and_another_spelling_is_no_change(shopper, daemon):
    text = template(price="b", posted="i").replace('"posted"/>', '"posted" type="datetime"/>')
    daemon.write_template("thing.icdl", text)
    for hours, price in [(0, "£120"), (2, "£120.00")]:
        page = parse_markup(f"<b>{price}</b><i>{3 + hours} hours ago</i>", "https://shop.test/notice")
        shopper.visit(page, NOON + hours * DAY // 24)
    daemon.settle()
    [record] = [record for record in daemon.records("thing") if record["url"].endswith("/notice")]
    assert (record["fields"], record["history"]) == ({"price": ["£120.00"], "posted": ["5 hours ago"]}, {})
    posted = datetime.fromisoformat(record["typed"]["posted"][0]["value"])
    assert timedelta(hours=3) <= local_time(NOON) - posted < timedelta(hours=4)


def test_the_old_price_goes_when_the_sale_ends(client, daemon):
    daemon.write_template(
        "sale.icdl",
        """<icdl host="shop.test"><ontology><concept name="product"><has object="price" type="money"/>
          <has object="was" type="money"/><has object="note"/></concept></ontology><template name="T">
          <html_tag css="b" content="product.price"/><html_tag css="del" content="product.was"/>
          <html_tag css="i" content="product.note"/></template><urls template="T"><url url="/(product.id[0-9]*)"/></urls></icdl>""",
    )
    for day, html in enumerate(["<del>$66</del> <b>$46</b> <i>New</i>", "<b>$70</b>", "Loading"]):
        client.visit(render(f"<h1>Lamp</h1><p>{html}", "https://shop.test/7"), NOON + day * DAY)
    daemon.settle()
    [record] = daemon.records("product")
    assert record["fields"] == {"price": ["$70"], "was": [], "note": ["New"]}
    assert [change["values"] for change in record["history"]["was"]] == [["$66"], []]
    assert [spreadsheet(daemon)["7"][name] for name in ("price amount", "was")] == ["70", ""]
    assert pq.read_table(io.BytesIO(output(daemon, "records", "--format", "parquet"))).to_pylist()[0]["was"] is None
    assert b"$66" in output(daemon, "records", "product")


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "+cmd", "-2+3", "a;=1+1"])
def test_a_pages_text_never_becomes_a_formula(shopper, daemon, name):
    shopper.visit(shop.product(102, name=name))
    daemon.settle()
    assert spreadsheet(daemon)["102"]["name"] == (f"'{name}" if ";" not in name else "a;'=1+1")


def test_parquet_holds_what_json_holds(shopper, daemon):
    table = pq.read_table(io.BytesIO(output(daemon, "records", "--format", "parquet"))).to_pylist()
    assert [(row["id"], row["name"], row["price_text"]) for row in table] == [
        (record["id"], *record["fields"]["name"], *record["fields"]["price"]) for record in daemon.records()
    ]


def test_every_rdf_format_holds_the_folders_triples(shopper, daemon):
    def triples(data, form):
        return {quad[:3] for quad in rdflib.Dataset().parse(data=data, format=form)}

    folder = triples(b"".join(path.read_bytes() for path in daemon.home.rdf.rglob("*.trig")), "trig")
    assert len(folder) > 300
    for ours, theirs in {"turtle": "turtle", "trig": "trig", "nquads": "nquads", "jsonld": "json-ld"}.items():
        assert triples(output(daemon, "rdf", "--format", ours), theirs) == folder


def test_a_templates_record_hides_the_pages_own_unless_asked(shopper, daemon):
    claim = json.dumps({"@context": "https://schema.org", "@type": "Product", "name": "Claimed"})
    page = shop.html("product", 102).replace("</head>", f'<script type="application/ld+json">{claim}</script></head>')
    shopper.visit(render(page, "https://shop.test/shop/products/102"))
    daemon.settle()
    assert {record["source"] for record in daemon.records("product")} == {"template"}
    assert [record["fields"]["name"] for record in daemon.records("--source", "json-ld")] == [["Claimed"]]


def test_search_finds_selections_and_blocks_in_any_script(shopper, daemon):
    shopper.visit(
        render("<h1>說明</h1><p>这双鞋非常防水而且轻便。</p><h2>Café</h2><p>Crème brûlée</p>", "https://cn.test/")
    )
    daemon.settle()
    hits = daemon.json_lines("search", "waterproof", "--json")
    assert [(hit["kind"], hit["block"]) for hit in hits[:2]] == [("selection", "Materials"), ("block", "Materials")]
    assert hits[0]["link"] == "https://shop.test/shop/products/101#:~:text=waterproof"
    for words, found in {"防水": 1, "水防": 0, "creme BRULEE": 1, '"brûlée crème"': 0, 'NEAR( " * OR -': 0}.items():
        assert len(daemon.json_lines("search", "--json", "--site", "cn.test", words)) == found, words
    assert daemon.json_lines("search", "waterproof", "--json", "--since", "1h") == []


def test_a_pages_text_cannot_act_on_the_terminal_or_break_the_log(client, daemon):
    visit = client.visit(shop.listing())
    visit.select("h1", "red\x1b[31m\x9b2J\nforged line\u202e")
    daemon.settle()
    printed = daemon.run("log").stdout + daemon.run("search", "forged").stdout + daemon.run("report").stdout
    [text_file] = daemon.home.activity.glob("*.txt")
    assert len(text_file.read_text().splitlines()) == len(daemon.log())
    assert "forged" in printed and not set(printed + text_file.read_text()) & set("\x1b\x9b\u202e")


def test_a_hit_leads_to_its_place_in_the_live_page(chromium, daemon, sites):
    page = "<h1>Birds</h1><p>A skua flew by.</p><h2 style='margin-top:3000px'>Nests</h2><p>Where the great skua breeds.</p>"
    daemon.show(chromium, sites.add("/", page))
    [hit] = wait_until(lambda: daemon.json_lines("search", "--json", "skua breed"))
    chromium.goto("about:blank")
    chromium.goto(hit["link"])
    assert chromium.wait_for("() => scrollY") > 2000
