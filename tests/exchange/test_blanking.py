"""Which words a study bundle loses, and which it keeps."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagetrail.exchange.blanking.blanker import Blanker, ChosenWords
from pagetrail.exchange.blanking.pages import blank_page
from pagetrail.exchange.blanking.searches import Searches, TypedSearch
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree
from pagetrail.records.embedded.records import embedded_records
from support.pages import render

SHOP = "https://shop.test"


def blanker(*words, typed=(), others=(), searched=()):
    searches = Searches(
        [TypedSearch(each, [SHOP + address]) for each, address in typed], [SHOP + url for url in others]
    )
    return Blanker(ChosenWords(words), searches, searched, lambda origin: origin == SHOP)


def blanked_page(html, *words, **searches):
    return PageTree(blank_page(render(html), blanker(*words, **searches), lambda url: True)[0])


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        (
            "Ann",
            "Ann's ANN ann_smith /users/ann ann42 annSmith userAnn",
            "XXX's XXX XXX_smith /users/XXX XXX42 XXXSmith userXXX",
        ),
        (
            "Ann",
            "A\u00adnn A\u200bnn Ａｎｎ 𝐀𝐧𝐧 %41nn hi%20ann hi%2520ann hi\\nann",
            "XXX XXX XXX XXX XXX hi%20XXX hi%2520XXX hi\\nXXX",
        ),
        (
            "O'Brien",
            "O’Brien Oʼbrien o%27brien O&#39;Brien O&amp;apos;Brien obrien O\\u2019Brien",
            " ".join(["XXX"] * 7),
        ),
        ("Zoe\u0308", "Zoë ZOË Zoe\u0308 zo%C3%AB zoe%CC%88 Zo\\u00eb Zo&euml; zoe", " ".join(["XXX"] * 8)),
        ("Mary-Jane", "Mary‑Jane Mary–Jane mary_jane MaryJane Mary", "XXX XXX XXX XXX Mary"),
        ("Strauß", "STRAUSS", "XXX"),
        ("Ann Smith", "Ann Smith, annsmith", "XXX XXX, XXX"),
        ("ann, bob", "Bob and Ann", "XXX and XXX"),
        ("田中", "こんにちは田中さん", "こんにちはXXXさん"),
        ("Ann", "こんにちはAnnさん", "こんにちはXXXさん"),
        ("김민수", "김민수님", "XXX님"),
        ("Ольга", "ОЛЬГА", "XXX"),
        ("nancy", "C:\\Users\\nancy", "C:\\Users\\XXX"),
    ],
)
def test_a_word_goes_in_every_spelling(word, text, expected):
    assert blanker(word).text(text) == expected


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("Ann", "Annual ANNUAL banner Joann An\u00adn\u00adual Ann%C3%A9e an n"),
        ("Ina", "in a"),
        ("김미", "김민"),
        ("राम", "रामायण"),
    ],
)
def test_a_longer_word_stays(word, text):
    assert blanker(word).text(text) == text


def test_a_word_goes_where_inline_markup_parts_it():
    html = "<p>Hi <b>A</b>nn, <span>An</span><span>n</span>, A<wbr>nn. <b>Ann</b>ual <a>ann</a><a>out</a><p>An<p>n"
    page = blanked_page(html, "Ann")
    assert visible_text(page, page.root) == "Hi XXX, XXX, XXX. Annual XXXout An n"


def test_markup_loses_the_name_and_still_works():
    html = """<div class="banner user-ann" id=ann data-ann=1 style="background: url(/faces/ann.png)"><a href="#ann">Top</a></div>"""
    div = blanked_page(html, "Ann").root.find(".//div")
    expected = {"class": "banner user-XXX", "id": "XXX", "data-XXX": "1", "style": "background: url(/faces/XXX.png)"}
    assert (dict(div.attrib), div[0].get("href")) == (expected, "#XXX")


def test_embedded_data_survives_even_a_name_that_is_one_of_its_terms():
    data = {"@context": "https://schema.org", "@type": "Book", "author": "Zoë Price", "price": 12, "sku": 778899}
    html = f"""<script type="application/ld+json">{json.dumps(data)}</script>
        <p vocab="https://schema.org/"><span property="author">Zoë's</span></p>
        <p itemscope itemtype="https://schema.org/Book"><span itemprop="price">12</span></p>"""
    records = embedded_records(blanked_page(html, "Zoë Price, Book, 778899")).records
    assert [
        (each.source, each.concept, {name: field.values for name, field in each.fields.items()}) for each in records
    ] == [
        ("json-ld", "Book", {"author": ["XXX XXX"], "price": ["12"], "sku": ["XXX"]}),
        ("microdata", "Book", {"price": ["12"]}),
        ("rdfa", "WebPage", {"author": ["XXX's"]}),
    ]


def test_a_word_goes_from_other_hosts_but_not_from_the_recorded_one():
    assert blanker("shop").text(f"{SHOP}/shop https://shop.blog.test/") == f"{SHOP}/XXX https://XXX.blog.test/"


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/find/Cr%C3%A8me%20Pots", "/find/XXX"),
        ("/find/creme-pots/page/2", "/find/XXX/page/2"),
        ("/creme-pots-for-sale.html", "/XXX-for-sale.html"),
        ("/list?what=CR%C3%88ME+POTS&page=2", "/list?what=XXX&page=2"),
        ("/app#/find/creme-pots", "/app#/find/XXX"),
        ("/app#what=creme_pots", "/app#what=XXX"),
        ("/in?next=%2Ffind%2Fcr%25C3%25A8me%2520pots", "/in?next=%2Ffind%2FXXX"),
        ("/in?next=%252Flist%253Fwhat%253Dcreme%252Bpots", "/in?next=%252Flist%253Fwhat%253DXXX"),
    ],
)
def test_typed_words_go_from_an_address_in_any_spelling(address, expected):
    assert blanker(typed=[("crème pots", address)]).url(SHOP + address) == SHOP + expected


@pytest.mark.parametrize(
    ("words", "search", "ordinary"),
    [
        ("shop", "/shop/?what=shop", "/shop/products/1"),
        ("shop", "/shop/find/shop", "/shop/"),
        ("tea", "/find/tea", "/products/green-tea?category=tea"),
        ("2", "/list?what=2", "/products/2?page=2&size=2"),
    ],
)
def test_typed_words_stay_in_the_host_and_in_ordinary_addresses(words, search, ordinary):
    each = blanker(typed=[(words, search)], others=[ordinary], searched=[words])
    assert each.url(SHOP + search) == SHOP + "XXX".join(search.rsplit(words, 1))
    assert each.url(SHOP + ordinary) == SHOP + ordinary


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/search/kettle", "/search/XXX"),
        ("/search/advanced", "/search/advanced"),
        ("/?text=kettle&page=2", "/?text=&page=2"),
        ("/#/search/kettle?q=kettle", "/#/search/XXX?q="),
        ("/in?next=%2F%3Fq%3Dkettle%26page%3D2", "/in?next=%2F%3Fq%3D%26page%3D2"),
    ],
)
def test_without_typed_words_the_usual_names_are_emptied(address, expected):
    assert blanker().url(SHOP + address) == SHOP + expected


def test_search_words_go_from_addresses_inside_attributes():
    html = (
        r"""<a data-state='{"back":"\/find\/kettle"}' style="background: url('/pixel?q=kettle'); color: red">Back</a>"""
    )
    link = blanked_page(html, typed=[("kettle", "/find/kettle")]).root.find(".//a")
    assert dict(link.attrib) == {
        "data-state": '{"back":"/find/XXX"}',
        "style": "background: url('/pixel?q='); color: red",
    }


def test_search_words_go_from_an_attribute_that_is_an_escaped_address():
    assert blanker(typed=[("kettle", "/find/kettle")]).value("%2Ffind%2Fkettle") == "%2Ffind%2FXXX"


NOISE = st.lists(
    st.sampled_from([*"/?#=&%+\\\"' {}[]:é李", "%2F", "%25", "%C3", "\\ud83d", "&amp;", "//", "q=", "search/", "x"])
)


@given(NOISE.map("".join), NOISE.map("".join))
def test_a_word_goes_from_any_value_whatever_surrounds_it(before, after):
    each = blanker("Quillon", typed=[("x", "/find/x")], searched=["x"])
    for start in ("", "/", '{"a": "', "%2F"):
        assert b"quillon" not in each.value(f"{start}{before}-Quillon-{after}").lower().encode()


def test_a_page_of_results_keeps_its_markup_and_its_prices():
    page = blanked_page("<h1>Price 50</h1><p class=price>$50.00 or 50.99, the price of 50", searched=["price 50"])
    assert visible_text(page, page.root) == "XXX $50.00 or 50.99, the XXX of XXX"
    assert page.root.find(".//p").get("class") == "price"
