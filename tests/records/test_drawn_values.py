"""A field holds what the page draws, and its history only what has changed."""

import io
import os
from datetime import UTC, datetime

import pandas as pd
import pytest

import pagetrail
from pagetrail.records.model import Field
from pagetrail.records.parquet import write_parquet
from pagetrail.records.table import Table
from pagetrail.records.typed import typed
from pagetrail.records.typed.comparing import sort_key
from pagetrail.views.records.writer import Joined, Sighting
from support.reading import template

pytestmark = pytest.mark.filterwarnings("ignore::pagetrail.PagetrailWarning")
HOUR = 3_600_000
NOON = round(datetime(2027, 3, 10, 12, 20, tzinfo=UTC).timestamp() * 1000)


def templates(kind, selector='css="p"'):
    text = template(value="*").replace('css="*"', selector)
    return pagetrail.Templates.from_text(text.replace('object="value"', f'object="value" type="{kind}"'))


def read(markup, kind, selector='css="p"'):
    """The field's texts, and its first typed value."""
    [record] = pagetrail.parse(markup, "https://shop.test/a").extract(templates(kind, selector))
    [first, *_] = record.typed.get("value", [None])
    return " | ".join(record.fields.get("value", [])), first and first["value"]


@pytest.mark.parametrize("kind", ["money", "text"])
@pytest.mark.parametrize(
    ("markup", "text", "amount"),
    [
        ("$24<sup>95</sup>", "$24.95", "24.95"),
        ("<sup>$</sup>1,024<sup>.95</sup>", "$1,024.95", "1024.95"),
        ("1.024<sup>95</sup> €", "1.024,95 €", "1024.95"),
        ("24€<sup>95</sup>", "24.95€", "24.95"),
        ("$32⁹⁹", "$32.99", "32.99"),
        ("<span>€</span><span>18</span><span style='font-size:60%'>50</span>", "€18.50", "18.50"),
        ("<span class=whole>$18</span><span class=price-fraction>50</span>", "$18.50", "18.50"),
        ("<b style=display:flex><i>$18</i><i>.</i><i>50</i></b>", "$18.50", "18.50"),
        ("<small>$<small>18</small></small>", "$18", "18"),
        ("$18<span>50</span>", "$18 50", None),
        ("<del>$30</del> <ins>$20</ins>", "$20", "20"),
        ("Was <s>$30<sup>00</sup></s> $19<sup>99</sup>", "$19.99", "19.99"),
        ("<style>.a {text-decoration: line-through}</style>£20 <span class=a>£30</span>", "£20", "20"),
        ("<span class=old-price>$30</span> <span class=bold>$20</span>", "$20", "20"),
        ("<b>$24.95</b><b>$24<sup>95</sup></b>", "$24.95", "24.95"),
        ("From $24<sup>95</sup> a month", "From $24.95 a month", "24.95"),
        ("<del>$30</del> Sold out", "Sold out", None),
        ("<del>$30</del>", "$30", "30"),
        ("<del>$30</del> Save $10", "", None),
    ],
)
def test_a_price_is_read_as_it_is_drawn(markup, text, amount, kind):
    assert read(f"<p>{markup}", kind) == (text, amount if kind == "money" else None)


def test_prose_keeps_what_is_struck_out_or_raised():
    assert read("<p>I paid <s>$30</s> $20 for 10<sup>12</sup>", "text") == ("I paid $30 $20 for 1012", None)


def test_a_number_with_no_currency_has_no_cents():
    assert read("<p>10<sup>12</sup>", "decimal") == ("10¹²", None)
    assert read("<p><s>30</s> 20", "integer") == ("20", "20")


def test_of_several_prices_those_struck_out_are_left_out():
    assert read("<p><del><b>$30</b></del> <ins><b>$20</b></ins>", "money", 'css="b"') == ("$20", "20")


def test_a_regex_keeps_the_point_that_is_only_drawn():
    assert read("<p>$24<sup>95</sup> each", "money", r'css="p" regex="\$\d+"') == ("$24.95", "24.95")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>Posted <time datetime=2027-01-02T10:30+01:00>3 hours ago</time>", "2027-01-02T10:30:00+01:00"),
        ("<time datetime=2027-01-02T10:30Z><p>Saturday</p></time>", "2027-01-02T10:30:00Z"),
        ("<p><time datetime=2027-01-02>2 Jan 2027</time> at 7pm", "2027-01-02T19:00:00"),
        ("<p><time datetime=soon>2 Jan 2027</time>", "2027-01-02"),
        ("<p>1 May 2026, <time datetime=2027-01-02>edited</time>", "2026-05-01"),
        ("<html lang=en-US><div lang=fr><p>01/02/2027", "2027-02-01"),
    ],
)
def test_a_time_is_read_from_its_markup(markup, expected):
    assert read(markup, "datetime")[1] == expected


def test_a_files_times_count_from_when_it_was_saved(tmp_path):
    (file := tmp_path / "a.html").write_text("<p>3 hours ago")
    os.utime(file, (NOON / 1000, NOON / 1000))
    [record] = pagetrail.load(file, browser=False).extract(templates("datetime"), use="Thing")
    assert record.typed["value"][0]["value"] == "2027-03-10T09:00:00Z"


def test_times_of_any_zone_make_one_column():
    texts = ["2027-01-02T10:30+01:00", "2 Jan 2027 7pm", "2 Jan 2027", "2 years ago"]
    pages = [pagetrail.parse(f"<p>{text}", "https://shop.test/a") for text in texts]
    rows = templates("datetime").table(pages)
    write_parquet(Table([("value", "datetime")], {}).columns, rows, file := io.BytesIO())
    for frame in (pd.DataFrame(rows), pd.read_parquet(file)):
        assert list(frame["value"].dt.strftime("%H:%M %Z").fillna("")) == ["09:30 UTC", "19:00 UTC", "00:00 UTC", ""]


def joined(kind, *sightings, name="price"):
    record = Joined()
    for hours, text in sightings:
        seen = NOON + hours * HOUR
        field = Field([text], typed=[typed(text, kind, "en", seen)] if kind else [])
        record.add(Sighting(True, {name: field}), "https://shop.test/a", seen)
    return record


@pytest.mark.parametrize("kind", ["money", None])
def test_another_spelling_of_a_price_is_no_change(kind):
    record = joined(kind, *enumerate(["£120", "£120.00", "120 GBP", "€120", "€99"]))
    assert [values for _, values in record.history["price"]] == [["£120"], ["€120"], ["€99"]]


def test_only_a_bare_number_that_is_a_price_may_be_spelt_otherwise():
    assert len(joined(None, (0, "1.1"), (1, "1.10"), name="offers.price").history["offers.price"]) == 1
    assert len(joined(None, (0, "1.1"), (1, "1.10"), name="version").history["version"]) == 2


def test_a_time_that_only_grows_older_is_no_change():
    ageing = [(0, "3 hours ago"), (2, "5 hours ago"), (30, "1 day ago"), (400, "2 weeks ago"), (1500, "2 months ago")]
    record = joined("datetime", *ageing)
    assert len(record.history["price"]) == 1
    assert record.fields["price"].typed[0].value == "2027-03-10T09:00:00Z"
    assert len(joined("datetime", (0, "3 hours ago"), (24, "3 hours ago")).history["price"]) == 2


def test_prices_sort_by_size_though_no_template_says_that_they_are_money():
    prices = ["9,50 EUR", "120 EUR", "1.299,00 EUR"]
    assert sorted(set(prices), key=lambda price: sort_key(None, price)) == prices


def test_a_currency_code_makes_a_learned_field_money():
    page = pagetrail.parse("<h1>Kettle</h1><p class=price>1.299,00 EUR</p>", "https://shop.test/p/1")
    [record] = page.extract(pagetrail.learn([(page, {"price": ["1.299,00 EUR"]})], name="product"))
    assert record.typed["price"] == [{"type": "money", "value": "1299.00", "currency": "EUR"}]
