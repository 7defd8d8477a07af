"""Each clue by which repair knows a field, on a page that was changed to show it."""

import pytest

import pagetrail
from pagetrail.templates.evidence.describing import describe
from pagetrail.templates.evidence.merging import merge
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.repair.clues.expectation import Expectation, PageIndex
from pagetrail.templates.repair.clues.weights import Clue
from pagetrail.templates.repair.judge import observe, score

PRICE = "<dt>Price</dt><dd class=price>$12.50</dd>"


def product(price=PRICE, elsewhere=""):
    rows = f"<dt>Weight</dt><dd>285 g</dd>{price}<dt>Delivery</dt><dd>Two days</dd>"
    return (
        f"<title>Shop</title><main id=product><h1>Shoe</h1><dl class=facts>{rows}</dl></main><aside>{elsewhere}</aside>"
    )


def spot_of(html, text):
    outline = TextOutline(pagetrail.parse(html).tree)
    return outline, outline.whole(next(each for each in outline.page.elements if each.text == text))


def against_the_price(html, text):
    """What repair compares: the evidence of two pages' prices, and the candidate with this text."""
    samples = []
    for amount in ("$12.50", "$99.00"):
        outline, spot = spot_of(product(PRICE.replace("$12.50", amount)), amount)
        samples.append(describe(outline, outline.page.root, [spot], [amount]))
    outline, spot = spot_of(html, text)
    return Expectation(PageIndex(outline), merge(samples), "price", outline.page.root), [spot], [text]


def clues(html, text):
    return {clue for clue, strength in observe(*against_the_price(html, text)) if strength > 0}


def test_nothing_speaks_against_the_unchanged_field():
    assert {clue for clue in clues(product(), "$12.50") if clue.weight < 0} == set()


def test_the_unchanged_field_is_known_by_its_label_name_shape_and_setting():
    assert clues(product(), "$12.50") >= {Clue.LABEL, Clue.OWN_NAME, Clue.FIGURES_SHAPE, Clue.TAG, Clue.NAMES_ABOVE}


@pytest.mark.parametrize(
    ("clue", "html", "text"),
    [
        (Clue.SIMILAR_LABEL, product(PRICE.replace("Price", "Our price")), "$12.50"),
        (Clue.SIMILAR_NAME, product(PRICE.replace("=price", "=sale-price")), "$12.50"),
        (Clue.OWN_NAME_LOST, product(PRICE.replace("=price", "=amount")), "$12.50"),
        (Clue.CLASS_DIFFERS, product(PRICE.replace(" class=price", "")), "$12.50"),
        (Clue.OTHER_TAG, product("<dt>Price</dt><p class=price>$12.50</p>"), "$12.50"),
        (Clue.OTHER_KIND, product(PRICE.replace("$12.50", "Sold out")), "Sold out"),
        (Clue.STRUCK_OUT, product("<dt>Price</dt><dd class=price><del>$12.50</del></dd>"), "$12.50"),
        (Clue.VISIBILITY_DIFFERS, product(PRICE.replace("<dd", "<dd hidden")), "$12.50"),
        (Clue.IS_WORDING, product(), "Price"),
        (Clue.NEIGHBOURS_LABEL, product(price=""), "Two days"),
        (Clue.LEFT_ITS_HOLDER, product(elsewhere="<b class=price>$3.00</b>"), "$3.00"),
        (Clue.LABEL_ELSEWHERE, product(elsewhere="<b class=price>$3.00</b>"), "$3.00"),
    ],
    ids=lambda value: value.name if isinstance(value, Clue) else "",
)
def test_a_change_shows_its_clue(clue, html, text):
    assert clue in clues(html, text)


def test_a_renamed_price_outscores_a_stranger_with_its_old_class():
    html = product(PRICE.replace("=price", "=amount"), elsewhere="<b class=price>$3.00</b>")
    assert score(*against_the_price(html, "$12.50")) > 0 > score(*against_the_price(html, "$3.00"))
