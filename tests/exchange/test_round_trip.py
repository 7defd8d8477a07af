"""Whatever is recorded, a backup and a bundle each import to the same log and report."""

import random

import pytest

from support import shop
from support.bundles import export_study, report_of, without
from support.client import Client
from support.daemon import Daemon
from support.driver import wait_until
from support.pages import render
from support.shop import NOON

ODD_PAGES = {
    "quotes": """<title>It's "odd"</title><h1 title='"A" &amp; &#39;B&#39; > C'>a &lt; b="c"</h1><p>Line\u2028break 李""",
    "rdfa": '<main vocab="https://schema.org/"><h1 property="name">Teapots</h1><p property="author">A potter</main>',
    "inner": """<h1>Parts</h1><div><template shadowrootmode="open"><p>In a shadow <slot></slot></template>slotted</div>
        <iframe srcdoc="<h2>Framed</h2><p>In the page's own frame"></iframe>""",
    "empty": "",
}


def act_at_random(chance, visit, pages):
    page = visit.page
    element = chance.randrange(len(page))
    target = {"snapshot": visit.snapshot, "element": element, "label": chance.choice(["", "Buy", 'A "b"\n李'])}
    match chance.randrange(7):
        case 0:
            visit.time += 1
            visit.show(chance.choice([each for each in pages if each.url == page.url]))
        case 1:
            for _ in range(chance.randint(1, 4)):
                visit.act("unanswered", click=visit.act("click", target=target)["id"])
        case 2:
            visit.act(chance.choice(["select", "copy"]), target=target, text="some words", prefix="a ", suffix=" b")
        case 3:
            visit.act(chance.choice(["fill", "submit"]), target=target, form=chance.choice(["", "Order"]))
        case 4:
            visit.act("click", target={"snapshot": "lost", "element": 3, "label": "Go", "heading": "Somewhere"})
        case 5:
            visit.search("zebrafinch")
        case _:
            view = {"snapshot": visit.snapshot, "window_area": 1000, "elements": [element], "areas": [1000]}
            visit.act("view", duration=chance.randint(0, 20_000), **view)


def browse_at_random(chance, clients, pages, time):
    latest = {}
    for _ in range(15):
        client, time = chance.choice(clients), time + 60_000
        arrival = {"previous": latest[client].id} if client in latest and chance.random() < 0.6 else {}
        visit = latest[client] = client.visit(chance.choice(pages), time, **arrival)
        for _ in range(chance.randrange(6)):
            act_at_random(chance, visit, pages)
        if chance.random() < 0.7:
            visit.leave()


def anonymous(log):
    """A bundle replaces ids and names, but must still tell the same visitors and visits apart."""
    numbers = {}
    return [
        {**entry, **{key: numbers.setdefault(entry[key], len(numbers)) for key in ("visitor", "visit")}}
        for entry in without(log, "id")
    ]


@pytest.mark.parametrize("seed", range(1, 3))
def test_each_kind_of_export_imports_to_the_same_log_and_report(daemon, tmp_path, seed):
    chance, clients = random.Random(seed), [Client(daemon, "First"), Client(daemon, "Second")]
    pages = [shop.listing(), shop.product(101), shop.product(101, price="1.00"), shop.product(102), shop.registration()]
    pages += [render(html, f"https://shop.test/odd/{name}") for name, html in ODD_PAGES.items()]
    daemon.write_template("shop.icdl", shop.shop_template())
    browse_at_random(chance, clients, pages, NOON)
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    daemon.run("settings", "size-cap", "1GB")
    browse_at_random(chance, clients, chance.sample(pages, 5), NOON + shop.DAY)
    daemon.settle()
    assert daemon.query("SELECT DISTINCT kept ISNULL FROM pages ORDER BY 1") == [(0,), (1,)]
    log, report = daemon.log(), report_of(daemon)

    daemon.run("export", tmp_path / "backup")
    (restored := Daemon(tmp_path / "restored")).run("import", tmp_path / "backup")
    assert (restored.log(), report_of(restored)) == (log, report)
    searches = """SELECT message FROM actions WHERE instr(message, '"search"') ORDER BY id"""
    assert restored.query(searches) == daemon.query(searches) != []

    export_study(daemon, tmp_path / "bundle")
    (researcher := Daemon(tmp_path / "researcher")).write_template("shop.icdl", shop.shop_template())
    researcher.run("import", tmp_path / "bundle")
    assert (anonymous(researcher.log()), report_of(researcher)) == (anonymous(log), report)


def test_a_backup_restores_a_site_that_is_off(client, daemon, tmp_path):
    assert client.post("/api/sites", {"site": "shop.test", "state": "off"})[0] == 200
    daemon.run("export", tmp_path / "backup")
    (restored := Daemon(tmp_path / "restored")).run("import", tmp_path / "backup")
    assert restored.query("SELECT site, state FROM sites") == [("shop.test", "off")]
