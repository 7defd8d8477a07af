"""What belongs together is one block, and a region's role follows from where it is drawn."""

import pytest

from pagetrail.blocks import block_texts, segment
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"
MENU = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Talk", "History", "Changes", "Random page", "Help"))


def blocks_by_name(html, url="https://shop.test/"):
    page = render(f"<!doctype html><body style=margin:0>{html}", url)
    blocks = segment(page)
    return {block.name: (block, text) for block, text in zip(blocks, block_texts(page, blocks), strict=True)}


def roles(html):
    return [block.role for block, _ in blocks_by_name(html).values() if block.level == 1]


def test_a_top_bar_and_a_side_column_that_come_last_in_the_markup_are_no_footer():
    assert roles(f"""<main style="margin:80px 0 0 180px"><h1>Tea</h1>{PROSE * 12}</main><div>
      <div id=head style="position:absolute; top:0; width:100%; height:70px"><ul style=display:flex>{MENU}</ul></div>
      <div style="position:absolute; top:80px; width:170px; height:400px"><ul>{MENU * 2}</ul></div></div>""") == [
        "Content",
        "Header",
        "Menu",
    ]


def test_the_last_of_many_like_sections_are_no_footer():
    topics = ("admin", "issue", "notification", "package", "repository", "settings", "user")
    sections = "".join(f"<div class=tag style=height:56px><h3>{topic}</h3></div>" for topic in topics)
    assert "Footer" not in roles(f"<div><h2>An API</h2>{PROSE}</div><div>{sections}</div>")


def test_a_sidebar_inside_main_is_a_region_beside_the_article():
    assert roles(f"""<main><aside style="position:fixed; width:280px; height:100%"><ul>{MENU}</ul></aside>
      <article style=margin-left:300px><h1>Tea</h1><h2>Taste</h2>{PROSE}<h2>Origin</h2>{PROSE}</article></main>""") == [
        "Sidebar",
        "Content",
    ]


def test_a_headed_section_goes_on_past_a_list():
    steps = "<ul>" + "<li>Warm the pot, and then wait until it is quite hot</li>" * 6 + "</ul>"
    found = blocks_by_name(
        f"<main><h1>Tea</h1><h2>Brewing</h2>{PROSE}{steps}<p>Enjoy it.</p><h2>Origin</h2>{PROSE}</main>"
    )
    assert found["Brewing"][1].endswith("Enjoy it.")


@pytest.mark.parametrize(
    ("table", "row", "header", "cell"),
    [("table", "tr", "th", "td"), ("div role=grid", "div role=row", "span role=columnheader", "span role=gridcell")],
)
def test_a_table_keeps_its_header_row_and_is_named_by_its_columns(table, row, header, cell):
    def wrap(tag, *contents):
        return "".join(f"<{tag}>{content}</{tag.split()[0]}>" for content in contents)

    films = (wrap(cell, f"<a href=/{n}>Film {n}</a>", "Somebody or other", "1999") for n in "ABCDEF")
    rows = wrap(row, wrap(header, "Title", "Director", "Year"), *films)
    found = blocks_by_name(
        f"<style>span {{display:table-cell}}</style><main><h1>Films</h1>{PROSE}{wrap(table, rows)}</main>"
    )
    assert found["Table: Title, Director, Year"][1].startswith("Title Director Year")


def test_different_items_on_two_pages_of_a_list_have_different_ids():
    def ids(numbers):
        icon = f"<svg width=9 height=9>{'<g></g>' * 40}</svg>"
        item = (
            "<li style=height:60px>{0}<div><a href=/issues/{1}>Mend the fault number {1}</a></div><div>Open</div></li>"
        )
        found = blocks_by_name(f"<main><h1>Issues</h1><ul>{''.join(item.format(icon, n) for n in numbers)}</ul></main>")
        return {found[f"Mend the fault number {number}"][0].id for number in numbers}

    assert ids((1, 2, 3)).isdisjoint(ids((4, 5, 6)))


@pytest.mark.parametrize(("host", "role"), [("www.guardian.co.uk", "External Link"), ("news.bbc.co.uk", "Menu")])
def test_sites_are_told_apart_by_the_public_suffix_list(host, role):
    menu = "".join(f"<li><a href=https://{host}/{name}>{name}</a>" for name in ("World", "Sport", "Culture", "Travel"))
    found = blocks_by_name(f"<main><h1>News</h1>{PROSE}<ul>{menu}</ul></main>", "https://www.bbc.co.uk/")
    assert [block.role for block, text in found.values() if text.startswith("World")] == [role]


@pytest.mark.parametrize("page", ["<main>{}</main>{}", "<main><section>{}{}</section></main>"], ids=["after", "inside"])
def test_a_dialog_is_one_block_with_its_buttons(page):
    dialog = f"""<div><div role=dialog aria-label="New order" style="position:fixed; top:90px; left:300px; width:400px">
      <div>New order</div><div>{PROSE}</div><div><button>Cancel order</button><button>Confirm</button></div></div></div>"""
    blocks = segment(render("<!doctype html>" + page.format(f"<h1>Orders</h1>{PROSE * 9}", dialog)))
    [whole] = (block for block in blocks if block.role == "Dialog")
    assert (whole.name, whole.level) == ("New order", 1)
    assert [block.name for block in blocks if block.parent == whole.id or block.role == "Footer"] == []


def test_panels_that_one_element_shows_in_turn_are_different_blocks():
    def panel_of(tab):
        tabs = "".join(
            f"<button role=tab aria-selected={str(name == tab).lower()}>{name}</button>" for name in ("Care", "Fit")
        )
        html = f"""<main><h1>Boots</h1><section><h2>Offer</h2>{PROSE}</section>
          <div><div role=tablist>{tabs}</div><div role=tabpanel><h2>Details</h2>{PROSE}</div></div></main>"""
        return blocks_by_name(html)["Details"][0].id

    assert panel_of("Care") != panel_of("Fit")


@pytest.mark.parametrize("paragraphs", [1, 6])
@pytest.mark.parametrize("title", ["h1", "h2"])
def test_an_opening_paragraph_is_not_of_the_heading_below_it(title, paragraphs):
    opening = "<p>We set out early, while the frost still lay on the path and nobody else was about.</p>"
    text = f"<div>{opening}<h3>What to bring</h3>{PROSE * paragraphs}</div>"
    found = blocks_by_name(
        f"<header>Notes</header><main><{title}>A walk</{title}>{text}<div>Posted in Gear</div></main>"
    )
    assert found["What to bring"][1].startswith("What to bring Words")
