"""`parse`, `load` and what a page gives."""

import dataclasses
import json
import pickle

import msgspec
import pytest
import rdflib

import pagetrail
from support import shop
from support.reading import template, values
from support.servers import Sites

URL = "https://shop.test/shop/products/101"
HTML = shop.html("product", 101)


@pytest.fixture(scope="module")
def templates():
    return pagetrail.Templates.from_text(shop.shop_template())


@pytest.fixture
def files(tmp_path):
    (tmp_path / "product.html").write_text(HTML, encoding="utf-8")
    (tmp_path / "shop.icdl").write_text(shop.shop_template(), encoding="utf-8")
    return tmp_path


def test_a_record_has_its_concept_id_and_fields(templates):
    [record] = pagetrail.parse(HTML, url=URL).extract(templates)
    assert (record.concept, record.id, record.fields["name"]) == ("product", "101", ["Ridge Runner 2"])


def test_records_are_those_that_the_command_prints(stopped_daemon, files, templates):
    options = ["--url", URL, "--template", files / "shop.icdl", "--format", "json", "--no-browser"]
    [printed] = stopped_daemon.json_lines("extract", files / "product.html", *options)
    assert list(map(dataclasses.asdict, pagetrail.parse(HTML, URL).extract(templates))) == printed["records"]


def test_blocks_are_those_that_the_command_prints(stopped_daemon, files):
    [printed] = stopped_daemon.json_lines("blocks", files / "product.html", "--json")
    assert json.loads(msgspec.json.encode(pagetrail.load(files / "product.html").blocks())) == printed["blocks"]


def test_embedded_data_needs_no_template():
    page = pagetrail.parse('<script type="application/ld+json">{"@type": "Book", "name": "Emma"}</script>', URL)
    assert [record.fields for record in page.extract()] == [{"name": ["Emma"]}]


def test_a_page_that_no_template_is_for_gives_nothing(templates, recwarn):
    assert (pagetrail.parse(HTML, "https://shop.test/about").extract(templates), recwarn.list) == ([], [])


def test_a_page_without_an_address_warns_at_the_callers_line(templates):
    with pytest.warns(pagetrail.PagetrailWarning, match="no template matched") as caught:
        pagetrail.parse(HTML).extract(templates)
    assert caught[0].filename == __file__


def test_use_applies_a_template_whatever_the_address(templates):
    assert pagetrail.parse(HTML).extract(templates, use="Product")[0].fields["name"] == ["Ridge Runner 2"]


@pytest.mark.parametrize(
    ("html", "charset"),
    [
        ("<h1>Café</h1>".encode(), None),
        ("<h1>Café</h1>".encode("utf-16"), None),
        ("<h1>Café</h1>".encode("cp1252"), "windows-1252"),
        ('<meta charset="latin1"><h1>Café</h1>'.encode("cp1252"), None),
        ('<meta charset="latin1"><h1>Café</h1>', None),
    ],
)
def test_bytes_and_text_give_the_same_page(html, charset):
    assert values(pagetrail.parse(html, charset=charset), "h1") == ["Café"]


def test_rdf_holds_the_records(templates):
    graph = rdflib.Dataset(default_union=True).parse(data=pagetrail.parse(HTML, URL).rdf(templates), format="nquads")
    assert list(map(str, graph.objects(None, rdflib.URIRef("https://schema.org/name")))) == ["Ridge Runner 2"]


def test_a_page_goes_to_another_process_whole():
    page = pagetrail.parse(HTML, URL)
    assert pickle.loads(pickle.dumps(page)).blocks() == page.blocks()


def test_a_saved_page_loads_as_it_was(tmp_path):
    (page := pagetrail.parse(HTML, URL)).save(tmp_path / "a.snapshot.gz")
    again = pagetrail.load(tmp_path / "a.snapshot.gz")
    assert (again.url, again.blocks()) == (URL, page.blocks())


def test_an_address_is_loaded_with_its_scripts():
    with Sites() as sites:
        url = sites.add("/", "<h1></h1><script>document.querySelector('h1').append('Drawn')</script>", "127.0.0.1")
        assert values(pagetrail.load(url), "h1") == ["Drawn"]


def test_load_refuses_a_source_of_several_pages(files):
    (files / "other.html").write_text(HTML, encoding="utf-8")
    with pytest.raises(pagetrail.PagetrailError, match="load_all"):
        pagetrail.load(files, browser=False)


def test_pages_without_an_address_are_different_records():
    templates = pagetrail.Templates.from_text(template(name="h1"))
    records = [pagetrail.parse(f"<h1>{name}</h1>").extract(templates, use="Thing")[0] for name in ("Tea", "Cake")]
    assert records[0].iri != records[1].iri


def test_a_snapshot_never_replaces_another_kind_of_file(tmp_path):
    (file := tmp_path / "a.html").write_text(HTML)
    with pytest.raises(pagetrail.PagetrailError, match="must end in"):
        pagetrail.parse(HTML).save(file)
    assert file.read_text() == HTML


def test_an_address_that_is_not_text_is_refused():
    with pytest.raises(pagetrail.PagetrailError, match="not text"):
        pagetrail.parse(HTML, "https://shop.test/?\udc80")
