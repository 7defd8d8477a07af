"""Learning a listing from some of its rows, and selectors that give no wrong value on ordinary shop markup."""

import json
import re
import warnings

import pytest

import pagetrail
from pagetrail.api.learning import suggest_for_pages
from pagetrail.protocol.tools import Pick
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.pointing import learn_from_picks
from pagetrail.templates.learn.writing import new_file

pytestmark = pytest.mark.filterwarnings("ignore:.*(have no id|stays text)")

SHOP = "https://shop.test/shop/"
TEAS = [("Oolong", "$12.00"), ("Sencha", "$8.50"), ("Assam", "$6.00"), ("Rooibos", "$7.25"), ("Matcha", "$21.00")]


def page(body, url=SHOP):
    return pagetrail.parse(f"<title>Teas</title><nav><a href=/>Home</a></nav><main>{body}</main>", url=url)


def learn(*examples):
    """The template and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return pagetrail.learn(examples, name="tea"), [str(each.message) for each in caught]


def learned(*examples):
    template, said = learn(*examples)
    assert said == []
    return template


def point(shown, **selectors):
    """The template from a click on each selector's first element."""
    tree = shown.tree
    picks = [Pick(name, [tree.numbers[tree.root.cssselect(css)[0]]]) for name, css in selectors.items()]
    return pagetrail.Templates.from_text(new_file(learn_from_picks(TextOutline(tree), "tea", picks)))


def table(shown, template, *names):
    records = [each for each in shown.extract(template) if each.source == "template"]
    assert not any(each.origins for each in records)
    return [tuple(" | ".join(each.fields.get(name, ())) for name in names) for each in records]


def rows(*teas):
    return {"rows": [{"title": title, "price": price} for title, price in teas]}


def card(title, price, extra=""):
    link = f"<a href=/products/{title.lower()}>"
    return f"<li class=card>{link}<img src=/img/{title}.jpg></a>{extra}<h3>{link}{title}</a></h3>{price}</li>"


def cards(teas=TEAS):
    return "".join(card(title, f"<span class=price>{price}</span>") for title, price in teas)


LISTING = page(f"<h1>Green and black</h1><ul class=teas>{cards()}</ul>")


@pytest.mark.parametrize("shown", [TEAS[:1], TEAS[:2], TEAS[2::2]])
def test_some_rows_teach_all_of_them(shown):
    template = learned((LISTING, rows(*shown)))
    assert table(LISTING, template, "title", "price") == TEAS
    assert [each.id for each in LISTING.extract(template)] == [title.lower() for title, _ in TEAS]


def test_a_pages_own_fields_go_to_each_row():
    template = learned((LISTING, rows(*TEAS[:2]) | {"shelf": "Green and black"}))
    assert table(LISTING, template, "shelf") == [("Green and black",)] * len(TEAS)


@pytest.mark.parametrize("origin", ["", "https://shop.test"])
def test_examples_may_be_addresses_and_pictures(origin):
    template = learned((LISTING, [{"link": f"{origin}/products/sencha", "photo": f"{origin}/img/Sencha.jpg"}]))
    assert table(LISTING, template, "link", "photo") == [
        (f"https://shop.test/products/{title.lower()}", f"https://shop.test/img/{title}.jpg") for title, _ in TEAS
    ]


@pytest.mark.parametrize(
    "fields",
    [{"title": ["Sencha", "Assam"]}, {"title": ["Oolong", "Sencha"], "price": ["$12.00", "$8.50"]}, {"title": "Assam"}],
)
def test_some_values_of_a_listing_are_taken_as_rows(fields):
    template, [said] = learn((LISTING, fields))
    assert "each row gives a record" in said
    assert table(LISTING, template, "title") == [(title,) for title, _ in TEAS]


def test_some_values_of_a_products_list_take_the_whole_list():
    shown = page("<h1>Oolong</h1><ul class=notes><li>Honey<li>Stone fruit<li>Toast<li>Orchid</ul>", f"{SHOP}100")
    template, [said] = learn((shown, {"name": "Oolong", "note": ["Stone fruit", "Toast"]}))
    assert "whole list" in said
    assert table(shown, template, "note") == [("Honey | Stone fruit | Toast | Orchid",)]


@pytest.mark.parametrize(
    ("frame", "item"),
    [
        ("<div>{}</div>", "<h3>{}</h3><p>{}</p>"),
        ("<dl>{}</dl>", "<dt>{}<dd>{}"),
        ("<table>{}</table>", "<tr><th>{}<td>{}"),
        ("<table>{}</table>", "<tr class=tea><td><b>{}</b><tr><td><i>{}</i>"),
        ("<ul>{}</ul>", "<li>{} at {}"),
    ],
)
def test_a_row_need_not_be_a_card(frame, item):
    shown = page(frame.format("".join(item.format(*tea) for tea in TEAS)))
    assert table(shown, learned((shown, rows(*TEAS[:2]))), "title", "price") == TEAS


HEADINGS = page("".join(f"<h2>{title}</h2><p>All about {title}.</p>" for title, _ in TEAS))


def test_two_of_a_pages_headings_teach_all_of_them():
    template, _ = learn((HEADINGS, {"title": ["Sencha", "Assam"]}))
    assert table(HEADINGS, template, "title") == [(title,) for title, _ in TEAS]


def test_one_of_a_pages_headings_is_said_to_be_known_by_position():
    assert "known only by its position" in learn((HEADINGS, {"title": "Assam"}))[1][0]


def test_a_price_is_given_as_it_is_drawn():
    drawn = [(title, f"<b>{price.replace('.', '<sup>')}</sup></b>") for title, price in TEAS]
    shown = page(f"<ul>{cards(drawn)}</ul>")
    assert table(shown, learned((shown, rows(TEAS[1]))), "title", "price") == TEAS


def test_what_the_template_misses_is_said():
    _, said = learn((LISTING, rows(TEAS[0], ("Sencha", "$99"), ("Assam", "$21.00"))))
    assert [line.partition(", ")[2] for line in said] == [
        "row 3: its values are not together in one row of a list",
        'row 2: price "$99" is not on the page',
    ]


def test_a_listing_and_a_products_page_give_one_record():
    product = page("<h1>Assam</h1><dl><dt>Weight<dd>100 g</dl>", "https://shop.test/collections/black/products/assam")
    template = learned((LISTING, rows(*TEAS[:2])), (product, {"title": "Assam", "weight": "100 g"}))
    assert product.extract(template)[0].iri == LISTING.extract(template)[2].iri


def test_the_command_takes_rows(stopped_daemon, tmp_path):
    (tmp_path / "a.html").write_text(f"<ul>{cards()}</ul>")
    (file := tmp_path / "examples.json").write_text(json.dumps({"pages": {"a.html": {"url": SHOP, **rows(*TEAS[:2])}}}))
    written = stopped_daemon.run("learn", file, "--name", "tea", "--no-browser").stdout
    assert table(LISTING, pagetrail.Templates.from_text(written), "title", "price") == TEAS


# A price, and the same on sale.
PRICES = {
    "del and ins": ("<p class=price><bdi>{0}</bdi></p>", "<p class=price><del><bdi>{1}</bdi></del> <ins><bdi>{0}</bdi></ins></p>"),
    "bare text": ("<p class=price>{0}</p>", "<p class=price><s>{1}</s> {0}</p>"),
    "compare at": ("<span class=price>{0}</span>", "<span class='price compare-at'>{1}</span><span class='price on-sale'>{0}</span>"),
    "other names": ("<b class=price>{0}</b>", "<i class=special-price>{0}</i><i class=regular-price>{1}</i><i>Save $3</i>"),
    "utilities": ("<p class=mt-2><span class=font-bold>{0}</span></p>", "<p class=mt-2><span class='text-sm line-through'>{1}</span><span class='font-bold text-red-600'>{0}</span></p>"),
    "style": ("<span class=css-1q2w3e>{0}</span>", "<span class=css-9z8x7c style='text-decoration: line-through'>{1}</span><span class=css-4r5t6y>{0}</span>"),
    "hidden twin": ("<div class=price><b>{0}</b><span hidden><s></s><i>{0}</i></span></div>", "<div class='price reduced'><b hidden>{1}</b><span><s>{1}</s><i>{0}</i></span></div>"),
    "labels": ("<div class=price><div><span>Regular price</span> <span>{0}</span></div></div>", "<div class=price><div><span>Regular price</span> <span><s>{1}</s></span> <span>Sale price</span> <span>{0}</span></div></div>"),
    "words": ("<div class=price><b>{0}</b></div>", "<div class=price><span>Was <b>{1}</b></span> <span>Now <b>{0}</b></span></div>"),
}  # fmt: skip


def priced(kind, on_sale):
    prices = (PRICES[kind][title in on_sale].format(price, "$30.00") for title, price in TEAS)
    return page(f"<ul>{''.join(card(title, price) for (title, _), price in zip(TEAS, prices, strict=True))}</ul>")


@pytest.mark.parametrize("kind", PRICES)
@pytest.mark.parametrize("on_sale", [(), ("Oolong",), [title for title, _ in TEAS]])
def test_a_cards_price_is_the_one_to_pay_whatever_it_was_learned_on(kind, on_sale):
    template = learned((priced(kind, on_sale), rows(TEAS[0])))
    assert table(priced(kind, ("Sencha", "Matcha")), template, "title", "price") == TEAS


@pytest.mark.parametrize("kind", PRICES)
@pytest.mark.parametrize("on_sale", [False, True])
def test_a_products_price_is_the_one_to_pay_whatever_it_was_learned_on(kind, on_sale):
    def product(price, on_sale):
        prices = PRICES[kind][on_sale].format(price, "$30.00")
        related = f"<aside><ul>{cards(TEAS[2:])}</ul></aside>"
        return page(f"<div class=summary><h1>Oolong</h1>{prices}<p>Rolled by hand.</p></div>{related}", f"{SHOP}100")

    template = learned((product("$12.00", on_sale), {"price": "$12.00"}))
    assert table(product("$9.00", not on_sale), template, "price") == [("$9.00",)]


@pytest.mark.parametrize("kind", PRICES)
def test_an_old_price_is_empty_where_there_is_no_sale(kind):
    template = learned((priced(kind, ["Oolong"]), [{"title": "Oolong", "old price": "$30.00"}]))
    assert table(priced(kind, ["Assam"]), template, "old price") == [("",), ("",), ("$30.00",), ("",), ("",)]


@pytest.mark.parametrize(
    ("frame", "pair"),
    [
        ("<dl class=specs>{}</dl>", "<dt>{}</dt><dd class=value>{}</dd>"),
        ("<table id=specs>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
        ("<table id=specs>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
        ("<ul class=specs>{}</ul>", "<li>{}: {}</li>"),
        ("<div class=specs>{}</div>", "<p><b>{}:</b> {}</p>"),
        ("<div class=specs>{}</div>", "<div class=flex><span>{}</span><span class=value>{}</span></div>"),
    ],
)
@pytest.mark.parametrize("others", [{}, {"SKU": "R2"}])
def test_a_value_under_another_label_is_another_field(frame, pair, others):
    def shoe(**specs):
        return page("<h1>Shoe</h1>" + frame.format("".join(pair.format(*each) for each in specs.items())), f"{SHOP}100")

    template = learned((shoe(**others, Weight="285 g"), {"name": "Shoe", "weight": "285 g"}))
    assert table(shoe(**others, Drop="9 mm", Weight="240 g"), template, "weight") == [("240 g",)]
    assert table(shoe(**others, Drop="9 mm"), template, "weight") == [("",)]


DRESSES = {
    "utilities": ("group relative", "absolute top-2 rounded", "text-sm font-medium", "mt-1 text-gray-500", "col-span-2 p-8"),
    "hashed": ("css-1a2b3c", "css-9q8w7e", "css-4r5t6y", "css-7u8i9o", "css-1a2b3c"),
    "named": ("tile", "tile-label", "tile-name", "tile-origin", "tile tile-advert"),
}  # fmt: skip
ORIGINS = [(title, f"Garden {letter}") for (title, _), letter in zip(TEAS, "ABCDE", strict=True)]


def tiles(dress, badged, *, promoted=False, sections=1):
    outer, badge, name, origin, promotion = DRESSES[dress]
    built = [
        f"<div class='{outer}'><a href=/p/10{n}><img src=/{n}.jpg></a><div>{f'<span class="{badge}">New</span>' * (title in badged)}"
        f"<span class='{name}'>{title}</span><span class='{origin}'>{garden}</span></div></div>"
        for n, (title, garden) in enumerate(ORIGINS)
    ]
    built[2:2] = [f"<div class='{promotion}'><div><span>Free postage</span> <b>Join</b></div></div>"] * promoted
    grids = [built] if sections == 1 else [built[:2], built[2:]]
    frames = ("<section class=best><h2>Best</h2>{}</section>", "<h2>More</h2><div><div>{}</div></div>")
    return page("".join(frames[n].format(f"<div class=grid>{''.join(each)}</div>") for n, each in enumerate(grids)))


@pytest.mark.parametrize("dress", DRESSES)
@pytest.mark.parametrize("badged", [(), ("Oolong",), ("Rooibos",)])
@pytest.mark.parametrize("layout", [{}, {"promoted": True}, {"sections": 2}])
def test_badges_promotions_and_sections_shift_nothing(dress, badged, layout):
    template = learned((tiles(dress, badged, **layout), [{"title": "Oolong", "origin": "Garden A"}]))
    assert table(tiles(dress, ("Sencha", "Assam"), **layout), template, "title", "origin") == ORIGINS


@pytest.mark.parametrize("dress", DRESSES)
def test_a_badge_is_empty_on_the_cards_without_one(dress):
    shown = tiles(dress, ["Oolong"])
    template = learned((shown, [{"title": "Oolong", "badge": "New"}]))
    assert table(shown, template, "badge") == [("New",), ("",), ("",), ("",), ("",)]


BUSES = [
    ("Hill", "Lark", "07:10", "$2"),
    ("Hill", "Wren", "09:40", "$4"),
    ("Vale", "Rook", "Full", "Full"),
    ("Vale", "Swift", "11:20", "$3"),
    ("Moor", "Kite", "17:30", "$6"),
]
COLUMNS = ("town", "bus", "leaves", "fare")
SPANS = page("""<table><tr><th rowspan=2>Town<th rowspan=2>Bus<th colspan=2>Weekdays<tr><th>Leaves<th>Fare
    <tr><td rowspan=2>Hill<td>Lark<td>07:10<td>$2<tr><td>Wren<td>09:40<td>$4<tr><td colspan=4>Through the valley
    <tr><td rowspan=2>Vale<td>Rook<td colspan=2>Full<tr><td>Swift<td>11:20<td>$3<tr><td>Moor<td>Kite<td>17:30<td>$6
    </table>""")


def aria_rows(columns):
    def row(number, texts, role):
        cells = "".join(f"<div role={role} aria-colindex={n + 1}><span>{texts[n]}</span></div>" for n in columns)
        return f"<div role=row aria-rowindex={number}>{cells}</div>"

    body = "".join(row(number, bus, "gridcell") for number, bus in enumerate(BUSES, 2))
    return f"<div>{row(1, [name.title() for name in COLUMNS], 'columnheader')}</div>", f"<div>{body}</div>"


PINNED = page(
    f"<div role=grid>{''.join(a + b for a, b in zip(aria_rows([0]), aria_rows([3, 1, 2]), strict=True))}</div>"
)


@pytest.mark.parametrize("shown", [SPANS, PINNED])
@pytest.mark.parametrize("given", [BUSES[:1], BUSES[1::2]])
def test_each_value_is_learned_under_its_own_heading(shown, given):
    template = learned((shown, [dict(zip(COLUMNS, bus, strict=True)) for bus in given]))
    assert table(shown, template, *COLUMNS) == BUSES


def test_each_value_is_suggested_under_its_own_heading():
    assert table(SPANS, suggest_for_pages([SPANS], "bus").templates, *COLUMNS) == BUSES


def test_a_cell_that_is_pointed_at_is_known_by_its_column():
    template = point(SPANS, town="td[rowspan]", bus="tr:nth-child(4) td")
    assert table(SPANS, template, "town", "bus") == [bus[:2] for bus in BUSES]


def test_a_row_with_pinned_columns_is_pointed_at_as_one():
    template = point(PINNED, town="[role=gridcell] span", bus="[role=gridcell][aria-colindex='2'] span")
    assert table(PINNED, template, "town", "bus") == [bus[:2] for bus in BUSES]


def test_a_grid_that_draws_only_the_columns_in_view_shifts_no_value():
    def grid(columns):
        rows = re.sub(
            r"(aria-rowindex=\d+>)(.*?</div>)</div>", r"\1<div class=cells>\2</div></div>", "".join(aria_rows(columns))
        )
        return page(f"<div role=grid>{rows}</div>")

    template = point(
        grid([0, 1, 2]), bus="[role=gridcell][aria-colindex='2']", leaves="[role=gridcell][aria-colindex='3']"
    )
    assert table(grid([1, 2, 3]), template, "bus", "leaves") == [bus[1:3] for bus in BUSES]


def test_cards_in_a_tables_cells_belong_to_no_heading():
    columns = "".join(f"<td><ul>{cards(teas)}</ul>" for teas in (TEAS[:3], TEAS[3:]))
    shown = page(f"<table><tr><th>Monday<th>Friday<tr>{columns}</table>")
    assert table(shown, learned((shown, rows(*TEAS[:2]))), "title", "price") == TEAS


def written(xpath):
    return pagetrail.Templates.from_text(f"""<icdl host="shop.test">
      <ontology><concept name="bus"><has object="value"/></concept></ontology><template name="Buses">
      <repeatable_block block_xpath="//tr"><html_tag xpath="{xpath}" content="bus.value"/></repeatable_block>
      </template><urls template="Buses"><url url="/shop"/></urls></icdl>""")


@pytest.mark.parametrize("xpath", ["column(2)", "column('bus')/text()"])
def test_a_written_column_is_not_shifted(xpath):
    assert table(SPANS, written(xpath), "value") == [(bus[1],) for bus in BUSES]


def test_a_written_position_that_slips_is_reported():
    with pytest.warns(pagetrail.PagetrailWarning, match=r'write xpath="column\(2\)"'):
        SPANS.extract(written("td[2]"))


def test_a_price_call_inside_a_path_is_an_error():
    with pytest.raises(pagetrail.PagetrailError, match="must be the whole selector"):
        written("price(.)/b")


def covers(template, path, body):
    return bool(table(page(body, f"https://shop.test{path}"), template, "title"))


@pytest.mark.parametrize(
    ("seen", "covered", "left"),
    [
        ("/shop/", ["/shop/page/2/", "/shop?page=2&sort=price", "/shop/green/page/3", "/product-category/black/"], ["/about"]),
        ("/shop/page/2/", ["/shop/", "/shop/page/11"], ["/cart"]),
        ("/collections/green", ["/collections/black?page=2", "/collections/black/loose"], ["/collections/black/products/assam"]),
        ("/", ["/page/2", "/?page=2"], ["/about"]),
        ("/teas.html", ["/teas-3.html", "/teas.html?p=2"], ["/returns.html"]),
        ("/account/orders", ["/account/orders/page/2"], ["/account/addresses"]),
    ],
)  # fmt: skip
def test_a_listings_pattern_covers_its_other_pages(seen, covered, left):
    body = f"<a href=/product-category/green/>Green</a><ul>{cards()}</ul><a href=/teas-2.html>2</a>"
    shown = page(body, f"https://shop.test{seen}")
    for template in (learned((shown, rows(TEAS[0]))), point(shown, title="h3")):
        assert [path for path in covered + left if covers(template, path, body)] == covered


@pytest.mark.parametrize(
    ("seen", "covered", "left"),
    [
        ("/products/assam", ["/products/sencha", "/collections/green/products/sencha"], ["/collections/green"]),
        ("/collections/black/products/assam?variant=1", ["/products/sencha"], ["/pages/about"]),
        ("/wiki/Assam", ["/wiki/Sencha", "/wiki/Tea:_A_History"], ["/wiki/Special:Search", "/wiki/Talk:Assam"]),
    ],
)
def test_a_pages_pattern_covers_its_kind(seen, covered, left):
    template = learned((page("<h1>Assam</h1>", f"https://shop.test{seen}"), {"title": "Assam"}))
    assert [path for path in covered + left if covers(template, path, "<h1>Sencha</h1>")] == covered


def test_stored_pages_of_other_kinds_narrow_a_pattern():
    tree = page("<h1>Assam</h1><p class=price>$6</p>", "https://shop.test/assam-1042.html").tree
    about = page("<h1>About</h1>", "https://shop.test/about.html").tree
    picks = [Pick("title", [tree.numbers[tree.root.cssselect("p")[0]]])]
    template = pagetrail.Templates.from_text(new_file(learn_from_picks(TextOutline(tree), "tea", picks, [about])))
    paths = ["/sencha-2210.html", "/returns.html"]
    assert [covers(template, path, "<h1>Tea</h1><p class=price>$8</p>") for path in paths] == [True, False]
