"""Soft hyphens, zero-width characters and inline marks split no word. Joiners stay where they change what is drawn."""

import pytest

import pagetrail
from pagetrail.api.notices import Notices
from pagetrail.api.renaming import rename_block
from pagetrail.api.workspace import Workspace
from support.pages import render
from support.reading import in_both_ways, values

PERSIAN = "می\u200cخواهم"
SINHALA = "ශ්\u200dරී"
FAMILY = "👨\u200d👩\u200d👧"
SEEN_AS = {
    "hy&shy;phen<mark>ation</mark>": "hyphenation",
    "water<wbr>proof": "waterproof",
    "&#xFEFF;zero&#x200B;width&#x2060;space &#x200B; between": "zerowidthspace between",
    "Auf&zwnj;lage &zwnj;&zwj; zwei": "Auflage zwei",
    PERSIAN: PERSIAN,
    SINHALA: SINHALA,
    FAMILY: FAMILY,
}
PROSE = "Words that run on for a while, as the body of an article does. " * 4
SECTIONS = f"""<title>Out&shy;door</title><main><h1>Shop</h1>
  <section><h2>Regen&shy;jacken</h2><p id=first>{PROSE}</p></section>
  <section><h2>Wander&shy;schuhe</h2><p id=second>{PROSE}</p></section></main>"""


def searched(daemon, words):
    return [(hit["kind"], hit["text"]) for hit in daemon.json_lines("search", "--json", words)]


@in_both_ways
def test_values_are_what_a_person_sees(browser, tmp_path):
    file = tmp_path / "page.html"
    file.write_text("<meta charset=utf-8>" + "".join(f"<p>{html}</p>" for html in SEEN_AS), encoding="utf-8")
    assert values(pagetrail.load(file, browser=browser), "p") == list(SEEN_AS.values())


def test_a_word_is_found_however_the_page_or_the_search_splits_it(client, daemon):
    client.visit(render("<p>" + " ".join(SEEN_AS) + " left&lrm;most</p>"))
    whole = [("block", " ".join(SEEN_AS.values()) + " left\u200emost")]
    words = ["hyphenation", "hyphen\xadation", "waterproof", "zerowidthspace", "Auflage", "leftmost", PERSIAN, SINHALA]
    words += [PERSIAN.replace("\u200c", " "), SINHALA.replace("\u200d", "")]
    assert [word for word in words if searched(daemon, word) != whole] == []


def test_the_log_and_its_selections_hold_no_soft_hyphens(client, daemon):
    visit = client.visit(render(SECTIONS))
    visit.click("h2")
    visit.act("select", target=visit.target("#first", ""), text="wasser\xaddicht", prefix="ist ganz\u200b ")
    assert daemon.sentences()[:3] == [
        'Arrived at "Outdoor"',
        'Clicked "Regenjacken" in block "Regenjacken"',
        'Selected "wasserdicht" in block "Regenjacken"',
    ]
    [hit] = daemon.json_lines("search", "--json", "wasserdicht")
    assert hit["excerpt"] == "ist ganz wasserdicht"


def test_a_section_is_renamed_by_its_hyphenated_heading(client, daemon):
    client.visit(render(SECTIONS)).click("#second")
    [click] = daemon.log("--action", "click")
    rename_block(Workspace(daemon.home, Notices()), "shop.test", click["block"]["id"], "Boots")
    [file] = daemon.home.templates.rglob("*.icdl")
    assert "Wander\xadschuhe" in file.read_text(encoding="utf-8")
    assert daemon.log("--action", "click")[0]["block"]["name"] == "Boots"


@pytest.mark.parametrize("markup", ["{}", "Farbe: {}, matt"], ids=["whole", "part"])
def test_an_example_is_learned_as_a_person_types_it(markup):
    def page(colour):
        return pagetrail.parse(f"<h1>Jacke</h1><p class=colour>{markup.format(colour)}</p>", "https://shop.test/1")

    templates = pagetrail.learn([(page("dunkel&shy;blau"), {"colour": ["dunkelblau"]})], "jacket")
    [record] = page("hell&shy;rot").extract(templates)
    assert record.fields["colour"] == ["hellrot"]


@pytest.mark.parametrize("row", ["<li>{}: {}</li>", "<li><b>{}</b> <span>{}</span></li>"], ids=["own", "apart"])
def test_a_learned_selector_finds_a_hyphenated_label_wherever_it_moves(row):
    def page(*pairs):
        rows = "".join(row.format(*pair) for pair in pairs)
        return pagetrail.parse(f"<h1>Jacket</h1><ul>{rows}</ul>", "https://shop.test/1")

    example = page(("Size", "large"), ("Mate&shy;rial", "wool"), ("Colour", "red"))
    templates = pagetrail.learn([(example, {"material": ["wool"]})], "jacket")
    [record] = page(("Mate&shy;rial", "silk"), ("Colour", "blue"), ("Size", "small")).extract(templates)
    assert record.fields["material"] == ["silk"]
