"""A field keeps to its own value where another page has lookalikes, or lacks one of its neighbours."""

import pytest

from pagetrail.errors import PagetrailError
from pagetrail.page.markup import parse_markup
from pagetrail.protocol.tools import Pick, Pointing
from pagetrail.templates.point.pointed import PointedTemplate
from pagetrail.templates.point.preview import Previewer
from pagetrail.templates.point.site_files import SiteFiles
from pagetrail.templates.point.trial import Trial

NAMES = ("Oak tray", "Tin mug", "Wool rug", "Clay pot", "Ash comb", "Reed mat", "Jute bag", "Cork lid")


def page_of(body, path="/things/one"):
    return parse_markup(f"<title>Things</title><main id=main>{body}</main>", f"https://site.test{path}")


def numbers(page, *selectors):
    return [page.numbers[page.root.cssselect(css)[0]] for css in selectors]


def point(page, picks, folder=None, similar=(), **choices):
    pointing = Pointing("s", "item", picks, **choices)
    template = PointedTemplate(page, SiteFiles(folder or {}, page.url), pointing, similar, {})
    return template, Previewer(template, page).preview(pointing, {})


def learned(page, **fields):
    return point(page, [Pick(name, numbers(page, css)) for name, css in fields.items()])[0]


def found(template, page, field):
    """By the selectors alone, without repair."""
    site, plan = SiteFiles({template.file: template.content}, page.url).named(template.name)
    return [value.text for value in Trial(page, site, plan).values(f"item.{field}")]


def price_box(price, was=""):
    return f"<div class=price>{was and f'<s class=price-was>{was}</s>'} <b class=price-now>{price}</b></div>"


def product(price, others=0, box="class=buy-panel"):
    card = "<li class=tile><h3><a href=/things/{0}>{1}</a></h3>{2}</li>"
    cards = "".join(card.format(n, NAMES[n], price_box(f"${n + 1}.00")) for n in range(others))
    return page_of(f"<div {box}><h1>Pine box</h1>{price}</div><section><h2>More</h2><ul>{cards}</ul></section>")


def article(byline, *, has_comment):
    line = "<div class=meta><a class=author href=/u/{0}>{0}</a> <time>{1} May 2025</time></div>"
    comments = f"<section id=replies><article>{line.format('Rex', 9)}<p>Well said.</p></article></section>"
    own = line.format(byline, 3) if byline else ""
    return page_of(f"<article><h1>Ferry returns</h1>{own}<p>It sails.</p>{comments * has_comment}</article>")


def listing(rows):
    card = "<div class=offer><h3><a href=/offers/{}>{}</a></h3>{}</div>"
    return page_of("<h1>Offers</h1>" + "".join(card.format(n, NAMES[n], row) for n, row in enumerate(rows)), "/offers")


@pytest.mark.parametrize("box", ["class=buy-panel", "class=product", "class=px-4", ""])
def test_a_price_is_not_a_recommended_products(box):
    template = learned(product(price_box("$40.00"), box=box), name="h1", price=".price-now")
    assert found(template, product(price_box("$50.00", "$60.00"), 3, box), "price") == ["$50.00"]
    assert found(template, product("<div>Gift wrap $2.00</div>", 1, box), "price") == []


@pytest.mark.parametrize("has_visited", [False, True])
def test_a_byline_is_not_a_commenters(has_visited):
    page, similar = article("Ida", has_comment=False), [article("", has_comment=True)] * has_visited
    picks = [Pick("author", numbers(page, ".author")), Pick("date", numbers(page, "time"))]
    template, _ = point(page, picks, similar=similar)
    assert found(template, article("Uma", has_comment=True), "author") == ["Uma"]
    assert found(template, article("Uma", has_comment=True), "date") == ["3 May 2025"]
    assert found(template, article("", has_comment=True), "author") == []


@pytest.mark.parametrize("fields", [{"price": ".price-now"}, {"name": "h1", "price": ".price-now", "was": "s"}])
def test_a_products_own_price_makes_no_listing(fields):
    assert not learned(product(price_box("$40.00", "$45.00"), 3), **fields).has_rows


def test_a_saved_listing_can_become_one_record_a_page():
    page = product(price_box("$40.00"), 3)
    saved = learned(page, price=".tile .price-now")
    picks, folder = [Pick("price", numbers(page, ".price-now"), saved="item.price")], {saved.file: saved.content}
    template, preview = point(page, picks, folder, template=saved.name, in_rows=False)
    assert saved.has_rows
    assert (template.file, preview.in_rows, preview.table) == (saved.file, False, [["$40.00"]])
    folder[saved.file] += b"<!-- Mine -->"
    with pytest.raises(PagetrailError, match="written by hand"):
        point(page, picks, folder, template=saved.name, in_rows=False)


@pytest.mark.parametrize(
    "fact",
    [
        "<span class=me-3><i class='bi bi-{}'></i> <b>{}</b></span>",
        "<div><svg aria-label={}></svg><b>{}</b></div>",
        "<div><svg class=icon><use href='/sprite.svg#{}'></use></svg><b>{}</b></div>",
        "<div><img src=/a.png alt={}><b>{}</b></div>",
        "<i class='fa fa-{} fa-fw'></i><b>{}</b>",
    ],
)
def test_an_icon_labels_its_value(fact):
    def homes(*rows):
        kinds = ("bed", "bath", "garage")
        return listing("".join(fact.format(*pair) for pair in zip(kinds, row, strict=True) if pair[1]) for row in rows)

    page = homes((3, 2, 1), (4, 1, 2), (5, 3, 4))
    template, _ = point(
        page, [Pick("name", numbers(page, "a")), Pick("second", [page.numbers[page.root.cssselect("b")[1]]])]
    )
    assert found(template, homes((0, 7, 8), (6, 0, 9), (1, 2, 3)), "second") == ["7", "2"]


def facts(*rows):
    return listing("<ul class=facts>" + "".join(f"<li>{each}</li>" for each in row) + "</ul>" for row in rows)


def test_unlabelled_facts_do_not_shift():
    page = facts(
        ("2019", "900 km", "Manual", "Petrol"), ("2020", "70 km", "Auto", "Gas"), ("2011", "5 km", "Auto", "Oil")
    )
    template = learned(
        page, name="a", **{name: f"li:nth-child({n + 1})" for n, name in enumerate(("year", "run", "gear"))}
    )
    later = facts(("2024", "Manual", "Petrol"), ("12 km", "Auto", "Gas"), ("2001", "8 km", "Auto", "Gas"))
    assert found(template, later, "year") == ["2024", "2001"]
    assert found(template, later, "run") == ["12 km", "8 km"]
    assert found(template, later, "gear") == ["Auto"]


def test_a_rejection_that_no_selector_can_follow_keeps_the_column():
    page = facts(("Red", "Big"), ("Blue", "Small"), ("Tall", "Wide"))
    pick = Pick("colour", numbers(page, "li"), rejected=numbers(page, ".offer:last-child li"))
    _, preview = point(page, [pick, Pick("name", numbers(page, "a"))])
    assert [row[0] for row in preview.table] == ["Red", "Blue", "Tall"]
    assert preview.fields[0].keeps_rejected


@pytest.mark.parametrize("byline", ["", "Ida"])
def test_a_commenter_is_rejected_from_a_saved_field(byline):
    written = b"""<icdl host="site.test"><template name="Story"><html_tag css="h1" content="item.title"/>
      <html_tag xpath="//a[@class='author']" content="item.author"/></template></icdl>"""
    page = article(byline, has_comment=True)
    author = Pick("author", [], rejected=numbers(page, "#replies a"), saved="item.author")
    template, _ = point(page, [Pick("title", [], saved="item.title"), author], {"a.icdl": written}, template="Story")
    template.check_saveable()
    assert found(template, article("", has_comment=True), "author") == []
    assert found(template, article("Uma", has_comment=True), "author") == ["Uma"]


@pytest.mark.parametrize("has_total", [False, True])
def test_a_total_is_no_row(has_total):
    rows = "".join(f"<tr><td>{name}<td>$2" for name in NAMES[:3])
    table, total = f"<table><thead><tr><th>Thing<th>Cost<tbody>{rows}", "<tfoot><tr><td>Total<td>$6"
    template = learned(page_of(table + total * has_total), thing="td")
    assert found(template, page_of(table + total), "thing") == list(NAMES[:3])


def shelf(classes, on_sale=()):
    def card(n):
        price = f"<del><bdi>$9{n}</bdi></del> <ins><bdi>$1{n}</bdi></ins>" if n in on_sale else f"<bdi>$2{n}</bdi>"
        return f"<li class='{classes}'><a href=/things/{n}><h2>{NAMES[n]}</h2><span class=price>{price}</span></a></li>"

    return page_of(f"<ul>{''.join(map(card, range(8)))}</ul>", "/shop")


@pytest.mark.parametrize("state", ["instock", "featured", "category-home", "downloadable", "product_cat-mugs"])
def test_rows_are_not_known_by_a_passing_class(state):
    template = learned(shelf(f"{state} ware"), name="h2")
    assert found(template, shelf("ware outofstock"), "name") == list(NAMES)


def test_a_price_is_suggested_though_few_are_on_sale():
    _, preview = point(shelf("ware", on_sale=(2, 5)), [], step="suggest")
    assert [pick.name for pick in preview.picks] == ["name", "price"]
    assert preview.table[1:3] == [["Tin mug", "$21"], ["Wool rug", "$12"]]


def test_a_line_above_the_heading_is_not_its_label():
    maker = "<div><p class=caption>{}</p><div><h1>{}</h1></div></div>"
    page = page_of(maker.format("Norr", "Pine box"))
    template, _ = point(page, [Pick("", numbers(page, "h1"))])
    assert found(template, page_of(maker.format("Sund", "Elm box")), "name") == ["Elm box"]
