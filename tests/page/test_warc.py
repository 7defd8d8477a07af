"""The pages of a WARC file."""

import gzip

import brotlicffi
import pytest
import zstandard

import pagetrail
from support.archives import warc
from support.reading import in_both_ways, values
from support.servers import Response

TEAS = {f"https://shop.test/teas/{number}": f"<h1>Tea {number}</h1><p>{'leaf ' * 50}" for number in range(3)}
CAFE = "<h1>Café</h1>".encode()


@pytest.fixture
def read(tmp_path):
    def read(content, browser=False):
        """The pages, and the errors."""
        (path := tmp_path / "crawl.warc.gz").write_bytes(content)
        errors = []
        return list(pagetrail.load_all(path, browser=browser, on_error=errors.append)), list(map(str, errors))

    return read


def encoded(body, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return warc({"https://shop.test/": Response(body, headers={"Content-Type": "text/html", **named})})


@pytest.mark.parametrize(
    "content",
    [warc(TEAS), warc(TEAS, gzip=False), gzip.compress(warc(TEAS, gzip=False))],
    ids=["each", "none", "whole"],
)
def test_each_page_is_at_its_own_address_however_the_file_is_gzipped(read, content):
    pages, errors = read(content)
    assert ([(page.source, page.url) for page in pages], errors) == ([(url, url) for url in TEAS], [])


def test_only_whole_html_answers_are_pages(read):
    others = {
        "https://shop.test/gone": Response("<h1>Not found</h1>", 404),
        "https://shop.test/moved": Response("<h1>Moved</h1>", 301),
        "https://shop.test/data": Response.json({}),
        "https://shop.test/empty": "",
    }
    assert [page.url for page in read(warc(others | TEAS))[0]] == [*TEAS]


@pytest.mark.parametrize(
    "content",
    [
        encoded(gzip.compress(CAFE), Content_Encoding="gzip"),
        encoded(brotlicffi.compress(CAFE), Content_Encoding="br"),
        encoded(zstandard.compress(CAFE), Content_Encoding="zstd"),
        encoded(b"%x\r\n%s\r\n0\r\n\r\n" % (len(CAFE), CAFE), Transfer_Encoding="chunked"),
    ],
    ids=["gzip", "br", "zstd", "chunked"],
)
def test_a_page_is_decoded_as_it_was_sent(read, content):
    assert values(read(content)[0][0], "h1") == ["Café"]


@in_both_ways
def test_the_servers_charset_counts(read, browser):
    [page], _ = read(encoded("<h1>Чай</h1>".encode("koi8-r"), Content_Type="text/html; charset=KOI8-R"), browser)
    assert values(page, "h1") == ["Чай"]


@pytest.mark.parametrize("is_gzipped", [True, False])
@pytest.mark.parametrize("lost", [60, 250, 420])
def test_a_file_that_is_cut_short_gives_its_whole_pages_and_an_error(read, is_gzipped, lost):
    pages, [error] = read(warc(TEAS, gzip=is_gzipped)[:-lost])
    assert [page.url for page in pages] == [*TEAS][:2]
    assert "cut short" in error or "not whole" in error


def test_a_page_that_the_crawler_cut_comes_with_a_warning(read):
    with pytest.warns(pagetrail.PagetrailWarning, match="only the beginning"):
        read(warc(TEAS, **{"WARC-Truncated": "length"}))


def test_a_file_without_pages_is_an_error(read):
    assert "holds no HTML page" in read(warc({}))[1][0]


def test_rdf_is_dated_when_the_page_was_fetched(read):
    assert '"2024-01-02T12:00:00.000+00:00"' in read(warc(TEAS))[0][0].rdf()


def test_an_answer_without_a_type_is_a_page_if_it_begins_as_one(tmp_path):
    answers = {
        "https://a.test/page": Response("<!doctype html><p>a", headers={}),
        "https://a.test/": Response("%PDF", headers={}),
    }
    (file := tmp_path / "a.warc.gz").write_bytes(warc(answers))
    assert [page.url for page in pagetrail.load_all(file, browser=False)] == ["https://a.test/page"]
