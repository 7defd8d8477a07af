"""Templates hold nothing of a visitor, and erasing reaches what released ones quoted."""

import json

import pytest

from pagetrail.templates.evidence.digests import label_digest, text_digest
from pagetrail.templates.repair.quotes import without_quotes
from support.client import Client, now
from support.daemon import Daemon
from support.pages import render
from support.released import ReleasedDaemon

PERSONAL = ("Quixote", "Zebulon", "Mockingbird")
LAYOUTS = [
    "<div><p>Zebulon Quixote</p><p>Mockingbird Lane</p><div>{}</div></div>",
    "<table><tr><td>Zebulon</td><td><i>{}</i></td></tr><tr><td>Mockingbird Lane</td><td>Paid</td></tr></table>",
    "<dl><dt>Zebulon Quixote</dt><dd>{}</dd><dt>Mockingbird Lane</dt><dd>Home</dd></dl>",
    "<p>Hello, Zebulon</p><h2>Zebulon</h2><div id=zebulon class=user-zebulon-quixote aria-label='For Zebulon'>{}</div>",
    "<p><b>Balance for Zebulon:</b> <i>{}</i></p>",
    "<p>Zebulon Quixote</p><div class=user-zquixote><i>{}</i></div>",
]


def account_page(layout, number, url="https://bank.test/users/zebulon/orders/{}"):
    html = f"<title>Order</title><h1>Order {number}</h1>{layout.format(f'${number}.50')}<p>Total due</p>"
    return render(html, url.format(number))


def suggest(daemon, layout):
    client = Client(daemon)
    for number in (101, 202, 303):
        client.visit(account_page(layout, number), now() - 10_000 + number)
    daemon.run("suggest", "--site", "bank.test", "--out", path := daemon.home.templates / "bank.icdl")
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_suggested_template_holds_no_name_or_street_and_finds_its_values(daemon, layout):
    written = suggest(daemon, layout).read_text(encoding="utf-8").lower()
    assert "<evidence" in written
    assert [word for word in PERSONAL if word.lower() in written] == []
    daemon.stop()
    assert len([record for record in daemon.records() if ".50" in str(record["fields"])]) == 3


@pytest.mark.parametrize(
    ("scope", "deleted"), [(["--all"], "after"), (["--site", "bank.test"], "before"), (["--since", "1h"], "never")]
)
def test_erasing_reaches_released_evidence_and_its_history(tmp_path, stopped_daemon, scope, deleted):
    template = """<icdl host="bank.test"><template name="order"><html_tag content="order.total" xpath="//p[3]">
        <evidence label="Zebulon" after="Quixote | Mockingbird Lane" in="p" for="0"/></html_tag></template>
        <ontology><concept name="order"><has object="total"/></concept></ontology>{}</icdl>"""
    with ReleasedDaemon(tmp_path / "daemon") as released:
        client = Client(released)
        client.visit(account_page("{}", 1, "https://bank.test/{}"))
        if deleted == "never":
            client.visit(account_page("{}", 2, "https://bank.test/{}"), now() - 7_200_000)
        for note in ("", "<!-- mine -->"):
            released.write_template("bank.icdl", template.format(note))
    daemon, path = stopped_daemon, stopped_daemon.home.templates / "bank.icdl"
    if deleted == "before":
        path.unlink()
    daemon.run("forget", *scope, "--yes")
    if deleted == "after":
        path.unlink()
    daemon.run("export", backup := tmp_path / "backup.pagetrail", "--yes")
    (restored := Daemon(tmp_path / "restored")).run("import", backup)
    assert [place for home in (daemon, restored) for word in PERSONAL for place in home.places_holding(word)] == []
    assert deleted != "never" or "<!-- mine -->" in path.read_text(encoding="utf-8")


def test_a_released_template_still_repairs_after_its_evidence_is_erased(tmp_path, stopped_daemon):
    layout = "<p>Zebulon Quixote</p><dl><dt>Amount</dt><dd class=sum>{}</dd><dt>Fee</dt><dd>$1.00</dd></dl>"
    with ReleasedDaemon(tmp_path / "daemon") as released:
        path = suggest(released, layout)
    assert 'label="Amount"' in path.read_text(encoding="utf-8")
    stopped_daemon.run("forget", "--all", "--yes")
    assert "Quixote" not in path.read_text(encoding="utf-8")
    redesigned = "<p>Zebulon Quixote</p><ul><li><b>Amount</b><dd>{}</dd><li><b>Fee</b><dd>$1.00</dd></ul>"
    Client(stopped_daemon.start()).visit(account_page(redesigned, 404))
    stopped_daemon.settle()
    assert stopped_daemon.records()[0]["fields"]["amount"] == ["$404.50"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
@pytest.mark.parametrize("ending", ["</icdl>", "<broken"])
def test_only_the_quotes_change_in_a_file(encoding, ending):
    def file(label, after):
        rule = f"<evidence  in='p'\r\n\tlabel = '{label}' after=\"{after} | &#8230;\"/>"
        head = f'<?xml version="1.0" encoding="{encoding}"?>\r\n<icdl host="www.bank.test"><!-- für mich: {rule} -->'
        return f"{head}{rule}{ending}".encode(encoding)

    written = file("Ann &amp; Bo", "Elm Street")
    assert without_quotes(written, "bank.test".__eq__) == file(label_digest("Ann & Bo"), text_digest("Elm Street"))
    assert without_quotes(written, "other.test".__eq__) == written


def test_values_that_an_earlier_version_gave_outlast_erasing_other_visits(client, daemon):
    template = """<icdl host="bank.test"><ontology><concept name="order"><has object="total"/></concept></ontology>
        <template name="order"><html_tag content="order.total" xpath="{}"><evidence label="Zebulon"/></html_tag></template>
        <urls template="order"><url url="https://bank.test/(order.id[0-9]*)"/></urls></icdl>"""
    daemon.write_template("bank.icdl", template.format("//i"))
    client.visit(account_page("<i>{}</i>", 1, "https://bank.test/{}"), now() - 7_200_000)
    client.visit(account_page("<b>{}</b>", 2, "https://bank.test/{}"))
    daemon.write_template("bank.icdl", template.format("//b"))
    daemon.run("forget", "--since", "1h", "--yes")
    daemon.stop()
    for path in daemon.home.data.glob("views.sqlite*"):
        path.unlink()
    assert [record["fields"]["total"] for record in daemon.records()] == [["$1.50"]]
    assert daemon.places_holding("Zebulon") == []


def test_a_learned_regex_holds_no_surname(stopped_daemon, tmp_path):
    pages = {}
    for number in (12, 34, 56):
        (tmp_path / f"{number}.html").write_text(f"<p>Owed by Zebulon Quixote: ${number}.00 this month</p>")
        pages[f"{number}.html"] = {"url": f"https://bank.test/{number}", "fields": {"owed": [f"${number}.00"]}}
    (tmp_path / "examples.json").write_text(json.dumps({"pages": pages}))
    stopped_daemon.run("learn", tmp_path / "examples.json", "--name", "bill", "--out", out := tmp_path / "bill.icdl")
    assert "regex=" in out.read_text() and "Quixote" not in out.read_text()
