"""Blocks: where they are, what they are called, and that they stay."""

import random

import pytest
from lxml import etree

from pagetrail.blocks import block_texts, owners, segment
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree, decode_snapshot
from support import shop
from support.pages import render

PROSE = "<p>" + "Words that run on for a while, as the body of an article does. " * 4 + "</p>"


def site(content, extra=""):
    menu = "".join(f'<a href="/{name}">{name}</a> ' for name in ("Home", "News", "About", "Contact"))
    return f"""<body style="margin:0">{extra}<header><a href="/">Gazette</a><nav>{menu}</nav></header>
      <div style="display:flex"><main style="flex:1">{content}</main>
      <aside style="width:250px"><h2>Elsewhere</h2>{PROSE}</aside></div><footer>© Gazette. {menu}</footer>"""


def cards(numbers):
    card = '<li style="height:120px"><span>${0}.99</span><h3><a href="/p/{0}">Thing {0}</a></h3><a href="/p/{0}">Read more</a>'
    return f"<h1>Things</h1><ul>{''.join(map(card.format, numbers))}</ul>"


def by_name(html):
    return {block.name: block for block in reversed(segment(render(html)))}


def test_landmarks_give_roles_and_headings_give_runs_of_siblings():
    blocks = by_name(site(f"<h1>Title</h1><h2>Origins</h2>{PROSE * 2}<h2>Today</h2>{PROSE * 2}"))
    roles = {name: blocks[name].role for name in ("Header", "Main menu", "Footer", "Elsewhere", "Origins")}
    assert roles == {
        "Header": "Header",
        "Main menu": "Menu",
        "Footer": "Footer",
        "Elsewhere": "Sidebar",
        "Origins": "Content",
    }
    assert len(blocks["Origins"].elements) == len(blocks["Today"].elements) == 3


def test_each_card_is_a_block_that_keeps_its_id_as_the_page_changes():
    before = by_name(site(cards(range(1, 6))))
    after = by_name(site(cards([9, *range(1, 8)]), "<div>We use cookies <button>Fine</button></div>"))
    for name in ("Header", "Footer", "Elsewhere", "Thing 1", "Thing 5"):
        assert before[name].id == after[name].id, name


def test_one_layout_gives_the_same_ids_to_other_products():
    first, second = (segment(shop.product(number)) for number in (101, 104))
    assert [block.id for block in first] == [block.id for block in second]
    assert [block.name for block in first] == [
        "Header",
        "Main menu",
        "Ridge Runner 2",
        "Ridge Runner 2",
        "Materials",
        "Details",
        "Footer",
    ]


def test_the_weight_method_names_by_heading_size_boldness_and_then_words():
    def part(content):
        return f"<div style='height:200px'>{content}</div>"

    parts = [
        "<h2>A heading</h2><p>and text</p>",
        "<p>small</p><p style=font-size:30px>Largest</p>",
        "<p>thin</p><p><b>Boldest</b></p>",
    ]
    parts.append("<p>one two three four five six</p><p>seven eight nine ten eleven twelve</p>")
    names = [block.name for block in segment(render("".join(map(part, parts))), "weight") if block.level == 1]
    assert names[:3] == ["A heading", "Largest", "Boldest"]
    assert names[3].startswith("one") and "..." in names[3] and names[3].endswith("twelve")


def random_markup(generator, depth=0):
    tag = generator.choice(["div", "section", "ul", "li", "p", "span", "a", "h2", "nav", "form", "o:p", "x-y"])
    attribute = generator.choice(
        ["", " hidden", " @click=x", " style=display:contents", " xlink:href=y", " class='a b'"]
    )
    texts = [
        "",
        "word ",
        "שלום עולם ",
        "没有空格的文字",
        "$5 ",
        "&amp;&lt;\x01 ",
        "a longer run of ordinary words " * 5,
    ]
    children = (random_markup(generator, depth + 1) for _ in range(generator.randint(0, 4) if depth < 4 else 0))
    return f"<{tag}{attribute}>{generator.choice(texts)}{''.join(children)}</{tag}>{generator.choice(texts)}"


@pytest.mark.parametrize("seed", range(12))
def test_on_any_page_all_text_is_in_a_block_and_ids_and_siblings_names_differ(seed):
    generator = random.Random(seed)
    page = render("<p>Start</p>" + "".join(random_markup(generator) for _ in range(5)))
    for method in ("stable", "weight"):
        blocks = segment(page, method)
        assert len({block.id for block in blocks}) == len(blocks)
        assert method == "weight" or len({(block.parent, block.name) for block in blocks}) == len(blocks)
        assert all(0 < len(block.name) <= 66 for block in blocks)
        shown = visible_text(page, page.root.find("body"))
        assert sorted("".join(block_texts(page, blocks)).replace(" ", "")) == sorted(shown.replace(" ", ""))
        assert set(owners(page, blocks)) <= set(range(-1, len(blocks)))


@pytest.mark.parametrize("seed", range(3))
def test_the_daemons_tree_is_the_browsers(chromium, daemon, sites, seed):
    generator = random.Random(seed)
    daemon.show(
        chromium,
        sites.add("/", "<table><tr><td>x</table><svg><a/></svg>" + "".join(random_markup(generator) for _ in range(8))),
    )
    page = PageTree(decode_snapshot(daemon.snapshots()[-1]))
    theirs = chromium.evaluate("""() => { const all = [...document.querySelectorAll("*")];
      return all.map((each) => [each.localName.replace(":", "_x003A_"), all.indexOf(each.parentElement)]) }""")
    assert [[element.tag, parent] for element, parent in zip(page.elements, page.parents, strict=True)] == theirs


def test_the_command_prints_a_tree_json_and_a_drawing(stopped_daemon, tmp_path):
    (file := tmp_path / "a.html").write_text(shop.html("product", 101, name="<Ridge> & co"), encoding="utf-8")
    stopped_daemon.run("capture", file, "--out", tmp_path / "saved")
    [snapshot] = (tmp_path / "saved").iterdir()
    assert "├─ Materials  [Content" in stopped_daemon.run("blocks", snapshot).stdout
    assert stopped_daemon.json_lines("blocks", snapshot, "--json")[0]["blocks"][0]["role"] == "Header"
    assert "<Ridge> & co" in "".join(
        etree.fromstring(stopped_daemon.run("blocks", snapshot, "--svg").stdout).itertext()
    )
    assert "no such file" in stopped_daemon.run("blocks", tmp_path / "missing.html", status=1).stderr


def test_changing_the_method_renames_stored_activity(shopper, daemon):
    before = [entry["block"] for entry in daemon.log("--action", "click")]
    daemon.run("settings", "method", "weight")
    daemon.stop()
    assert [entry["block"] for entry in daemon.log("--action", "click")] != before
    daemon.run("settings", "method", "stable")
    assert [entry["block"] for entry in daemon.log("--action", "click")] == before
