"""Applying templates beside parsel, finding them, and editing them."""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import parsel

from benchmarks.measure import Row, medians, ratio_row, scratch_daemon
from benchmarks.stores import FIELDS, SITES, Products, simulated_home, template
from pagetrail.facts.database import open_facts
from pagetrail.facts.pages import load_page
from pagetrail.facts.template_versions import TemplateRegister
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import scan_templates
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library
from pagetrail.views.building.builder import catch_up
from support.driver import wait_until

SITE = SITES[0]


def rows(quick: bool) -> Iterator[Row]:
    yield from map(_beside_parsel, (1_000, 10_000))
    few, many = (_library(*(f"site{n}.test" for n in range(count - 1)), SITE) for count in (10, 1_000))
    url = f"https://{SITE}/products/7"
    times = medians(
        *(lambda each=each: [each.sites_for(url)[0].match(url) for _ in range(200)] for each in (many, few)), rounds=15
    )
    yield ratio_row("Finding a page's templates among 1,000, times among 10", *times, "<=", 1.5)
    yield _saving()
    yield _extracting_again(300 if quick else 10_000)


def _library(*sites: str) -> Library:
    return Library(read_template_file(site, template(site).encode()) for site in sites)


def _beside_parsel(elements: int) -> Row:
    """Pagetrail watches for drift meanwhile, from four earlier pages."""
    products, library, memory = Products(elements), _library(SITE), Memory()
    for product in range(101, 106):
        page = PageTree(decode_snapshot(products.snapshot(SITE, product)))
        extract(page, library, memory=memory)
        memory.turn_page()
    # A page remembers what is looked up in it, so each round gets a newly parsed one.
    fresh = [PageTree(page.snapshot) for _ in range(31)]
    selectors = [parsel.Selector(page.snapshot.xml) for _ in fresh]

    done: list[PageTree] = []

    def theirs() -> list[list[str]]:
        selector = selectors[len(fresh)]
        found = [selector.css("#offer h2"), selector.css("#offer .price")]
        found += [selector.xpath(f"//th[.='{name}']/../td") for name in FIELDS]
        return [each.xpath("normalize-space()").getall() for each in found]

    def ours() -> list[list[str]]:
        done.append(fresh[-1])
        return [field.values for field in extract(fresh.pop(), library, memory=memory).records[0].fields.values()]

    assert ours() == theirs()
    name = f"A 10-field template at {elements:,} elements, times as fast as parsel"
    return ratio_row(name, *medians(ours, theirs, rounds=30), ">=", 2)


def _saving() -> Row:
    with scratch_daemon(simulated_home(2, sites=1)) as daemon:
        daemon.start().settle()
        times = []
        for selector, price in (("#offer .was", "$0.50"), ("#offer .price", "$0.00")) * 3:
            time.sleep(0.3)
            start = time.perf_counter()
            (daemon.home.templates / f"{SITE}.icdl").write_text(template(SITE, selector))
            wait_until(lambda price=price: daemon.query("SELECT 1 FROM records WHERE instr(fields, ?)", price))
            times.append(time.perf_counter() - start)
    return Row("From saving a template to its new values, in ms", median(times) * 1000, "<=", 300)


def _extracting_again(pages: int) -> Row:
    with scratch_daemon(simulated_home(pages, elements=1_000, sites=1, revisits=1)) as daemon:
        home = daemon.home
        (home.templates / f"{SITE}.icdl").write_text(template(SITE, "#offer .was"))
        with closing(open_facts(home)) as facts:
            TemplateRegister().update(facts, scan_templates(home.templates))
            times = medians(
                lambda: catch_up(home), lambda: sum(len(load_page(facts, n + 1)) for n in range(pages)), rounds=1
            )
    return ratio_row(f"Extracting {pages:,} stored pages again, times decompressing and parsing them", *times, "<=", 5)
