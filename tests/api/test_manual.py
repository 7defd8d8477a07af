"""The manual's Python page: its examples give the output that it shows, and its crawlers run for real."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pandas
import pyoxigraph
import pytest

import pagetrail
from support import shop
from support.archives import warc
from support.servers import Sites

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("shop.icdl").write_text(shop.shop_template())
    for name, program in re.findall(r'```python title="(.*?)"\n(.*?)```', MANUAL.read_text(), re.DOTALL):
        Path(name).write_text(program)


def python(*arguments):
    result = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_examples_give_what_the_page_shows(shopper, daemon, monkeypatch):
    monkeypatch.setenv("PAGETRAIL_HOME", str(daemon.home.data))
    Path("product.html").write_text(shop.html("product", 101))
    Path("other.html").write_text(shop.html("product", 102))
    results = doctest.testfile(str(MANUAL), module_relative=False)
    assert (results.failed, results.attempted) == (0, MANUAL.read_text().count("\n>>> "))


def test_the_spider_yields_the_records_of_a_site_that_publishes_its_template():
    with Sites() as sites:
        start = shop.serve_shop(sites, "127.0.0.1")
        template = sites.add("/shop.icdl", shop.shop_template("127.0.0.1"), "127.0.0.1")
        spider = ["spider.py", "-O", "records.jsonl", "-a", f"start={start}", "-a", f"template={template}"]
        python("-m", "scrapy", "runspider", *spider, "-s", "TELNETCONSOLE_ENABLED=0")
    records = map(json.loads, Path("records.jsonl").read_text().splitlines())
    models = {each["id"]: each["fields"]["model"] for each in records if "model" in each["fields"]}
    assert models == {number: [product["model"]] for number, product in shop.PRODUCTS.items()}


@pytest.fixture
def archives():
    """The last has no page that a template matches."""
    pages = {f"https://shop.test/shop/products/{number}": shop.html("product", number) for number in shop.PRODUCTS}
    parts = [dict([*pages.items()][start::3]) for start in range(3)] + [{"https://else.test/": "<p>Tea"}]
    for number, part in enumerate(parts):
        Path(f"{number}.warc.gz").write_bytes(warc(part))
    return sorted(Path().glob("*.warc.gz"))


def test_two_dask_workers_write_the_table_that_one_process_gives(archives):
    python("convert.py", "shop.icdl", "out", *archives)
    pagetrail.Templates("shop.icdl").write_parquet(pagetrail.load_all(*archives, browser=False), "alone.parquet")
    alone = pandas.read_parquet("alone.parquet")
    pandas.testing.assert_frame_equal(pandas.read_parquet(sorted(map(str, Path("out").glob("*.parquet")))), alone)
    assert sorted(alone["price"]) == [59, 89, 109, 129, 159, 179]


def test_two_dask_workers_write_the_quads_that_the_command_prints(archives):
    python("convert.py", "shop.icdl", "out", *archives)
    alone = python("-m", "pagetrail", "extract", *archives, "--template=shop.icdl", "--no-browser", "--format=nquads")
    together = "".join(path.read_text() for path in sorted(Path("out").glob("*.nq")))
    assert together == alone
    assert "Canyon Mid" in {quad.object.value for quad in pyoxigraph.parse(together, pyoxigraph.RdfFormat.N_QUADS)}
