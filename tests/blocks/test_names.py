"""Blocks are called what a person would call them."""

import pytest

from pagetrail.blocks import block_texts, segment
from pagetrail.page.text import visible_text
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"


def links(*labels, to="/{}"):
    return " ".join(f'<a href="{to.format(label.lower())}">{label}</a>' for label in labels)


def names(content):
    """Of the blocks of a page that has the content between two sections."""
    html = f"""<!doctype html><header>Gazette</header><main><h1>Tea</h1><section><h2>Before</h2>{PROSE}</section>
      {content}<section><h2>After</h2>{PROSE}</section></main><footer>© Gazette</footer>"""
    return [block.name for block in segment(render(html))]


def cases(argument, **by_name):
    return pytest.mark.parametrize(argument, by_name.values(), ids=by_name)


@cases(
    ("content", "name"),
    pages=(f"<nav>{links('1', '2', '3', 'Next')}</nav>", "Pagination"),
    trail=(f"<nav>{links('Home')} › {links('Teas')} › {links('Oolong')}</nav>", "Breadcrumbs"),
    marked_trail=(f"<nav class=site-breadcrumbs>{links('Teas', 'Oolong')}</nav>", "Breadcrumbs"),
    tabs=(f"<nav class=tabs>{links('Code', 'Issues', 'Wiki', 'Settings')}</nav>", "Tabs: Code, Issues, Wiki…"),
    networks=(f"<nav>{links('Facebook', 'Instagram', to='https://{}.com/gazette')}</nav>", "Social links"),
    contents=(f"<nav style=width:4em>{links('Taste', 'Origin', 'Brewing', to='#{}')}</nav>", "Table of contents"),
    terms=(f"<nav>{links('Privacy', 'Terms of use')}</nav>", "Legal links"),
    titled=(f"<nav><div>Company</div>{links('About', 'Careers', 'Press', 'Offices')}</nav>", "Company"),
    any_other=(f"<nav>{links('Green', 'Black', 'White')}</nav>", "Menu: Green, Black, White"),
)
def test_a_menu_says_which_it_is(content, name):
    assert name in names(content)


@cases(
    ("fields", "name"),
    password=("<input name=user><input type=password><button>Go</button>", "Sign in"),
    joining=("<input name=user><input type=password><button>Create account</button>", "Create account"),
    search=("<input type=search><button>Go</button>", "Search"),
    fields=("<label>Name <input></label><label>Town <input></label><button>Submit</button>", "Form: Name, Town"),
)
def test_a_form_says_what_it_is_for(fields, name):
    assert name in names(f"<form style=height:80px>{fields}</form>")


def test_a_heading_loses_its_edit_link():
    assert "Production" in names(f"<section><h2>Production<span>[<a href=/e>edit</a>]</span></h2>{PROSE}</section>")


def test_a_name_does_not_change_by_the_minute():
    assert "Ana commented" in names(f"<section><h2>Ana commented 2 minutes ago</h2>{PROSE}</section>")


def test_cards_are_not_named_after_a_heading_that_they_all_have():
    card = "<li><h4>v4.{0}.1</h4><h2>Changes</h2><p>Mended the {0}th fault.</p></li>"
    found = names(f"<ul>{''.join(map(card.format, (5, 6, 7)))}</ul>")
    assert [name for name in found if name.startswith(("v4", "Changes"))] == ["v4.5.1", "v4.6.1", "v4.7.1"]


def test_namesakes_are_told_apart_by_their_words():
    found = names("".join(f"<section><h2>Note</h2><p>{tip}</p>{PROSE}</section>" for tip in ("Warm the pot", "Wait")))
    assert {"Note: Warm the pot", "Note: Wait"} <= set(found)


def test_twins_are_told_apart_by_their_places():
    pages = f"<nav>{links('1', '2', '3')}</nav>"
    found = names(f"{pages}<section><h2>Between</h2>{PROSE}</section>{pages}")
    assert {"Pagination (top)", "Pagination (bottom)"} <= set(found)


@cases(
    ("markup", "seen"),
    ruby=("<ruby>図書館<rp>(</rp><rt>としょかん</rt><rp>)</rp></ruby>の案内", "図書館の案内"),
    wrapped_icon=("<i class=material-icons><span>arrow_upward</span></i> Oldest pages", "Oldest pages"),
    icon=("<span class=material-icons>bookmark_border</span> Saved pages", "Saved pages"),
    unslotted=("Posted <x-time><template shadowrootmode=open>today</template>2027-01-04</x-time>", "Posted today"),
    slotted=("<x-b><template shadowrootmode=open>Big <slot>none</slot> sale</template>tea</x-b>", "Big tea sale"),
)
def test_names_values_and_search_read_a_text_alike(markup, seen):
    page = render(f"<main><h1>{markup}</h1></main>")
    blocks = segment(page)
    assert (blocks[0].name, *block_texts(page, blocks), visible_text(page, page.root.find(".//h1"))) == (seen,) * 3


@cases(
    ("content", "name"),
    signs=(
        "<div role=toolbar><button aria-label=Close>×</button><button>3</button><button>Reply</button></div>",
        "Buttons: Close, Reply",
    ),
    opener=(f"<ul><li role=menu>{links('Teas')}<div>{links('Green', 'Black', 'White')}</div></ul>", "Teas menu"),
    short_label=(f"<nav aria-label=Primary>{links('Green', 'Black')}</nav>", "Primary menu"),
    joined_label=(f"<nav aria-label=shopping-links>{links('Green', 'Black')}</nav>", "Shopping links"),
    unfilled_label=(f"<nav aria-label={{title}}>{links('Green', 'Black')}</nav>", "Menu: Green, Black"),
    said_twice=(f"<section><h2><span>Other teas</span><span>Other teas</span></h2>{PROSE}</section>", "Other teas"),
    name_of_two_halves=(f"<section><h2>Bora Bora</h2>{PROSE}</section>", "Bora Bora"),
    required=("<form><label>Town (Required)<input></label><input type=date></form>", "Form: Town, Date"),
    deleting=("<form><input><button>Update avatar</button><button>Delete avatar</button></form>", "Update avatar"),
    labelled_search=("<form><label>Site search <input></label><button>Go</button></form>", "Search"),
    phone=("<section style=height:60px><div>(602) 555-0107</div></section>", "Phone number"),
)
def test_a_name_is_in_a_readers_words(content, name):
    assert name in names(content)


def test_a_list_goes_by_its_heading_though_its_cards_headings_outrank_it():
    cards = "".join(f"<li><h2><a href=/{tea}>{tea}</a></h2>{PROSE}" for tea in ("Sencha", "Assam", "Oolong"))
    assert "Keep reading" in names(f"<section><h4>Keep reading</h4><ul>{cards}</ul></section>")


@pytest.mark.parametrize(("grid", "week", "day"), [("table", "tr", "td"), ("div", "div style=display:flex", "div")])
def test_a_calendar_is_one_block(grid, week, day):
    days = [f"<{day} style=height:40px><a href=/{n}>{n}</a></{day}>" for n in range(1, 32)]
    weeks = "".join(f"<{week}>{''.join(days[n : n + 7])}</{week.split()[0]}>" for n in range(0, 31, 7))
    found = names(f"<{grid}>{weeks}</{grid}>")
    assert found[found.index("Before") + 1 : found.index("After")] == ["Calendar"]


def test_rows_are_not_named_after_the_links_that_they_all_begin_with():
    tools = "".join(f"<td>{links(tool)}" for tool in ("Edit", "Copy", "Delete"))
    rows = "".join(
        f"<tr>{tools}<td>{buyer}<td>shipped" for buyer in ("Hill Farm", "Dale Mill", "Fell Inn", "Moor Hall")
    )
    assert {"Hill Farm", "Moor Hall"} <= set(names(f"<table><tr><th colspan=3>Do<th>Buyer<th>State{rows}</table>"))
