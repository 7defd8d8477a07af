"""What the picker's clicks and choices make of a new template, and of a saved one."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import PageTree
from pagetrail.protocol.tools import Coverage, Pick, Pointing
from pagetrail.templates.point.guesses import likely_type
from pagetrail.templates.point.pointed import PointedTemplate
from pagetrail.templates.point.preview import Previewer
from pagetrail.templates.point.saved import template_for
from pagetrail.templates.point.site_files import SiteFiles
from support import storefronts
from support.pages import render
from support.storefronts import PRODUCTS, plugin_card, theme_card, utility_card

SITE = "https://shop.test"
WRITTEN = """<icdl host="shop.test">
  <!-- Mine -->
  <ontology><concept name="ware"><has object="title" iri="schema:name"/><has object="cost"/></concept></ontology>
  <template name="Wares">
    <html_tag css="nav" content="Menu"/>
    <repeatable_block css=".card__content">
      <html_tag css="h3" content="ware.title"/>
      <html_tag css=".price-item" regex="([\\d.]+)" content="ware.cost"/>
    </repeatable_block>
  </template>
  <urls template="Wares"><url url="/shop"/></urls>
</icdl>
"""


@cache
def listing(card, path="/shop/"):
    return render(storefronts.listing(card), SITE + path)


@cache
def detail(position, path="/products/{}"):
    return render(storefronts.detail(*PRODUCTS[position]), SITE + path.format(PRODUCTS[position][0]))


def pick(page, *selectors, name="", **choices):
    return Pick(name, [page.numbers[page.root.cssselect(css)[0]] for css in selectors], **choices)


@dataclass
class Desk:
    """A template folder and some stored pages."""

    folder: dict[str, bytes] = field(default_factory=dict)
    stored: list[PageTree] = field(default_factory=list)

    def open(self, page):
        return self.point(page, [], step="open", template=template_for(page, SiteFiles(self.folder, page.url), []))

    def point(self, page, picks, concept="", **choices):
        pointing, stored = (
            Pointing("s", concept, picks, **choices),
            {each.url: lambda each=each: each for each in [page, *self.stored]},
        )
        template = PointedTemplate(page, SiteFiles(self.folder, page.url), pointing, [], stored)
        preview = Previewer(template, page).preview(pointing, stored)
        if pointing.step == "save":
            template.check_saveable()
            self.folder[template.file] = template.content
        return preview

    def change(self, page, picks, **choices):
        """The text of the page's file, once the picks are saved in it."""
        self.preview = self.point(page, picks, step="save", template=self.open(page).template, **choices)
        [content] = self.folder.values()
        return content.decode()


@pytest.fixture
def desk():
    return Desk({"mine.icdl": WRITTEN.encode()})


@pytest.mark.parametrize(
    ("card", "selector", "name", "kind", "value"),
    [
        (plugin_card, ".button", "link", "url", f"{SITE}/products/oak-tray"),
        (plugin_card, ".cover", "image", "url", f"{SITE}/oak-tray.svg"),
        (plugin_card, ".stars", "stars", "text", "Rated 3 out of 5"),
        (plugin_card, "bdi", "price", "money", "$32.00"),
        (utility_card, "h3 a", "name", "text", "Oak Tray"),
        (theme_card, "img", "image", "url", f"{SITE}/oak-tray.svg"),
    ],
)
def test_a_click_gives_what_was_most_likely_meant(card, selector, name, kind, value):
    preview = Desk().point(listing(card), [pick(listing(card), selector)])
    assert (preview.picks[0].name, preview.fields[0].type, preview.table[1]) == (name, kind, [value])
    assert preview.records == len(PRODUCTS)


@pytest.mark.parametrize(
    ("card", "selector", "source", "value"),
    [
        (utility_card, "h3 a", "address", f"{SITE}/products/oak-tray"),
        (utility_card, "img", "address", f"{SITE}/products/oak-tray"),
        (utility_card, "img", "@alt", "Oak Tray"),
        (plugin_card, "h2", "@data-sku", "H-8o"),
        (plugin_card, ".button", "text", "View details"),
    ],
)
def test_another_source_can_be_chosen(card, selector, source, value):
    preview = Desk().point(listing(card), [pick(listing(card), selector, source=source)])
    assert preview.table[1] == [value] and source in [offer.source for offer in preview.fields[0].offers]


def test_a_link_around_the_whole_card_gives_its_address():
    page = listing(lambda slug, name, price: f"<a class=tile href=/p/{slug}><div><b>{name}</b><i>{price}</i></div></a>")
    preview = Desk().point(page, [pick(page, "b"), pick(page, "b", name="url")])
    assert preview.table[1] == ["Oak Tray", f"{SITE}/p/oak-tray"]


@pytest.mark.parametrize(
    ("name", "texts", "kind"),
    [
        ("price", ["1.299,00 EUR", "9,50 EUR", "Sold out"], "money"),
        ("stock", ["12", "3"], "integer"),
        ("rating", ["4.5", "4"], "decimal"),
        ("sku", ["10442"], "text"),
        ("zone", ["007"], "text"),
        ("added", ["8 March 2026"], "date"),
        ("posted", ["3 hours ago", "yesterday", "8 March 2026"], "datetime"),
        ("name", ["Ridge Runner 2"], "text"),
        ("summary", ["Free delivery on every order of more than $50 this week"], "text"),
    ],
)
def test_a_type_is_guessed(name, texts, kind):
    assert likely_type(name, texts) == kind


def test_a_tile_gives_its_background_its_raised_cents_and_its_time():
    def tile(slug, name, _):
        inside = f"<h3>{name}</h3><p>$24<sup>95</sup></p><time datetime=2026-03-08T10:00>Yesterday</time>"
        return f"<li class=tile style='background: url(/{slug}.png)'>{inside}</li>"

    page = listing(tile)
    preview = Desk().point(page, [pick(page, css) for css in (".tile", ".tile p", "time")])
    assert preview.table[1] == [f"{SITE}/oak-tray.png", "$24.95", "Yesterday"]
    assert [each.type for each in preview.fields] == ["url", "money", "datetime"]
    assert preview.fields[1].offers[0].value == "$24.95"


def test_suggestions_add_what_is_not_picked_yet():
    page = listing(plugin_card)
    preview = Desk().point(page, [pick(page, "h2", name="title")], step="suggest")
    assert [each.name for each in preview.picks] == ["title", "price"]


def test_a_value_that_is_not_of_the_chosen_type_is_named():
    page = listing(utility_card)
    assert Desk().point(page, [pick(page, "h3 a", type="date")]).fields[0].untyped == "Clay Mug"


def test_a_written_template_is_loaded_and_saved_as_it_was(desk):
    opened = desk.open(page := listing(theme_card))
    assert (opened.template, opened.concept, opened.table[0]) == ("Wares", "ware", ["Clay Mug", "14.50"])
    assert [len(mark.elements) for mark in opened.marks] == [6, 6]
    assert desk.change(page, opened.picks) == WRITTEN


def test_a_name_and_a_type_change_and_nothing_else(desk):
    title, cost = desk.open(page := listing(theme_card)).picks
    expected = (
        WRITTEN.replace('"title"', '"name"').replace(".title", ".name").replace('"cost"', '"cost" type="decimal"')
    )
    assert desk.change(page, [replace(title, name="name"), replace(cost, type="decimal")]) == expected


def test_a_new_field_joins_the_rows_though_it_stands_beside_them(desk):
    title, _ = desk.open(page := listing(theme_card)).picks
    text = desk.change(page, [title, pick(page, "img"), pick(page, "h3 a", source="address")])
    assert desk.preview.table[1] == ["Oak Tray", f"{SITE}/oak-tray.svg", f"{SITE}/collections/all/products/oak-tray"]
    assert "cost" not in text and '<html_tag css="h3" content="ware.title"/>' in text and "<!-- Mine -->" in text


def test_a_new_field_is_of_the_concept_that_is_described_where_it_stands():
    desk = Desk({"mine.icdl": WRITTEN.replace('content="Menu"', 'content="shelf.menu"').encode()})
    picks = desk.open(page := listing(theme_card)).picks
    assert [each.name for each in picks] == ["shelf.menu", "title", "cost"]
    assert 'content="shelf.heading"' in desk.change(page, [*picks, pick(page, "h1", name="heading")])


def test_a_field_that_is_picked_again_keeps_its_expression():
    desk = Desk({"mine.icdl": WRITTEN.replace(".price-item", ".misspelt").encode()})
    title, cost = desk.open(page := listing(theme_card)).picks
    text = desk.change(page, [title, replace(cost, elements=pick(page, ".price-item").elements)])
    assert desk.preview.table[1] == ["Oak Tray", "32.00"] and text.count("ware.cost") == 1


def test_a_redesigned_listing_is_pointed_at_again(desk):
    title, cost = desk.open(page := listing(utility_card)).picks
    again = [
        replace(title, elements=pick(page, "h3 a").elements),
        replace(cost, elements=pick(page, ".font-medium").elements),
    ]
    assert desk.change(page, again).count("<repeatable_block") == 1
    assert desk.preview.table[1] == ["Oak Tray", "32.00"]


def test_a_new_concept_takes_the_captured_id_with_it():
    desk = Desk()
    desk.point(page := detail(0), [pick(page, "h1"), pick(page, ".price")], step="save")
    text = desk.change(page, desk.open(page).picks, concept="mug")
    assert "(mug.id[" in text and "item." not in text and desk.preview.fields[1].type == "money"


def test_a_file_that_changed_meanwhile_is_not_overwritten(desk):
    opened = desk.open(page := listing(theme_card))
    desk.folder["mine.icdl"] += b"<!-- later -->"
    with pytest.raises(PagetrailError, match="changed meanwhile"):
        desk.point(page, opened.picks[:1], step="save", template="Wares", version=opened.version)


@pytest.mark.parametrize("template", ["", "Wares"])
def test_a_template_without_fields_is_not_saved(desk, template):
    with pytest.raises(PagetrailError, match="no field"):
        desk.point(listing(theme_card), [], step="save", template=template)


def test_a_save_that_is_sent_twice_writes_one_file(client):
    visit = client.visit(page := listing(utility_card))
    saving = Pointing(visit.snapshot, "", [pick(page, "h3 a")], step="save")
    files = {client.post("/api/pointing", saving)[1]["file"] for _ in range(2)}
    assert list(map(Path, files)) == list(client.daemon.home.templates.iterdir())


def test_stored_pages_are_ticked_and_unticked():
    paths = ("/{}.html", "/{}.html", "/gifts/{}.html", "/other/{}")
    page, *others = (detail(position, path) for position, path in enumerate(paths))
    desk = Desk(stored=others)

    def covered(**coverage):
        picks = [pick(page, "h1"), pick(page, ".price")]
        preview = desk.point(page, picks, coverage=Coverage(**coverage), lists_pages=True)
        return {each.url: each.records for each in preview.pages if each.is_covered}

    assert covered() == {page.url: 1, others[0].url: 1}
    assert covered(left_out=[others[0].url], added=[others[1].url]) == {page.url: 1, others[1].url: 1}
    assert covered(scope="page") == {page.url: 1}
    assert len(covered(scope="/")) == len(paths)


def test_a_template_is_extended_to_another_listing(desk):
    desk.stored = [later := listing(theme_card, "/sale/page/2/")]
    opened = desk.point(page := listing(theme_card, "/sale/"), [], step="open", template="Wares")
    assert opened.misses_page
    desk.point(page, opened.picks, step="save", template="Wares", coverage=Coverage(added=[page.url]))
    assert desk.open(later).template == "Wares"


def test_a_page_that_was_left_out_can_be_taken_back():
    desk = Desk(stored=[other := detail(1)])
    desk.point(page := detail(0), [pick(page, "h1")], step="save", coverage=Coverage(left_out=[other.url]))
    assert desk.open(other).template == ""
    assert "<except" not in desk.change(page, desk.open(page).picks, coverage=Coverage(added=[other.url]))


def test_a_detail_page_takes_the_concept_and_names_of_its_listing(desk):
    desk.stored = [listing(theme_card)]
    opened = desk.open(page := detail(1))
    assert (opened.template, opened.concept, opened.joins, opened.names) == ("", "ware", "Wares", ["title", "cost"])
    pointed = desk.point(page, [pick(page, "h1"), pick(page, ".price"), pick(page, "dd")])
    assert [each.name for each in pointed.picks] == ["title", "cost", "weight"]
    assert desk.open(render(storefronts.framed("<h1>About</h1>"), f"{SITE}/about")).concept == "item"


def test_a_listing_takes_the_concept_and_names_of_its_detail_pages():
    desk = Desk(stored=[page := detail(0)])
    desk.point(page, [pick(page, "h1", name="label"), pick(page, ".price", name="cost")], "ware", step="save")
    page = listing(utility_card)
    assert desk.open(page).concept == "ware"
    pointed = desk.point(page, [pick(page, "h3 a"), pick(page, ".font-medium")])
    assert (pointed.concept, [each.name for each in pointed.picks]) == ("ware", ["label", "cost"])
