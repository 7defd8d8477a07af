"""An erased site's frames in other sites' pages."""

import pytest
from msgspec.structs import replace

from pagetrail.page.tree import PageTree
from support.client import Client, Visit, now
from support.driver import wait_until
from support.pages import render
from support.released import ReleasedDaemon

HOUR = 3_600_000
FRAMED = """<h2>Zebracorn</h2><p>Quixotically <em>private</em> words, and enough of them to make a block of its own.</p>
    <zebracorn-card><template shadowrootmode=open><b>Shadowfax</b></template></zebracorn-card>
    <form><input></form><iframe srcdoc='<p>Xylotomy</p>'></iframe>"""
HOST = f"""<title>Town news</title><h1>Town news</h1><p>The <a href=/fair>harvest fair</a> is on Sunday.</p>
    <iframe title="Zebracorn booking" src="https://book.clinic.test/appointment" srcdoc="{FRAMED}" height=400></iframe>"""
WORDS = ("Zebracorn", "Quixotically", "Shadowfax", "Xylotomy", "clinic.test", "appointment")


def framing_page():
    snapshot = render(HOST, "https://news.test/today").snapshot
    frame, *inside = snapshot.inner
    return PageTree(replace(snapshot, inner=[replace(frame, url="https://book.clinic.test/appointment"), *inside]))


def actions_in_frame(visit):
    element = visit.page.numbers[visit.page.inner_roots[0].cssselect("em")[0]]
    target = {"snapshot": visit.snapshot, "element": element, "label": "Xylotomy", "heading": "Zebracorn"}
    return [
        visit.action("select", target=target, text="Quixotically", prefix="Shadowfax"),
        visit.action("fill", target=target, form="Zebracorn"),
        visit.action("click", target={"label": "Xylotomy"}),
    ]


def browse(client, time=None):
    visit = client.visit(framing_page(), time or now() - HOUR)
    client.send(*actions_in_frame(visit))
    visit.click("a")
    return visit


def traces(daemon):
    return {word: places for word in WORDS if (places := daemon.places_holding(word))}


def test_a_site_that_was_only_ever_a_frame_goes_and_the_page_around_it_stays(client, daemon):
    browse(client)
    daemon.settle()
    assert set(traces(daemon)) == set(WORDS)
    shown = daemon.run("forget", "--site", "clinic.test", "--yes").stderr
    assert "news.test, its frames in 1 snapshot and the words of 3 actions" in shown
    assert traces(daemon) == {}
    assert daemon.json_lines("search", "harvest", "--json")
    assert daemon.log()[-1]["text"].startswith('Clicked "harvest fair" in block')
    assert "No stored visit matches" in daemon.run("forget", "--site", "clinic.test", "--yes").stderr


def test_a_shared_page_version_keeps_its_frame_for_snapshots_outside_the_scope(client, daemon):
    browse(client, now() - 5 * HOUR)
    browse(client)
    browse(Client(daemon, "Other"))
    daemon.run("forget", "--site", "clinic.test", "--since", "2h", "--visitor", "Test browser", "--yes")
    assert [b"Zebracorn" in data for data in daemon.snapshots()] == [True, False]
    assert sum("Quixotically" in sentence for sentence in daemon.sentences()) == 2
    daemon.run("forget", "--site", "clinic.test", "--yes")
    assert traces(daemon) == {}


@pytest.mark.parametrize("snapshot_first", [True, False])
def test_a_frame_that_comes_late_from_an_outbox_is_emptied(client, daemon, snapshot_first):
    daemon.run("forget", "--site", "clinic.test", "--yes")
    visit = Visit(client, framing_page(), now() - HOUR)
    steps = [visit.showing(visit.page), lambda: client.send(*actions_in_frame(visit))]
    for step in steps if snapshot_first else reversed(steps):
        step()
    visit.click("a")
    daemon.settle()
    assert "harvest fair" in daemon.sentences()[-1]
    wait_until(lambda: not daemon.home.has_erasing_left())
    assert traces(daemon) == {}


def test_a_frame_that_stays_open_is_not_stored_again_but_what_is_done_in_it_is(client, daemon):
    visit = browse(client)
    daemon.run("forget", "--site", "clinic.test", "--yes")
    visit.time = now()
    visit.show(visit.page)
    daemon.settle()
    assert traces(daemon) == {}
    client.send(*actions_in_frame(visit))
    daemon.wait_for_entry("Quixotically")
    daemon.run("forget", "--site", "clinic.test", "--yes")
    assert traces(daemon) == {}


@pytest.mark.parametrize("capped", [False, True])
@pytest.mark.parametrize("released", [False, True])
def test_frames_go_from_released_and_size_capped_pages(tmp_path, stopped_daemon, released, capped):
    with ReleasedDaemon(tmp_path / "daemon") if released else stopped_daemon as recorder:
        browse(Client(recorder))
        recorder.settle()
        if capped:
            recorder.run("settings", "size-cap", "0.001kB")
            wait_until(lambda: recorder.query("SELECT 1 FROM pages WHERE kept NOTNULL"))
    stopped_daemon.run("forget", "--site", "clinic.test", "--yes")
    assert "harvest fair" in stopped_daemon.sentences()[-1]
    assert traces(stopped_daemon) == {}


def test_in_a_browser_neither_the_frame_nor_the_open_tab_comes_back(chromium, daemon, sites):
    button = "<button style='position:fixed;inset:0;width:100%;height:100%'>Xylotomy</button>"
    clinic = sites.add("/appointment", f"<title>Zebracorn</title><h2>Zebracorn</h2>{button}", "clinic.test")
    daemon.show(chromium, clinic)
    first = chromium.tab
    chromium.new_tab()
    daemon.show(chromium, sites.add("/", f"<h1>Town news</h1><iframe src={clinic}></iframe>", "news.test"))
    wait_until(lambda: any(b"Town news" in data and b"Xylotomy" in data for data in daemon.snapshots()))
    chromium.click("iframe")
    daemon.wait_for_entry("Xylotomy")
    daemon.run("forget", "--site", "clinic.test", "--yes")

    chromium.evaluate("() => void document.body.append('Stop press')")
    chromium.click("h1")
    wait_until(lambda: any(b"Stop press" in data for data in daemon.snapshots()))
    chromium.switch_to(first)
    chromium.move_to(100, 100)
    chromium.close_tab()
    daemon.show(chromium, sites.add("/later", "<h1>Later</h1>", "news.test"))
    daemon.settle()
    assert daemon.log("--site", "clinic.test") == []
    # The choice to record the site stays, and with it the host's name.
    assert traces(daemon).keys() == {"clinic.test"}
