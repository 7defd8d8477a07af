"""The dense screens of an application fall into few blocks, each with a useful name."""

import pytest

from pagetrail.blocks import block_texts, segment
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"
BUYERS = ("Hill Farm", "Dale Mill", "Fell Inn") * 2
ROWS = "".join(f"<tr><td><a href=/{n}>Edit</a><td>{n}<td>{buyer}<td>paid" for n, buyer in enumerate(BUYERS, 1))
TABLE = f"<table><thead><tr><th><th>No.<th>Buyer<th>State</thead>{ROWS}</table>"


def screen(content, after=""):
    return render(f"""<!doctype html><header>Stock</header><main><h1>Orders</h1><section><h2>Before</h2>{PROSE}</section>
      {content}<section><h2>After</h2>{PROSE}</section></main><footer>© Stock</footer>{after}""")


def names(content):
    found = [block.name for block in segment(screen(content))]
    return found[found.index("Before") + 1 : found.index("After")]


def test_a_bar_of_small_forms_is_one_toolbar():
    assert names("""<div style=display:flex><form><input type=submit value=">"></form>
      <form><label>Show all <input type=checkbox></label></form>
      <form><label>Rows <select><option>25</select></label></form></div>""") == ["Toolbar: Show all, Rows"]


@pytest.mark.parametrize(
    ("bar", "name"),
    [
        ("27 items <a href=/1>«</a> <a href=/1>‹</a> <input> of 2 <a href=/2>›</a>", "Pagination"),
        ("Rows per page: 5 <span>1-5 of 40</span>", "Pagination"),
        (
            "<label for=a hidden>Bulk action</label><select id=a></select><input type=submit value=Apply> 27 items « ‹",
            "Toolbar: Bulk action, Apply",
        ),
        ("<button>Print</button><a href=/d>Data dictionary</a>", "Buttons: Print, Data dictionary"),
    ],
)
def test_a_line_of_controls_goes_by_what_it_does(bar, name):
    assert names(f"<section style=height:50px>{bar}</section>") == [name]


def test_rows_of_one_name_are_told_apart_by_a_column():
    assert {"Hill Farm: No. 1", "Hill Farm: No. 4"} <= set(names(TABLE))


def test_a_form_around_a_table_is_not_named_after_a_button():
    assert names(f"<form>{TABLE}<input type=checkbox><button>Export</button></form>")[0] == "Table: No., Buyer, State"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("<form><div class=card-header>New table</div><input><p><button>Create</button></form>", "New table"),
        ("<form><label>Town <input></label><p><button>Save changes</button></form>", "Form: Town"),
        ("<fieldset><legend hidden>Date format</legend><p>8 January 2027<p>2027-01-08</fieldset>", "Date format"),
        ("<section><p>Diet<p><label><input type=radio>Vegan</label><label><input type=radio>Any</section>", "Diet"),
        ("<section><textarea rows=9 cols=60></textarea></section>", "Text box"),
        ("<section style=height:50px><p>start.txt · Last modified: 2027/01/08</section>", "Last modified"),
    ],
)
def test_a_panel_goes_by_its_caption_or_its_kind(content, name):
    assert name in names(content)


def test_a_tree_is_not_named_after_the_icons_that_fold_it():
    items = "".join(
        f"<li><a href=# title=Expand>+</a> <a href=/{name}>{name}</a>" for name in ("shop", "staff", "archive")
    )
    assert names(f"<nav><ul>{items.replace('+', '<svg width=9 height=9></svg>')}</ul></nav>") == [
        "Menu: shop, staff, archive"
    ]


def test_panels_parked_beside_the_window_are_no_blocks():
    panel = f"<section style='position:absolute; left:100%; width:600px'><b>Options</b>{PROSE}</section>"
    page = screen("", f"<div style='position:fixed; left:0; bottom:0; width:100%'><div>Console</div>{panel * 2}</div>")
    blocks = segment(page)
    assert blocks[-1].name == "Console"
    assert "Options" in block_texts(page, blocks)[-1]


def test_a_form_beside_a_calendar_is_no_calendar():
    days = "".join(f"<div style=height:30px>{day}</div>" for day in range(1, 32))
    form = "".join(f"<p>{label} <input>" for label in ("Full name", "Home address", "Reason for the visit", "Doctor"))
    month = f"<div style='display:grid; grid-template-columns:repeat(7, 40px)'>{days}</div>"
    page = screen(f"<div style=display:flex><div style=width:400px>{form}</div>{month}</div>")
    blocks = segment(page)
    texts = dict(zip((block.name for block in blocks), block_texts(page, blocks), strict=True))
    assert "Full name" not in texts["Calendar"]
