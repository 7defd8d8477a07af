"""What a page or a row lacks is not filled with something else."""

import pytest

import pagetrail
from pagetrail.addresses import split_address
from pagetrail.protocol.tools import Coverage
from pagetrail.selectors.urls.pattern import UrlPattern
from pagetrail.templates.edit.editor import Patterns
from pagetrail.templates.point.coverage import chosen_patterns

DESKS = [("Oak Desk", "Acme", "$129.00"), ("Ash Desk", "Bolt", "$109.00"), ("Elm Desk", "Crag", "$59.00")]
DESKS += [("Fir Desk", "Dune", "$89.00")]
VOUCHERS = "".join(f"<li><a href=/gift/{n}>Voucher {n}</a> <span>${n}0.00</span></li>" for n in range(1, 5))


def parse(body, path="/shop/"):
    return pagetrail.parse(f"<title>Shop</title><main>{body}</main>", url=f"https://shop.test{path}")


def listing(rows):
    cards = (
        f"<li class=card><h3><a href=/p/{number}>{name}</a></h3>{''.join(f'<p>{line}</p>' for line in lines)}</li>"
        for number, (name, *lines) in enumerate(rows)
    )
    return parse(f"<h1>Desks</h1><ul class=grid>{''.join(cards)}</ul>")


def learned_rows(rows, last="price"):
    examples = [dict(zip(("name", "brand", last), row, strict=True)) for row in rows[:2]]
    return pagetrail.learn([(listing(rows), {"rows": examples})], name="item")


@pytest.mark.filterwarnings("ignore:.*the site has changed")
@pytest.mark.parametrize(
    ("opening", "count"),
    [
        ("<p>No results.</p><h2>Gift cards</h2>", 0),
        ("<p>Sorry, no products match.</p>", 0),
        ("<p>The shelf is bare.</p><h2>Gift cards</h2>", 0),
        ("<h2>All desks</h2>", 4),
        ("<p hidden>No results.</p>", 4),
    ],
)
def test_another_list_does_not_stand_in_for_an_empty_listing(opening, count):
    assert len(parse(f"<h1>Desks</h1>{opening}<ul>{VOUCHERS}</ul>").extract(learned_rows(DESKS))) == count


@pytest.mark.parametrize(
    ("learned", "later", "price"),
    [
        ("$20.00", "<div class=box><p>or 4 payments of <span class=price>$25.00</span></p></div>", None),
        ("$20.00", "<div class=box><span class=finance>$9.99/mo</span></div>", None),
        (
            "$20.00",
            "<h2>Try instead</h2><div class=box><a href=/p/9>Ash</a> <span class=price>$9.00</span></div>",
            None,
        ),
        ("$20.00", "<div class=box><span class=price>$80.00</span> or 4 payments of <b>$20.00</b></div>", ["$80.00"]),
        ("$900/mo", "<div class=box><span class=price>$750/mo</span></div>", ["$750/mo"]),
    ],
)
def test_financing_and_alternatives_are_not_the_price(learned, later, price):
    example = parse(f"<h1>Oak</h1><div class=box><span class=price>{learned}</span></div>", "/p/1")
    templates = pagetrail.learn([(example, {"name": ["Oak"], "price": [learned]})], name="item")
    records = parse(f"<h1>Elm</h1>{later}", "/p/2").extract(templates)
    assert next((record.fields.get("price") for record in records), None) == price


def test_a_counted_field_takes_neither_a_price_nor_a_badge():
    ragged = [*DESKS, ("Yew Desk", "$5.00"), ("Box Desk", "New!", "Crag", "$6.00"), ("Bay Desk", "3M", "$7.00")]
    found = [record.fields for record in listing(ragged).extract(learned_rows(DESKS))][4:]
    assert [row.get("brand") for row in found] == [None, None, ["3M"]]
    assert [row["price"] for row in found] == [["$5.00"], ["$6.00"], ["$7.00"]]


def test_two_counted_fields_do_not_share_an_element():
    rows = [
        (name, brand, colour) for (name, brand, _), colour in zip(DESKS, ("Red", "Tan", "Blue", "Grey"), strict=True)
    ]
    last = listing([*rows, ("Yew Desk", "Pink")]).extract(learned_rows(rows, "colour"))[-1].fields
    assert list(last.values()).count(["Pink"]) < 2


@pytest.mark.parametrize(
    ("unticked", "left_out"),
    [("id=a&do=login", ["id=a&do=login", "do=login&id=b"]), ("id=b&do=edit&at=2", ["id=b&do=edit&at=2"])],
)
def test_a_page_can_be_unticked_by_its_query(unticked, left_out):
    wiki = "https://wiki.test/doku.php"
    choice = Coverage(left_out=[f"{wiki}?{unticked}"])
    _, (exception,) = chosen_patterns(Patterns([wiki], []), f"{wiki}?id=a", choice, lambda _: [])
    pattern = UrlPattern(exception, "wiki.test")
    queries = ["id=a", "id=b", "id=a&do=login", "do=login&id=b", "id=b&do=edit&at=2"]
    assert [query for query in queries if pattern.matches(split_address(f"{wiki}?{query}")[1])] == left_out
