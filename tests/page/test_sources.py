"""Files, folders, standard input and addresses, with a browser and without one."""

import gzip
import json
import os
import pty
import subprocess

import pytest

import pagetrail
from support.archives import mhtml, warc
from support.reading import in_both_ways, template, values
from support.servers import Response, Sites

CAFE = "<title>Café</title><h1>Café crème</h1>"


def saved(folder, name, content):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@in_both_ways
def test_a_relative_base_resolves_against_the_address_given(tmp_path, browser):
    path = saved(tmp_path, "a.html", '<base href="../pictures/"><img src="tea.png">')
    page = pagetrail.load(path, "https://shop.test/en/teas/1", browser=browser)
    assert values(page, "img") == ["https://shop.test/en/pictures/tea.png"]


def test_a_relative_base_moves_with_a_snapshot(tmp_path):
    pagetrail.parse('<base href="/v2/"><img src="tea.png">').save(path := tmp_path / "a.snapshot.gz")
    assert values(pagetrail.load(path, "https://shop.test/teas/1"), "img") == ["https://shop.test/v2/tea.png"]


@in_both_ways
def test_xhtml_is_read_as_xml(tmp_path, browser):
    document = """<?xml version="1.0" encoding="ISO-8859-1"?><html xmlns="http://www.w3.org/1999/xhtml">
        <head><title/><script src="a.js"/></head><body><h1><![CDATA[Café <crème>]]></h1></body></html>"""
    page = pagetrail.load(saved(tmp_path, "a.xhtml", document.encode("latin-1")), browser=browser)
    assert values(page, "h1") == ["Café <crème>"]


@in_both_ways
def test_xhtml_that_is_not_well_formed_is_refused(tmp_path, browser):
    path = saved(
        tmp_path, "a.xhtml", '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>One<br>Two</p></body></html>'
    )
    with pytest.raises(pagetrail.PageError, match="the XHTML is malformed"):
        pagetrail.load(path, browser=browser)


@pytest.fixture(scope="module")
def chromiums_file():
    page = """<meta charset="windows-1252"><title>Café</title><link rel="stylesheet" href="../site.css">
        <style>.old { display: none }</style><h1>Café <span class="old">noir</span>crème</h1>
        <p>In stock</p><hr class="staff"><img src="tea.png"><iframe src="/frame"></iframe>
        <section><template shadowrootmode="open"><b>Shadowed</b></template></section>"""
    files = {
        "/teas/1": ("text/html", page.encode("cp1252")),
        "/site.css": ("text/css", b".staff { display: none }"),
        "/frame": ("text/html; charset=utf-8", '<i title="a &quot;b&quot;">Framed ✓</i>'.encode()),
    }
    return mhtml("https://shop.test/teas/1", files)


@in_both_ways
def test_mhtml_gives_the_page_that_was_saved(tmp_path, chromiums_file, browser):
    page = pagetrail.load(saved(tmp_path, "a.mhtml", chromiums_file), browser=browser)
    assert (page.url, page.title) == ("https://shop.test/teas/1", "Café")
    shown = {css: values(page, css) for css in ("h1", "p", "img", "section", "body")}
    assert shown.pop("body") == ["Café crème In stock Framed ✓ Shadowed"]
    assert shown == {
        "h1": ["Café crème"],
        "p": ["In stock"],
        "img": ["https://shop.test/teas/tea.png"],
        "section": ["Shadowed"],
    }


def test_mhtml_is_rendered_with_the_sheets_that_it_holds(tmp_path, chromiums_file):
    tree = pagetrail.load(saved(tmp_path, "a.mhtml", chromiums_file), browser=True).tree
    assert tree.style(tree.number_of(tree.root.find(".//hr"))).display == "none"


def test_mhtml_is_known_under_any_name(tmp_path, chromiums_file):
    assert pagetrail.load(saved(tmp_path, "a.html", chromiums_file), browser=False).title == "Café"


def test_mhtml_that_is_cut_short_is_refused(tmp_path, chromiums_file):
    with pytest.raises(pagetrail.PageError, match="cut short"):
        pagetrail.load(saved(tmp_path, "a.mht", chromiums_file[:900]), browser=False)


def test_a_folder_gives_its_pages_in_order(tmp_path):
    for name in ("b.html", "a.HTM", "deep/c.html", ".hidden.html", "b_files/frame.html", "notes.txt"):
        saved(tmp_path, name, CAFE)
    saved(tmp_path, "d.html.gz", gzip.compress(CAFE.encode()))
    saved(tmp_path, "e.warc.gz", warc({"https://shop.test/": CAFE}))
    sources = [page.source.removeprefix(f"{tmp_path}/") for page in pagetrail.load_all(tmp_path, browser=False)]
    assert sources == ["a.HTM", "b.html", "d.html.gz", "https://shop.test/", "deep/c.html"]


def test_a_folder_without_pages_is_an_error(tmp_path):
    with pytest.raises(pagetrail.PageError, match="the folder holds no"):
        pagetrail.load(tmp_path)


@pytest.mark.parametrize(
    "content",
    [CAFE.encode(), gzip.compress(CAFE.encode()), warc({"https://shop.test/": CAFE})],
    ids=["html", "gzip", "warc"],
)
def test_standard_input_is_a_source(stopped_daemon, tmp_path, content):
    options = ["--no-browser", "--template", saved(tmp_path, "t.icdl", template(name="h1")), "--use", "Thing"]
    command = [*stopped_daemon.command, "extract", "-", "--format", "json", *options]
    printed = subprocess.run(command, input=content, env=stopped_daemon.environment, capture_output=True, check=True)
    assert json.loads(printed.stdout)["records"][0]["fields"] == {"name": ["Café crème"]}


def test_standard_input_that_is_no_page_is_refused(stopped_daemon):
    assert "not a page" in stopped_daemon.run("blocks", "-", input="%PDF-1.7", status=1).stderr


def test_a_bad_file_fails_the_command_after_the_others_are_read(stopped_daemon, tmp_path):
    saved(tmp_path, "pages/a.html", " ")
    saved(tmp_path, "pages/b.html", CAFE)
    result = stopped_daemon.run("blocks", tmp_path / "pages", "--no-browser", "--json", status=1)
    assert "a.html: the file is empty" in result.stderr
    assert json.loads(result.stdout)["page"].endswith("b.html")


def test_an_address_is_fetched_without_a_browser():
    with Sites() as sites:
        japanese = Response(
            "<h1>緑茶</h1><a href=x>".encode("sjis"), headers={"Content-Type": "text/html; charset=sjis"}
        )
        final = sites.add("/teas/1", japanese, "127.0.0.1")
        page = pagetrail.load(
            sites.add("/", Response(status=302, headers={"Location": final}), "127.0.0.1"), browser=False
        )
    assert (page.url, values(page, "h1")) == (final, ["緑茶"])
    assert [request.path for request in sites.requests] == ["/", "/teas/1"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Response("Gone", 410), "the server answered 410 Gone"),
        (Response.json([]), "not a page, but application/json"),
        (Response(status=302, headers={"Location": "/"}), "redirects without end"),
        (Response(status=302, headers={"Location": "file:///page.html"}), "is not valid"),
    ],
)
def test_an_address_that_gives_no_page_says_why_and_keeps_its_password(answer, cause):
    with Sites() as sites, pytest.raises(pagetrail.PageError, match=cause) as raised:
        pagetrail.load(sites.add("/", answer, "ana:hunter2@127.0.0.1"), browser=False)
    assert "hunter2" not in str(raised.value)


@pytest.fixture
def without_playwright(stopped_daemon, tmp_path):
    saved(tmp_path, "site/sitecustomize.py", "import sys; sys.modules['playwright'] = None")
    paths = [str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")]
    stopped_daemon.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return stopped_daemon


def test_files_are_parsed_without_the_render_extra(without_playwright, tmp_path):
    assert "Café crème" in without_playwright.run("blocks", saved(tmp_path, "a.html", CAFE)).stdout


def test_an_address_is_not_silently_read_without_its_scripts(without_playwright):
    with Sites() as sites:
        result = without_playwright.run("blocks", sites.add("/", CAFE, "127.0.0.1"), status=1)
    assert "pagetrail[render]" in result.stderr and "--no-browser" in result.stderr


def test_long_work_shows_a_bar_on_a_terminal(stopped_daemon, tmp_path):
    """The first source is a pipe, which is filled only after the quiet first moment."""
    os.mkfifo(slow := tmp_path / "slow.html")
    screen, terminal = pty.openpty()
    command = [*stopped_daemon.command, "blocks", slow, saved(tmp_path, "b.html", CAFE), "--no-browser"]
    with subprocess.Popen(command, env=stopped_daemon.environment, stdout=subprocess.DEVNULL, stderr=terminal):
        subprocess.run(["sh", "-c", 'exec > "$0"; sleep 1.2; echo "<p>Tea"', slow], check=True)
    assert b"[############------------]  50%  1 page" in os.read(screen, 1000)


@pytest.mark.parametrize("head", ['<script src="a.js"/>', "<meta charset=utf-8>"], ids=["XHTML", "HTML"])
def test_a_page_with_an_xml_declaration_on_standard_input_keeps_its_content(stopped_daemon, head):
    page = f'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head>{head}</head><body><h1>Tea</h1></body></html>'
    assert "Tea" in stopped_daemon.run("blocks", "-", "--no-browser", input=page).stdout


def test_a_page_loads_again_from_its_file_address(tmp_path):
    (file := tmp_path / "a b%.html").write_text("<title>Tea</title>")
    assert pagetrail.load(pagetrail.load(file, browser=False).url, browser=False).title == "Tea"


@in_both_ways
def test_a_sheet_saved_beside_a_page_hides_and_parts_its_words(tmp_path, browser):
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a_files" / "a b.css").write_text("span {display:block} del {display:none}")
    html = '<link rel=stylesheet href="a_files/a%20b.css?v=2"><p><del>$20</del><span>$12</span><span>3 left</span>'
    (tmp_path / "a.html").write_text(html)
    assert values(pagetrail.load(tmp_path / "a.html", browser=browser), "p") == ["$12 3 left"]


@in_both_ways
def test_a_sheet_outside_a_pages_folder_is_not_read(tmp_path, browser):
    (tmp_path / "saved").mkdir()
    (tmp_path / "a.css").write_text("b {display:none}")
    (tmp_path / "saved" / "a.html").write_text('<link rel=stylesheet href="..%2fa.css"><p>a<b>b</b>')
    assert values(pagetrail.load(tmp_path / "saved" / "a.html", browser=browser), "p") == ["ab"]
