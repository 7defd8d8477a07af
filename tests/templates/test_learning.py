"""Learning from examples, suggestions, and what happens when the site changes."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

import pagetrail
from pagetrail.addresses import split_address
from pagetrail.protocol.tools import Pick, Pointing
from pagetrail.selectors.urls.pattern import UrlPattern
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.examples import Example, learn_from_examples
from pagetrail.templates.learn.writing import new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library
from support import shop
from support.pages import render

BOOKS = [
    {"title": ["Salt Roads"], "author": ["Ana Ruiz"], "price": ["$12.50"], "pages": ["310"], "publisher": ["Tern"], "series": []},
    {"title": ["Low Tide"], "author": ["Bo Lind", "Cy Park"], "price": ["$8.00"], "pages": ["95"], "publisher": ["Gull House"], "series": ["Coasts"]},
    {"title": ["The Ninth Wave"], "author": ["Di Okoro"], "price": ["$21.99"], "pages": ["1204"], "publisher": ["Tern"], "series": []},
    {"title": ["Harbour Lights"], "author": ["Ed Voss", "Flo Adler", "Gil Tan"], "price": ["$5.25"], "pages": ["77"], "publisher": ["Skua Press"], "series": ["Ports"]},
]  # fmt: skip


def book(values):
    title, price, pages, publisher = (values[name][0] for name in ("title", "price", "pages", "publisher"))
    series = "".join(f"<tr><th>Series</th><td>{name}</td></tr>" for name in values["series"])
    return f"""<title>{title} | Books</title><nav><a href=/>Home</a> <a href=/new>New books</a></nav>
      <div id=book class="css-1x9k2p"><h1>{title}</h1><p>By {", ".join(f"<a class=author href=/a>{name}</a>" for name in values["author"])}</p>
      <div class=buy><span>Our price</span> <span class=price>{price}</span> <button>Add to basket</button></div>
      <table>{series}<tr><th>Publisher</th><td>{publisher}</td></tr><tr><th>Format</th><td>Paperback, {pages} pages</td></tr>
      <tr><th>Language</th><td>English</td></tr></table></div><aside><h2>Also bought</h2><b>Other Book</b> <i>$3.00</i></aside>"""


@pytest.fixture(scope="module")
def library():
    examples = [
        Example("", render(book(values), f"https://books.test/b/{n}0{n}"), values) for n, values in enumerate(BOOKS[:3])
    ]
    sketch, warnings = learn_from_examples("book", examples)
    assert warnings == [] and b"css-1x9k2p" not in new_file(sketch)
    return Library([read_template_file("book.icdl", new_file(sketch))])


def read(library, html):
    [record] = extract(render(html, "https://books.test/b/777"), library).records
    assert record.id == "777"
    repaired = {name for name, field in record.fields.items() if field.origin == "repaired"}
    return {name: field.values for name, field in record.fields.items()}, repaired


def test_parts_of_texts_lists_and_optional_fields_are_learned(library):
    assert read(library, book(BOOKS[3])) == (BOOKS[3], set())
    assert read(library, book(BOOKS[3] | {"series": []}))[0].keys() == BOOKS[3].keys() - {"series"}


REDESIGNS = {
    "classes": lambda html: re.sub(r"(class|id)=\w+", r"\1=x7f3k9", html),
    "divs": lambda html: re.sub(r"<(/?)(table|tr|th|td)>", r"<\1div>", html),
    "reordered": lambda html: re.sub(r"(<tr><th>Publisher.*?</tr>)(<tr>.*?</tr>)", r"\2\1", html),
    "reworded": lambda html: html.replace("<th>Publisher", "<th>Published by"),
    "second price": lambda html: html.replace(
        "<span class=price>", '<span class="price old">$99.00</span> <span class=price>'
    ),
}


@pytest.mark.parametrize(
    ("change", "moved"),
    [
        ("classes", {"author", "price"}),
        ("second price", set()),
        ("divs", {"pages", "publisher", "series"}),
        ("reworded", {"publisher"}),
    ],
)
def test_repair_finds_the_fields_that_a_redesign_moved(library, change, moved):
    assert read(library, REDESIGNS[change](book(BOOKS[3]))) == (BOOKS[3], moved)


def test_learned_selectors_outlast_a_new_order_of_rows(library):
    assert read(library, REDESIGNS["reordered"](book(BOOKS[3]))) == (BOOKS[3], set())


@pytest.mark.parametrize(
    ("field", "markup"),
    [("price", "<span class=price>.*?</span>"), ("publisher", "<tr><th>Publisher.*?</tr>"), ("title", "<h1>.*?</h1>")],
)
def test_a_value_that_is_gone_gives_nothing(library, field, markup):
    assert read(library, re.sub(markup, "", book(BOOKS[3]))) == (
        {k: v for k, v in BOOKS[3].items() if k != field},
        set(),
    )


def test_a_value_that_merely_changed_is_not_drift(library):
    sold_out = BOOKS[3] | {"price": ["Sold out"]}
    assert read(library, book(sold_out)) == (sold_out, set())


@pytest.fixture
def learn(stopped_daemon, tmp_path):
    """Runs the command on one book, whose ISBN is not on its page."""
    (tmp_path / "a.html").write_text(book(BOOKS[0]))
    examples = {"a.html": {"url": "https://books.test/b/100", "fields": {"title": "Salt Roads", "isbn": ["123"]}}}
    (file := tmp_path / "examples.json").write_text(json.dumps({"pages": examples}), encoding="utf-16")
    return partial(stopped_daemon.run, "learn", file, "--out", tmp_path / "book.icdl")


def test_the_command_names_what_it_cannot_find(learn):
    assert 'isbn "123" is not on the page' in learn("--name", "book").stderr


def test_the_command_overwrites_nothing(learn, tmp_path):
    (out := tmp_path / "book.icdl").write_text("mine")
    assert "exists" in learn("--name", "book", status=1).stderr
    assert out.read_text() == "mine"


def test_the_command_adds_to_a_file_and_keeps_what_it_holds(learn, tmp_path):
    learn("--name", "book")
    out = tmp_path / "book.icdl"
    out.write_text(out.read_text().replace("<ontology", "<!-- mine --><ontology"))
    learn("--name", "novel", "--add")
    [record] = pagetrail.load(tmp_path / "a.html").extract(pagetrail.Templates(out), use="novel")
    assert record.fields == {"title": ["Salt Roads"]} and "<!-- mine -->" in out.read_text()


def point(client, page, concept, picks, step):
    visit = client.visit(page)
    status, preview = client.post("/api/pointing", Pointing(visit.snapshot, concept, picks, step=step))
    assert status == 200, preview
    return preview


def test_suggestions_name_a_listings_fields(client):
    preview = point(client, shop.listing(), "item", [], "suggest")
    assert [pick["name"] for pick in preview["picks"]] == ["name", "text", "price"]
    assert preview["records"] == len(shop.PRODUCTS)


def test_suggestions_for_a_site_name_the_fields_that_vary(shopper, daemon):
    for number in (102, 103):
        shopper.visit(shop.product(number))
    template = daemon.run("suggest", "--site", "shop.test").stdout
    assert {"name", "price", "materials", "model", "weight"} <= set(re.findall(r'content="item\.(\w+)"', template))
    assert "https://shop.test/shop/products/(item.id[0-9]*)" in template


def cards(tag, frame):
    prices = ["<b class=price>$1</b>", "<i class=sale>$2</i>", "<b class=price>$3</b>", "<b class=price>$4</b>"]
    rows = (
        f"<{tag}><h2><a href=/{n}>Thing {name}</a></h2><p>In stock</p>{price}</{tag}>"
        for n, (name, price) in enumerate(zip("ABCD", prices, strict=True))
    )
    return render(f"<h1>Things</h1><{frame}>{''.join(rows)}</{frame}>")


@pytest.fixture
def pointed_cards(client):
    """The saved preview of a name and a price, with a second click on the price that was missed."""
    page = cards("li", "ul")
    name, price, sale = (page.numbers[page.root.cssselect(css)[0]] for css in ("a", "b", "i"))
    return point(client, page, "thing", [Pick("name", [name]), Pick("price", [price, sale])], "save")


def test_a_click_corrects_a_miss(pointed_cards):
    assert [price for _, price in pointed_cards["table"]] == ["$1", "$2", "$3", "$4"]


def test_moved_rows_are_found_again(pointed_cards):
    library = Library([read_template_file("t", Path(pointed_cards["file"]).read_bytes())])
    moved = extract(cards("article", "div"), library)
    assert [(each.fields["name"].values, each.fields["name"].origin) for each in moved.records] == [
        ([f"Thing {n}"], "repaired") for n in "ABCD"
    ]


@pytest.mark.parametrize(
    ("seen", "unseen", "expected"),
    [
        (["/p/123"], "/p/45", "45"),
        (["/red-shoe/dp/1001", "/blue-hat/dp/1002"], "/sock/dp/7", "7"),
        (["/view?x=1&sku=A1", "/view?sku=B2"], "/view?y=2&sku=C3&z=1", "C3"),
        (["/wiki/Tern", "/wiki/Gull"], "/wiki/Skua", "Skua"),
        (["/app#/item/100", "/app#/item/200"], "/app#/item/300", "300"),
        (["/a+b/(x)/one.html", "/a+b/(x)/two.html"], "/a+b/(x)/six.html", "six"),
    ],
)
def test_an_inferred_pattern_matches_the_next_page_and_captures_its_id(seen, unseen, expected):
    [pattern] = infer_patterns([f"https://a.test{path}" for path in seen], "item", lambda segment: False)
    assert UrlPattern(pattern, "a.test").capture(split_address(f"https://a.test{unseen}")[1]) == [
        ("item", "id", expected)
    ]


@pytest.mark.parametrize(
    ("frame", "pair"),
    [
        ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
        ("<table><tr>{}</table>", "<td>{}:</td><td>{}</td>"),
        ("<p>{}</p>", "<b>{}:</b> <i>{}</i>"),
    ],
)
def test_a_removed_values_neighbour_does_not_slide_into_its_place(frame, pair):
    def page(colour, fabric):
        first = (
            pair.format("Colour", colour) if colour else re.sub(r"<\w+>GONE</\w+>", "", pair.format("Colour", "GONE"))
        )
        return render("<h1>Coat</h1>" + frame.format(first + pair.format("Fabric", fabric)))

    examples = [Example("", page(*values), {"colour": [values[0]]}) for values in (("Red", "Wool"), ("Blue", "Silk"))]
    library = Library([read_template_file("t", new_file(learn_from_examples("coat", examples)[0]))])
    assert extract(page("Green", "Linen"), library, use="coat").records[0].fields["colour"].values == ["Green"]
    assert extract(page(None, "Linen"), library, use="coat").records == []
