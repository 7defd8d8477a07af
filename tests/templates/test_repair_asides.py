"""Comments, other items and other amounts are never a page's own fields."""

import pytest

import pagetrail
from pagetrail.page.asides import Remoteness, remoteness
from pagetrail.templates.apply.corrections import Comparison, is_correction

CARD = "<li><a href=/p/{0}>Stool {0}</a><div class=price><s>$99.00</s> <b>$8{0}.00</b></div></li>".format
STORY = f"<p>{'The ferry sails again. ' * 20}</p>"
BYLINE = "<div class=meta>By <a class=author href=/u/{0}>{0}</a> <time>{1} May 2025</time></div>".format


def parse(body, path="/products/1"):
    return pagetrail.parse(f"<title>Oak Desk</title><main>{body}</main>", url=f"https://shop.test{path}")


def fields(templates, *bodies):
    *_, last = templates.apply([parse(body, f"/products/{number}") for number, body in enumerate(bodies, 2)])
    return last.records[0].fields


def learned(body, **values):
    return pagetrail.learn([(parse(body), {name: [text] for name, text in values.items()})], name="item")


def article(byline, rest=""):
    return f"<article><h1>Oak Desk</h1>{byline}{STORY}</article>{rest}"


def product(price="<p class=price>$20.00</p>", rest=""):
    facts = "<table class=facts><tr class=fact><th>Weight<td class=amount>2 kg<tr><th>Colour<td>Red</table>"
    return (
        f"<div class=product><div class=summary><h1>Oak Desk</h1>{price}<button>Buy</button></div>{facts}</div>{rest}"
    )


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("<div id=comments><b>x</b></div>", Remoteness.FOREIGN),
        ("<section><h2>You may also like</h2><div><b>x</b></div></section>", Remoteness.FOREIGN),
        (f"<ul>{CARD(1)}{CARD(2)}</ul>", Remoteness.FOREIGN),
        ("<aside><b>x</b></aside>", Remoteness.MARGIN),
        ("<section><h2>Recommended dosage</h2><b>x</b></section>", Remoteness.CENTRAL),
        ("<div class='text has-comments'><b>x</b></div>", Remoteness.CENTRAL),
    ],
)
def test_parts_are_known_by_name_heading_and_structure(part, expected):
    page = parse(f"<div class=related-layout><h1>Oak Desk</h1>{part}</div>").tree
    assert remoteness(page, page.root.find(".//b")) is expected


@pytest.mark.parametrize("own", ["$72.00", ""])
def test_another_products_price_is_not_taken(own):
    templates = learned(product("<div class=price><b>$20.00</b></div>"), name="Oak Desk", price="$20.00")
    later = product(own and f"<div class=price><b>{own}</b></div>", f"<ul>{CARD(1)}{CARD(2)}</ul>")
    assert fields(templates, later).get("price", [""]) == [own]


@pytest.mark.parametrize("name", ["comments", "talk"])
def test_a_commenter_does_not_stand_in_for_a_missing_author(name):
    templates = learned(article(BYLINE("Ines", 3)), title="Oak Desk", author="Ines", date="3 May 2025")
    comment = f"<section id={name}><h2>Say</h2><div>{BYLINE('Gus', 9)}<p>Nice.</p></div></section>"
    assert "author" not in fields(templates, article("<div class=meta><time>4 May 2025</time></div>", comment))


def test_a_written_selector_leaves_out_commenters(tmp_path):
    (file := tmp_path / "a.icdl").write_text(
        """<icdl host="shop.test"><ontology><concept name="item"><has object="author"/></concept></ontology>
        <template name="item"><html_tag css="a.author" content="item.author"/></template>
        <urls template="item"><url url="/products/(item.id[0-9]*)"/></urls></icdl>"""
    )
    later = article(BYLINE("Omar", 4), f"<div id=comments>{BYLINE('Gus', 9)}</div>")
    assert fields(pagetrail.Templates(file), article(BYLINE("Ines", 3)), later) == {"author": ["Omar"]}


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("<p>Price on request</p><p>Assembly service: $49.00</p>", None),
        ("<p>Sold out</p><p>Gift wrap <span>$4.00</span></p>", None),
        ("<p>Now only <span>$31.00</span></p>", ["$31.00"]),
    ],
)
def test_a_rebuilt_page_gives_labelled_facts_and_no_other_amount(line, price):
    templates = learned(product(), name="Oak Desk", price="$20.00", weight="2 kg")
    found = fields(templates, f"<h1>Oak Desk</h1>{line}<dl><dt>Colour<dd>Red<dt>Size<dd>Large<dt>Weight<dd>5 kg</dl>")
    assert (found.get("price"), found["weight"]) == (price, ["5 kg"])


@pytest.mark.parametrize(
    ("before", "after", "is_foreign", "expected"),
    [
        (["the same or more"], ["the same or more"], False, True),
        ([], ["the same or more"], True, True),
        ([], ["the same or more"], False, False),
        ([], [], True, False),
        (["the same or more"], ["nothing"], True, False),
        (["the same or more"], ["something else"], False, False),
    ],
)
def test_an_edit_is_a_correction_only_without_a_sign_of_a_redesign(before, after, is_foreign, expected):
    comparisons = [Comparison(time, old) for time, olds in ((1, before), (3, after)) for old in olds]
    assert is_correction(comparisons, 2, is_foreign=is_foreign) is expected
