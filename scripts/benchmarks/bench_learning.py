"""Learning beside autoscraper, and finding a moved field beside Scrapling."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autoscraper import AutoScraper
from msgspec.structs import replace
from scrapling.parser import Selector

from benchmarks.measure import Row, medians, ratio_row
from benchmarks.stores import SITES, Products
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.learn.examples import Example, learn_from_examples
from pagetrail.templates.learn.writing import new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library


def rows(quick: bool) -> Iterator[Row]:
    for elements in (1_000,) if quick else (1_000, 10_000):
        yield from _at(elements)


def _at(elements: int) -> Iterator[Row]:
    """Each side starts from the page's text, so parsing is included."""
    products = Products(elements)
    saved = {n: decode_snapshot(products.snapshot(SITES[0], n)) for n in (101, 102, 103, 104)}
    values = {n: {"name": [saved[n].title], "price": [f"${n}.00"], "brand": [f"Brand {n}"]} for n in saved}

    def learn(fields: tuple[str, ...] = ("name", "price", "brand")) -> bytes:
        examples = [
            Example("", PageTree(saved[n]), {name: values[n][name] for name in fields}) for n in (101, 102, 103)
        ]
        return new_file(learn_from_examples("item", examples)[0])

    def autoscraper() -> None:
        scraper = AutoScraper()
        for n in (101, 102, 103):
            assert scraper.build(html=saved[n].xml, wanted_dict=values[n], update=True)

    yield ratio_row(
        f"Learning from 3 pages of {elements:,} elements, times as fast as autoscraper",
        *medians(learn, autoscraper, rounds=3),
        ">=",
        2,
    )

    library = Library([read_template_file("", learn(("price",)))])
    moved = replace(saved[104], xml=re.sub("(id|class)='(offer|price)'", r"\1='x7f3k9'", saved[104].xml))

    def repair() -> None:
        price = extract(PageTree(moved), library).records[0].fields["price"]
        assert (price.values, price.origin) == (["$104.00"], "repaired")

    with tempfile.TemporaryDirectory() as folder:
        options = {
            "adaptive": True,
            "url": moved.url,
            "storage_args": {"storage_file": str(Path(folder, "s.db")), "url": moved.url},
        }
        Selector(saved[101].xml, **options).css("#offer .price", auto_save=True)
        times = medians(repair, lambda: Selector(moved.xml, **options).css("#offer .price", adaptive=True)[0], rounds=3)
    yield ratio_row(f"Finding a moved field at {elements:,} elements, times as fast as Scrapling", *times, ">=", 2)
