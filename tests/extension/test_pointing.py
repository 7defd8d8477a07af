"""The picker, the overlay and repair, from the popup."""

import re

from support import shop, storefronts
from support.chromium import Chromium
from support.driver import wait_until
from support.servers import Response
from support.storefronts import PRODUCTS
from support.tools import PickerPanel, drawn_text, open_tool

STRICT = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "script-src 'none'; style-src 'nonce-a'",
}


def save(browser):
    width, height = browser.evaluate("() => [document.documentElement.clientWidth, innerHeight]")
    browser.click_at(width - 80, height - 45)


def test_three_clicks_make_a_template_that_reads_stored_visits(browser, daemon, sites):
    url = shop.serve_shop(sites)
    sites.add("/shop/", Response(shop.html("listing").replace("<style>", "<style nonce=a>"), headers=STRICT))
    daemon.show(browser, url)
    open_tool(browser, "#picker")
    for selector, name in (("li h2 a", "title"), ("li p", "summary"), ("li .price", "cost")):
        browser.click(selector)
        browser.write(name)
    browser.evaluate(
        "() => document.documentElement.lastElementChild.dispatchEvent(new MouseEvent('click', {bubbles: true}))"
    )
    save(browser)
    records = wait_until(daemon.records)
    assert sorted([record["fields"][name][0] for name in ("title", "summary", "cost")] for record in records) == sorted(
        [product[name] for name in ("name", "summary", "price")] for product in shop.PRODUCTS.values()
    )
    [file] = daemon.home.templates.iterdir()
    assert not re.search(r"\[\d+\]/", file.read_text()) and "0 errors, 0 warnings" in daemon.run("check").stderr
    browser.press("Escape")
    assert browser.evaluate("() => location.href") == url
    assert [entry["action"] for entry in daemon.log() if entry["action"] != "interest"] == ["arrive"]
    assert b"Point at values" not in b"".join(daemon.snapshots())


def test_the_pattern_and_id_come_from_stored_visits(chromium, daemon, sites):
    url = shop.serve_shop(sites)
    for path in ("", "products/102", "register", "products/101"):
        daemon.show(chromium, url + path)
    open_tool(chromium, "#picker")
    chromium.click("h1")
    chromium.click("#materials em")
    wait_until(lambda: "waterproof" in drawn_text(chromium))
    save(chromium)
    wait_until(lambda: len(daemon.records()) == 2)
    assert {record["id"]: record["fields"]["name"] for record in daemon.records()} == {
        "101": ["Ridge Runner 2"],
        "102": ["Fell Glider"],
    }


def test_the_overlay_follows_an_edit_and_the_popup_applies_a_repair(chromium, daemon, sites):
    daemon.write_template("shop.icdl", template := shop.shop_template())
    url = shop.serve_shop(sites)
    daemon.show(chromium, f"{url}products/101")
    open_tool(chromium, "#overlay")
    wait_until(lambda: {"Materials", "price"} <= set(drawn_text(chromium)))
    daemon.write_template("shop.icdl", template := template.replace("product.model", "product.weight", 1))
    wait_until(lambda: "weight" in drawn_text(chromium) and "model" not in drawn_text(chromium))

    sites.add(
        "/shop/products/102",
        shop.html("product", 102).replace('class="price"', 'class="cost"').replace(".price", ".cost"),
    )
    daemon.show(chromium, f"{url}products/102")
    with chromium.popup():
        chromium.wait_for("() => findings.querySelector('ins')?.textContent.includes('price(')")
        chromium.click("#findings button")
        chromium.wait_for("() => !findings.querySelector('ins') && findings.textContent.includes('was repaired')")
    changed = (daemon.home.templates / "shop.icdl").read_text()
    assert changed == template.replace(
        'css=".price" content="product.price"/>\n    <html_tag css="#m',
        """xpath="price(//section[@id='offer'])" content="product.price"/>\n    <html_tag css="#m""",
    )
    daemon.settle()
    prices = {record["id"]: (record["fields"]["price"], record["origins"]) for record in daemon.records()}
    assert prices == {number: ([shop.PRODUCTS[number]["price"]], {}) for number in ("101", "102")}


def records_of(daemon, *names):
    return sorted([record["fields"][name][0] for name in names] for record in daemon.records())


def test_covered_cards_are_picked_saved_once_and_changed_in_place(chromium, daemon, sites):
    storefronts.serve_pictures(sites)
    daemon.show(chromium, sites.add("/shop/", storefronts.listing(storefronts.utility_card, PRODUCTS[:3])))
    chromium.page.set_viewport_size({"width": 1000, "height": 330})
    panel = PickerPanel(chromium)
    panel.press("Save")
    panel.wait_for("There is no field to save")
    for selector in ("h3 a", ".font-medium", "img"):
        panel.pick(selector)
    assert panel.names() == ["name", "price", "image"]

    chromium.press("Escape")
    panel.wait_for("Not saved yet")
    chromium.press("Escape")
    # The page draws its rows anew, and one more.
    cards = "".join(storefronts.utility_card(*product) for product in PRODUCTS[:4])
    chromium.evaluate("html => { document.querySelector('.grid').innerHTML = html }", cards)
    panel.wait_for("4 records here")
    wait_until(lambda: len(panel.lit("image")) == 4)
    chromium.evaluate("() => history.replaceState({}, '', '/shop/page/2/')")
    more = "".join(storefronts.utility_card(*product) for product in PRODUCTS[4:])
    chromium.evaluate("html => { document.querySelector('.grid').insertAdjacentHTML('beforeend', html) }", more)
    panel.wait_for("6 records here")

    x, y = panel.centre_of("Save")
    assert y < 330
    for _ in range(2):
        chromium.click_at(x, y)
    panel.wait_for("Saved")
    [file] = daemon.home.templates.iterdir()
    file.write_text(file.read_text().replace("<template", "<!-- mine --><template"))
    panel.press("Close")
    panel = PickerPanel(chromium)
    assert panel.names() == ["name", "price", "image"]
    panel.press("Remove", 2)
    panel.press("Save")
    panel.wait_for("Saved")
    assert list(daemon.home.templates.iterdir()) == [file]
    assert "<!-- mine -->" in file.read_text() and "item.image" not in file.read_text()


def test_the_picker_reaches_into_a_recorded_frame_of_another_site(browser, daemon, sites):
    storefronts.serve_pictures(sites)
    daemon.allow("cards.test")
    cards = storefronts.listing(storefronts.theme_card)
    inner, off = sites.add("/cards", cards, "cards.test"), sites.url("/cards", "off.test")
    browser.goto(off)
    points = [browser.centre_of(selector) for selector in ("h3 a", ".price-item")]
    frames = (
        f"<iframe src={url} style='position: absolute; left: {left}px; top: 0; border: 0' width=600 height=700></iframe>"
        for url, left in ((off, 0), (inner, 200))
    )
    daemon.show(browser, sites.add("/", "".join(frames)))
    wait_until(lambda: b"Clay Mug" in b"".join(daemon.snapshots()))
    open_tool(browser, "#picker")
    browser.click_at(*points[0])
    for x, y in points:
        browser.click_at(200 + x, y)
    save(browser)
    wait_until(daemon.records)
    assert records_of(daemon, "name", "price") == sorted([name, f"{price} USD"] for _, name, price in PRODUCTS)
    assert {len(record["fields"]) for record in daemon.records()} == {2}
    if isinstance(browser, Chromium):
        open_tool(browser, "#overlay")
        wait_until(lambda: drawn_text(browser).count("price") == len(PRODUCTS))
