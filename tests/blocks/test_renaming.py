"""A block gets a name of the user's own, in past visits too."""

import pytest
from playwright.sync_api import expect

from pagetrail.api.notices import Notices
from pagetrail.api.renaming import rename_block
from pagetrail.api.workspace import Workspace
from support import shop
from support.client import Client
from support.dashboard import open_dashboard
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"


def rename(daemon, clicked, name):
    """The block of the first click whose sentence holds those words."""
    block = next(entry["block"] for entry in daemon.log("--action", "click") if clicked in entry["text"])
    rename_block(Workspace(daemon.home, Notices()), "shop.test", block["id"], name)


def clicked_blocks(daemon):
    return [entry["block"]["name"] for entry in daemon.log("--action", "click")]


def test_a_name_given_in_the_report_reaches_the_log(shopper, daemon, chromium):
    page = open_dashboard(daemon, chromium)
    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="Product").click()
    row = page.locator("details", has_text="Materials")
    row.locator("summary").click()
    row.get_by_label("Name of this block").fill('Q&A: "what it\'s made of"')
    row.get_by_role("button", name="Rename").click()
    page.locator("summary", has_text="Q&A").wait_for()
    assert [entry["block"]["name"] for entry in daemon.log("--action", "select")] == ['Q&A: "what it\'s made of"']


def test_the_reports_field_takes_the_focus_so_that_typing_replaces_the_name(shopper, daemon, chromium):
    page = open_dashboard(daemon, chromium)
    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="Product").click()
    page.wait_for_load_state()
    row = page.locator("details", has_text="Materials")
    row.locator("summary").click()
    expect(row.get_by_label("Name of this block")).to_be_focused()
    page.keyboard.type("Fabric\n")
    expect(page.locator("summary", has_text="Fabric")).to_have_text("Fabric")


@pytest.fixture
def two_products(client, daemon):
    for number in (101, 102):
        client.visit(shop.product(number)).click("#offer button")
    return daemon


def test_a_name_reaches_the_pages_that_share_the_block(two_products):
    rename(two_products, "Add to basket", "Offer")
    assert clicked_blocks(two_products) == ["Offer", "Offer"]


@pytest.mark.parametrize(
    ("named_at", "same", "other"),
    [
        ("/index.php", "/", "/about.php"),
        ("/", "/index.php?lang=en", "/about.php"),
        ("/shop/index.html", "/shop/", "/"),
        ("/shop/", "/shop/index.html", "/index.html"),
        ("/index.html#/offers", "/#/offers", "/#/basket"),
    ],
)
def test_a_name_reaches_a_folders_page_with_or_without_its_index_file(client, daemon, named_at, same, other):
    def buy_at(path):
        client.visit(render(shop.html("product", 101), f"https://shop.test{path}")).click("#offer button")

    buy_at(named_at)
    rename(daemon, "Add to basket", "Offer")
    buy_at(same)
    buy_at(other)
    assert clicked_blocks(daemon) == ["Offer", "Offer", "Ridge Runner 2"]


def test_a_later_name_replaces_an_earlier_and_none_takes_it_away(two_products):
    own = clicked_blocks(two_products)
    for name, expected in (("Offer", ["Offer"] * 2), ("Buy box", ["Buy box"] * 2), ("", own)):
        rename(two_products, "Add to basket", name)
        assert clicked_blocks(two_products) == expected


def test_a_name_switches_no_recording_on_and_regroups_no_pages(two_products, client):
    groups = [report["key"] for report in two_products.json_lines("report", "--json")]
    rename(two_products, "Add to basket", "Offer")
    assert [report["key"] for report in two_products.json_lines("report", "--json")] == groups
    assert client.request("GET", "/api/policy")[1]["patterns"] == {}


@pytest.mark.parametrize(
    "item",
    [
        "<h2>{0}</h2><p><a href=/{0}>More of {0}</a></p>" + PROSE,
        "<div class=card style=height:70px><div><a href=/{0}>More of {0}</a></div><div>In stock</div></div>",
    ],
    ids=["a heading's section", "a card"],
)
def test_a_name_stays_with_its_block_when_the_order_changes(client, daemon, item):
    for order in (("Green", "Black", "White"), ("White", "Green", "Black")):
        visit = client.visit(render(f"<main><h1>Teas</h1><div>{''.join(map(item.format, order))}</div></main>"))
        visit.click("[href='/Green']")
        visit.click("[href='/White']")
    rename(daemon, "More of Green", "My tea")
    assert [name == "My tea" for name in clicked_blocks(daemon)] == [True, False, True, False]


def test_a_host_is_listed_as_switched_on_only_once_a_template_does_more_than_name(two_products):
    rename(two_products, "Add to basket", "Offer")
    assert two_products.run("sites").stdout == "everywhere  off\n"
    assert "Recording  nowhere yet" in two_products.run("status").stdout

    two_products.write_template("shop.icdl", shop.shop_template())
    assert "template    shop.test" in two_products.run("sites").stdout
    assert "Recording  shop.test where templates match" in two_products.run("status").stdout

    two_products.run("sites", "block", "shop.test")
    assert "template " not in two_products.run("sites").stdout


def test_a_browser_renames_only_a_block_of_its_own_snapshot(client, daemon):
    visit = client.visit(shop.product())
    visit.click("#offer button")
    [click] = daemon.log("--action", "click")
    renaming = {"snapshot": visit.snapshot, "block": click["block"]["id"], "name": "Offer"}
    assert Client(daemon, "Second").post("/api/block-names", renaming)[0] == 404
    assert client.post("/api/block-names", renaming | {"block": "unknown"})[0] == 404
    assert client.post("/api/block-names", renaming | {"name": "x" * 61})[0] == 422
    assert clicked_blocks(daemon) == ["Ridge Runner 2"]
    assert client.post("/api/block-names", renaming) == (200, {})
    assert clicked_blocks(daemon) == ["Offer"]
