"""The dashboard, in a real browser."""

import re

from playwright.sync_api import expect

from support import shop
from support.dashboard import accessibility_faults, open_dashboard
from support.shop import DAY, NOON

SECTIONS = ("Activity", "Records", "Search", "Report", "Templates", "SPARQL", "Settings")
HOSTILE = '<img src=x onerror="window.hacked=1"><script>window.hacked=1</script>'


def go(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()


def test_every_page_is_accessible_fits_a_phone_and_shows_captured_text_as_text(shopper, daemon, chromium):
    visit = shopper.visit(shop.product(102, name=HOSTILE, model="javascript:window.hacked=1"))
    visit.select("h1", HOSTILE)
    daemon.run("visitors", "rename", "Test browser", "<b>Bold</b>")
    daemon.settle()
    page, requests, errors = open_dashboard(daemon, chromium), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    ways = [(name,) for name in SECTIONS]
    ways += [("Activity", "<img src"), ("Records", "Details"), ("Report", "Product"), ("Report", "Registration")]
    for way in [*ways, ("SPARQL", "What I selected")]:
        for scheme, width in (("light", 1366), ("dark", 380)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 768})
            go(page, *way)
            assert accessibility_faults(page) == [], way
            assert page.evaluate("document.documentElement.scrollWidth") <= width, way
        assert page.locator("main img, main script, main b, a[href^=javascript]").count() == 0
        assert page.evaluate("window.hacked") is None
    assert errors == [] and all(url.startswith(daemon.url) for url in requests)


def test_empty_pages_say_what_to_do_and_the_log_is_live(client, daemon, chromium):
    page = open_dashboard(daemon, chromium)
    for name in ("Records", "Search", "Report", "Templates", "Activity"):
        go(page, name)
        expect(page.locator(".empty")).to_be_visible()
    client.visit(shop.product(101)).click("#offer button")
    expect(page.locator("main")).to_contain_text('Clicked "Add to basket"', timeout=20_000)


def test_the_three_jobs(shopper, daemon, chromium):
    daemon.write_template("second.icdl", shop.shop_template("second.test"))
    shopper.visit(shop.product(103, "second.test"), NOON + DAY).look("#offer", seconds=40)
    shopper.visit(shop.product(101, price="$1.00"), NOON + 5 * DAY).select("h1", "Ridge")
    daemon.settle()
    page = open_dashboard(daemon, chromium)

    go(page, "Records", "Time in view")
    expect(page.locator("tr").nth(1)).to_contain_text(re.compile(r"40 s.*second\.test", re.DOTALL))
    go(page, "price")
    expect(page.locator("tr").nth(1)).to_contain_text(re.compile(r"\$1\.00\s+was"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download spreadsheet").click()
    assert download.value.path().read_text(encoding="utf-8-sig").count("→") == 1

    go(page, "Search")
    page.get_by_label("Day").fill(daemon.log("--action", "select")[0]["time"][:10])
    page.get_by_label("Words").press("Enter")
    expect(page.get_by_role("link", name="Go to it")).to_have_attribute("href", re.compile("101#:~:text=waterproof$"))


def test_a_figure_opens_its_entries_and_erasing_asks_first(shopper, daemon, chromium):
    page = open_dashboard(daemon, chromium)
    go(page, "Report", "Product")
    page.locator("tr", has_text="Ridge Runner 2").locator("a[href*=clicks]").first.click()
    expect(page.locator(".entries li")).to_have_text([re.compile('Clicked "Add to basket"')])
    go(page, "Settings")
    page.get_by_role("button", name="Erase shop.test").click()
    expect(page.locator("main")).to_contain_text("This erases 3 visits")
    assert daemon.log()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.locator("h1")).to_have_text("Erased")
    assert daemon.places_holding("Ridge Runner") == []


def test_a_page_on_another_port_neither_gets_the_cookie_nor_uses_the_session(shopper, daemon, chromium, sites):
    entrance = daemon.run("open", "--print").stdout.strip()
    page = chromium.page
    page.goto(entrance)
    dashboard = page.url
    form = f'<form method=post action="{dashboard}erase"><input name=everything value=1><input name=confirmed value=1>'
    page.goto(sites.add("/dashboard/", f"{form}<button>Go</button></form>", "127.0.0.1"))
    assert page.evaluate("document.cookie") == "" and not any("Cookie" in each.headers for each in sites.requests)
    assert (
        page.evaluate("url => fetch(url, {credentials: 'include'}).then(() => 'read', () => 'no')", dashboard) == "no"
    )
    page.click("button")
    expect(page.locator("body")).to_contain_text("may not use Pagetrail")
    assert daemon.log()
    assert page.goto(entrance).status == 401
    assert shopper.request("GET", dashboard.removeprefix(daemon.url))[0] == 401
