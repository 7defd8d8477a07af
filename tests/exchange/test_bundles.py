"""Making a study bundle, and importing corrected ones."""

import re

import pytest
from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.exchange.exporting import export_archive
from pagetrail.page.tree import PageTree
from pagetrail.protocol.archive import SnapshotLine
from support import shop
from support.bundles import export_study, report_of, snapshots_in, unpacked
from support.client import Client
from support.daemon import Daemon
from support.driver import wait_until
from support.pages import render
from support.shop import DAY, NOON


@pytest.fixture
def other(tmp_path):
    other = Daemon(tmp_path / "other")
    yield other
    other.stop()


@pytest.fixture
def bundle(tmp_path):
    return tmp_path / "bundle"


def visit_account(client, name="Quillon", time=NOON, host="shop.test"):
    html = f"""<title>Account</title><header class="banner"><h1>Annual plan</h1></header>
        <main class="user-{name.lower()}"><h2>Hello, {name}</h2><p>Welcome back to your account, {name}.</p></main>"""
    visit = client.visit(render(html, f"https://{host}/account"), time)
    visit.select("p", f"your account, {name}")
    visit.leave()


def visit_order(client, time=NOON + 60_000):
    client.visit(render("<title>Order</title><h1>Parcel for Wrexford</h1>", "https://shop.test/orders/1"), time).click(
        "h1"
    )


def pseudonyms(output):
    return re.findall(r"Participant [0-9a-f]{6}", output)


def test_typed_words_go_from_the_pages_they_led_to_and_from_links_elsewhere(client, daemon, bundle):
    results = "<title>Purple galoshes</title><h1>Results: <mark>purple</mark> galoshes</h1><a href=/feeds/purple-galoshes.xml>Feed</a>"
    visit = client.visit(render("<h1>Find</h1>", "https://shop.test/app#/find/"), NOON)
    visit.search("Purple Galoshes")
    visit.show(render(results, "https://shop.test/app#/find/purple-galoshes"))
    visit.click("h1")
    client.visit(render(results, "https://shop.test/app#/find/purple-galoshes/2"), NOON + 1000)
    link = '<a href="/in?next=%2Fapp%23%2Ffind%2Fpurple%2520galoshes">Sign in</a>'
    client.visit(render(link, "https://shop.test/about?from=purple+galoshes"), NOON + DAY)
    for options in ((), ("--since", "2024-01-03")):
        export_study(daemon, bundle, *options)
        assert not re.search(rb'(?i)purple|galoshes|"search"', unpacked(bundle))


def test_a_guess_takes_words_out_of_a_page_only_if_it_is_a_search(client, daemon, bundle):
    for address, text in {
        "?s=50": "$50.00 for 50",
        "?s=large": "A large pot",
        "?s=urn": "Results for urn",
        "search/jug": "Jug",
    }.items():
        client.visit(render(f"<h1>{text}</h1>", f"https://shop.test/{address}"))
    export_study(daemon, bundle)
    headings = [re.search("<h1>(.*)</h1>", page["xml"])[1] for page in snapshots_in(bundle)]
    assert headings == ["$50.00 for 50", "A large pot", "Results for XXX", "XXX"]


def test_rows_add_up_when_participants_blank_their_own_names(daemon, other, tmp_path):
    for name in ("Ann", "Bob"):
        visit_account(Client(daemon, name), name)
        export_study(daemon, tmp_path / name, "--visitor", name, "--blank", name)
    other.run("import", tmp_path / "Ann", tmp_path / "Bob")
    [report] = report_of(other)
    assert {row["loaded"] for row in report["blocks"]} == {2}


def test_the_review_shows_all_that_could_name_someone(client, daemon, bundle):
    html = '<base href="/of-base/"><p class="of-class" style="--of-style: 1" data-of-name="">李</p>'
    visit = client.visit(render(html))
    visit.act("fill", target={**visit.target("p", "of-label"), "heading": "of-heading"}, form="of-form")
    shown = daemon.run("export", bundle, "--study", "--site", "shop.test", input="q\n", status=1).stdout
    expected = ["of-base", "of-class", "of-style", "of-name", "李", "of-label", "of-heading", "of-form"]
    assert [text for text in expected if text not in shown] == []


@pytest.mark.parametrize("option", [("--blank", "Quillon, Smtih"), ("--leave-out", "shop.test/Smtih")])
def test_a_choice_that_matches_nothing_is_refused_and_the_older_file_stays(client, daemon, bundle, option):
    visit_account(client)
    bundle.write_text("older")
    assert re.search(r"Smtih\"? matches no", export_study(daemon, bundle, *option, status=1).stderr)
    assert bundle.read_text() == "older"


def test_the_review_says_what_matches_nothing(client, daemon, bundle):
    visit_account(client)
    said = daemon.run("export", bundle, "--study", "--site", "shop.test", input="b\nSmtih\nl\n7\nw\n").stderr
    assert '"Smtih" matches no word' in said and '"7" matches no page' in said


def test_a_page_stays_left_out_when_a_word_in_its_address_is_blanked_afterwards(client, daemon, bundle):
    visit_account(client)
    visit_order(client)
    daemon.run("export", bundle, "--study", "--site", "shop.test", input="l\n2\nb\norders\nw\n")
    assert b"Wrexford" not in unpacked(bundle)


def test_a_file_that_could_not_be_imported_does_not_replace_an_older_one(bundle):
    bundle.write_text("older")
    with pytest.raises(PagetrailError, match="could not have been imported"):
        export_archive(bundle, "study", [SnapshotLine("visitor", "visit", "snapshot", NOON, "0" * 64)], print)
    assert [path.read_text() for path in bundle.parent.iterdir()] == ["older"]


def test_a_size_capped_page_is_blanked_too(client, daemon, other, bundle):
    visit_account(client)
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    export_study(daemon, bundle, "--blank", "Quillon")
    other.run("import", bundle)
    assert b"quillon" not in unpacked(bundle).lower()
    assert other.sentences() == [sentence.replace("Quillon", "XXX") for sentence in daemon.sentences()]


@pytest.mark.parametrize("is_capped", [False, True])
def test_a_frame_of_another_site_is_emptied(client, daemon, bundle, is_capped):
    html = '<h1>Checkout</h1><p>Pay below</p><iframe srcdoc="<h2>Wrexford Bank</h2><p>Your balance is low"></iframe>'
    snapshot = render(html).snapshot
    page = PageTree(replace(snapshot, inner=[replace(snapshot.inner[0], url="https://bank.test/pay")]))
    visit = client.visit(page)
    visit.click("h1")
    visit.act("click", target={"snapshot": visit.snapshot, "element": len(page) - 1, "label": "Your balance"})
    if is_capped:
        daemon.run("settings", "size-cap", "0.001kB")
        wait_until(lambda: not daemon.snapshots())
    assert ("1 size-capped page had frames" in export_study(daemon, bundle).stderr) == is_capped
    assert b"Checkout" in unpacked(bundle) and not re.search(rb"Wrexford|balance|bank\.test", unpacked(bundle))


@pytest.fixture
def corrected(client, daemon, tmp_path):
    """A bundle, and a correction of it."""
    visit_account(client)
    visit_order(client)
    export_study(daemon, tmp_path / "first")
    export_study(daemon, tmp_path / "second", "--blank", "Quillon", "--leave-out", "shop.test/orders")
    return tmp_path / "first", tmp_path / "second"


@pytest.mark.parametrize("is_running", [False, True])
def test_a_corrected_bundle_leaves_no_byte_of_what_it_took_back(corrected, other, is_running):
    if is_running:
        other.start()
    other.run("import", corrected[0])
    other.run("query", "ASK { ?s ?p ?o }")
    other.settle()
    assert other.places_holding("Quillon") and other.places_holding("Wrexford")
    assert "Replaced 1 visit of earlier bundles, and removed 1" in other.run("import", corrected[1]).stdout
    assert other.places_holding("Quillon") == other.places_holding("Wrexford") == []


def test_a_correction_stands_in_any_order_and_through_a_backup(corrected, other, tmp_path):
    first, second = corrected
    other.run("import", second, first)
    log = other.log()
    assert "Added 0 actions and 0 snapshots" in other.run("import", first).stdout
    other.run("export", backup := tmp_path / "backup")
    third = Daemon(tmp_path / "third")
    for file in (first, backup):
        third.run("import", file)
    again = third.run("import", first, second).stdout
    assert "Added 0 actions and 0 snapshots" in again and "Replaced" not in again
    assert third.log() == log and not re.search("Quillon|Wrexford", str(log))


def test_bundles_of_other_days_and_sites_add_up(client, daemon, other, tmp_path):
    visit_account(client)
    export_study(daemon, tmp_path / "first")
    daemon.run("forget", "--until", "2024-01-02", "--yes")
    visit_account(client, time=NOON + 3 * DAY)
    visit_account(client, time=NOON + 3 * DAY, host="second.test")
    export_study(daemon, tmp_path / "second")
    export_study(daemon, tmp_path / "third", site="second.test")
    other.run("import", tmp_path / "first")
    other.run("import", tmp_path / "second", tmp_path / "third")
    assert [visitor["visits"] for visitor in other.json_lines("visitors", "--json")] == [3]


@pytest.mark.parametrize("is_paired_first", [False, True])
def test_a_participant_who_restores_and_pairs_anew_counts_once(client, daemon, other, tmp_path, is_paired_first):
    visit_account(client)
    [before] = pseudonyms(export_study(daemon, tmp_path / "first").stdout)
    daemon.run("export", backup := tmp_path / "backup")
    other.start()
    steps = [lambda: other.run("import", backup), lambda: visit_order(Client(other))]
    for step in reversed(steps) if is_paired_first else steps:
        step()
    assert pseudonyms(export_study(other, tmp_path / "second").stdout) == [before, before]
    researcher = Daemon(tmp_path / "researcher")
    assert pseudonyms(researcher.run("import", tmp_path / "first", tmp_path / "second").stdout) == [before, before]
    assert [visitor["visits"] for visitor in researcher.json_lines("visitors", "--json")] == [2]


def test_a_second_browser_of_a_restored_participant_is_another_visitor(client, daemon, other, bundle, tmp_path):
    visit_account(client)
    daemon.run("export", backup := tmp_path / "backup")
    other.run("import", backup)
    other.start()
    visit_order(Client(other))
    Client(other).visit(shop.listing())
    assert len(set(pseudonyms(export_study(other, bundle).stdout))) == 2


def test_what_a_browser_searched_for_and_went_back_from_imports_without_the_words(
    chromium, daemon, sites, other, bundle
):
    box = """<input type=search aria-label=Search onchange="location = '/look/' + this.value.toLowerCase().replace(' ', '-')">"""
    results = sites.add("/look/purple-galoshes", "<title>Purple galoshes</title><h1>All purple galoshes</h1>")
    daemon.show(chromium, sites.add("/", f"<title>Home</title><h1>Home</h1>{box}"))
    chromium.type("input", "Purple Galoshes")
    chromium.press("Enter")
    chromium.wait_for_url(results)
    daemon.wait_until_recorded(chromium)
    chromium.back()
    daemon.wait_for_entry('to "Home"')
    daemon.wait_until_recorded(chromium)
    export_study(daemon, bundle)
    other.run("import", bundle)
    assert not re.search(rb"(?i)purple|galoshes", unpacked(bundle))
    assert sites.url("/look/XXX") in [entry["url"] for entry in other.log()]


def test_a_word_goes_from_labels_that_join_it_to_its_neighbour_or_cut_it_short(client, daemon, other, bundle):
    html = "<button><span>Account</span><span>annika</span></button><p>Annikas</p><a href=/u/M%FCller class=mueller>Müller</a>"
    visit = client.visit(render(html))
    for label in ("Accountannika", "Annikas", "Write to Anni…"):
        visit.act("click", target=visit.target("button", label))
    export_study(daemon, bundle, "--blank", "Annika, Müller")
    other.run("import", bundle)
    assert [text.split('"')[1] for text in other.sentences("--action", "click")] == ["XXX", "Annikas", "Write to XXX…"]
    assert b"ller" not in unpacked(bundle)


def test_a_size_capped_pages_field_names_are_blanked(client, daemon, other, bundle):
    template = """<icdl host="shop.test"><ontology><concept name="plan"><has object="quillon"/></concept></ontology>
      <template name="T"><html_tag css="p" content="plan.quillon"/></template><urls template="T"><url url="/.*"/></urls></icdl>"""
    daemon.write_template("plan.icdl", template)
    client.visit(render("<p>14 GB</p>"))
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    export_study(daemon, bundle, "--blank", "Quillon")
    other.run("import", bundle)
    assert b"quillon" not in unpacked(bundle).lower() and other.records()[0]["fields"] == {"XXX": ["14 GB"]}


def test_a_full_backup_restores_what_a_size_capped_one_lacks(shopper, daemon, other, tmp_path):
    daemon.run("export", full := tmp_path / "full")
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.snapshots())
    daemon.run("settings", "size-cap", "off")
    daemon.run("export", capped := tmp_path / "capped")
    other.run("import", capped, full)
    assert len(other.snapshots()) == 3 and other.json_lines("search", "waterproof", "--json") == daemon.json_lines(
        "search", "waterproof", "--json"
    )
