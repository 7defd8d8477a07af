"""A block keeps its id as the page around it changes, and shares it with no other thing."""

import pytest

from pagetrail.blocks import segment
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"
NOTICE = "<div><p>We use cookies to count our visitors.</p><button>Fine</button></div>"


def ids(html):
    return {block.name: block.id for block in reversed(segment(render(f"<!doctype html><body>{html}")))}


def in_main(*contents):
    return ids(f"<header>Gazette</header><main><h1>News</h1><div>{''.join(contents)}</div></main>")


def box(title, stories):
    items = "".join(f"<li><a href=/{title}/{n}>What happened today in {title}, part {n}</a>" for n in stories)
    return f"<div class=box><h2>{title}</h2><ul>{items}</ul></div>"


def test_a_box_of_headlines_keeps_its_id_when_they_change():
    today, tomorrow = (
        in_main(*(box(title, stories) for title in ("Sport", "Art", "Law"))) for stories in ("123", "456")
    )
    assert [today[title] for title in ("Sport", "Art", "Law")] == [tomorrow[title] for title in ("Sport", "Art", "Law")]


def test_a_section_keeps_its_id_when_another_comes_before_it():
    def sections(*titles):
        return in_main(*(f"<section><h2>{title}</h2>{PROSE}</section>" for title in titles), *[PROSE] * 5)

    before, after = sections("Taste", "Origin", "Price"), sections("Offer", "Taste", "Origin", "Price")
    assert (before["Taste"], before["Price"]) == (after["Taste"], after["Price"])


def test_a_heading_stays_with_its_list_however_long():
    found = [in_main(f"<div class=text>{PROSE * 6}</div>", box("Sport", range(length))) for length in (3, 12, 40)]
    assert len({each["Sport"] for each in found}) == 1


def test_a_notice_beside_the_pages_only_wrapper_changes_no_block():
    def blocks(notice):
        page = f"<div><div id=header><a href=/>Home</a></div><div><h2>Tours</h2>{PROSE * 3}</div></div>"
        tree = render(f"<!doctype html><body>{notice}{page}")
        return {(block.id, block.name, tree.elements[block.elements[0]].tag) for block in segment(tree)}

    assert blocks("") < blocks(NOTICE)


def test_a_page_of_one_text_is_one_block():
    assert [block.elements for block in segment(render("<pre>Only a line of text</pre>"))] == [[0]]


@pytest.mark.parametrize(
    "card",
    [
        "<div id=item style=height:80px><div><a href=/{0}>Order {0}</a></div><div>Sent</div></div>",
        "<div style=height:80px><div>Order {0}</div><div>Sent</div></div>",
        "<div style=height:80px><h3>Order {0}</h3><div>Sent</div></div>",
    ],
    ids=["one_id_for_all", "only_a_number", "numbered_heading"],
)
def test_cards_on_two_pages_of_a_list_share_no_id(card):
    first, second = (in_main(*map(card.format, numbers)) for numbers in ("123", "456"))
    assert {first[f"Order {n}"] for n in "123"}.isdisjoint(second[f"Order {n}"] for n in "456")


def test_two_posts_of_one_author_share_no_id():
    def posts(page):
        post = "<div class=post><h3>{0}</h3>{1}<a href=/post/{2}{0}>Link</a></div>"
        return in_main(*(post.format(author, PROSE, page) for author in ("Ana", "Bo", "Chidi")))

    assert posts(1)["Ana"] != posts(2)["Ana"]


def panel_id(tab, chosen, idle, shown):
    """Of the block that is drawn under a row of tabs, one of which is `shown`."""
    tabs = "".join(tab.format(chosen if name == shown else idle, name) for name in ("Plan", "Huts", "Chat"))
    page = f"<h1>Trip</h1><div><div>{tabs}</div></div><section aria-label=Panel>{PROSE * 2}</section>"
    return ids(f"<header>Gazette</header><main>{page}<section><h2>Help</h2>{PROSE * 3}</section></main>")["Panel"]


@pytest.mark.parametrize(
    "tabs",
    [
        ("<button class='{}'>{}</button>", "on active", "on"),
        ("<li class='{}'><a href=#>{}</a></li>", "is-selected", ""),
        ("<span class='tab-item {}'>{}</span>", "tab-item--current", ""),
        ("<button class='px-2 {}'>{}</button>", "border-b-2", "text-gray-500"),
        ("<button aria-pressed={}>{}</button>", "true", "false"),
    ],
    ids=["buttons", "links", "plain_boxes", "utility_classes", "pressed"],
)
def test_panels_drawn_in_turn_in_one_place_share_no_id(tabs):
    assert panel_id(*tabs, "Plan") != panel_id(*tabs, "Huts")


def test_a_menus_current_link_changes_no_id():
    menu = "<a class='{0}' href=/{1}>{1}</a>", "active", ""
    assert panel_id(*menu, "Plan") == panel_id(*menu, "Huts")
