"""Homes full of simulated browsing, built through the daemon's own intake and view builder."""

import random
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from benchmarks.pages import generated_html, snapshots
from pagetrail import blocks
from pagetrail.facts.database import MIGRATIONS, open_facts
from pagetrail.facts.intake import prepare_page, store_actions, store_snapshot
from pagetrail.facts.template_versions import TemplateRegister
from pagetrail.home import Home
from pagetrail.page.tree import PageTree
from pagetrail.protocol import messages as protocol
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.templates.read.folder import scan_templates
from pagetrail.views.building.builder import catch_up
from pagetrail.views.database import VIEWS_SCHEMA

SITES = [f"shop{number}.test" for number in range(20)]
FIELDS = ("Brand", "Model", "Weight", "Drop", "Colour", "Upper", "Sole", "Stock")
_LAST_DAY = 1_798_761_600_000
_VISITS_A_DAY = 100
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def template(site: str, price_selector: str = "#offer .price") -> str:
    """Ten fields."""
    tags = "".join(f"""<html_tag xpath="//th[.='{name}']/../td" content="product.{name}"/>""" for name in FIELDS)
    attributes = "".join(f'<has object="{name}"/>' for name in ("name", "price", *FIELDS))
    return f"""<icdl host="{site}">
      <ontology name="Shop" language="icdl:ontology"><concept name="product">{attributes}</concept></ontology>
      <template name="Product" language="icdl:template">
        <html_tag css="#offer h2" content="product.name"/><html_tag css="{price_selector}" content="product.price"/>
        {tags}
      </template>
      <urls name="Products" template="Product"><url url="https://{site}/products/([product.id[0-9]*])"/></urls>
    </icdl>"""


class Products:
    """Pages of about that many elements, which share a layout and differ in their product."""

    def __init__(self, elements: int) -> None:
        rows = "".join(f"<tr><th>{name}</th><td>{name} [id]</td></tr>" for name in FIELDS)
        offer = f"""<section id="offer"><h2>[name]</h2><p class="price">$[price].00</p><p class="was">$[id].50</p>
            <p id="story">[story]</p><button id="buy">Add to basket</button></section>
            <section><h2>Details</h2><table>{rows}</table></section>"""
        [snapshot] = snapshots([generated_html(elements - 35).replace("</h1>", f"</h1>{offer}", 1)])
        self.page = PageTree(snapshot)
        self._json = msgspec.json.encode(msgspec.structs.replace(snapshot, url="[url]", title="[name]")).decode()

    def url(self, site: str, product: int) -> str:
        return f"https://{site}/products/{product}"

    def words(self, product: int) -> list[str]:
        generator = random.Random(product)
        return ["".join(generator.choices(_SYLLABLES, k=generator.randint(2, 3))) for _ in range(30)]

    def snapshot(self, site: str, product: int) -> bytes:
        words = self.words(product)
        values = {"url": self.url(site, product), "id": product, "price": product % 300}
        text = self._json
        for name, value in {**values, "name": " ".join(words[:2]).title(), "story": " ".join(words)}.items():
            text = text.replace(f"[{name}]", str(value))
        return text.encode()

    def element(self, element_id: str) -> int:
        return self.page.numbers[self.page.root.xpath(f"//*[@id='{element_id}']")[0]]


def simulated_home(visits: int, *, elements: int = 150, sites: int = len(SITES), revisits: int = 2) -> Home:
    """Kept between runs, so copy it before changing it. Each page is visited `revisits` times."""

    def fill(facts: Database) -> None:
        browse(facts, Products(elements), visits, SITES[:sites], visits // revisits)

    return kept_home(f"{visits}-{elements}-{sites}-{revisits}", SITES[:sites], fill)


def kept_home(name: str, sites: list[str], fill: Callable[[Database], None]) -> Home:
    schemas = b"".join(path.read_bytes() for path in (VIEWS_SCHEMA, *sorted(MIGRATIONS.glob("*.sql"))))
    home = Home(
        Path(tempfile.gettempdir(), "pagetrail-stores", f"{name}-{blocks.VERSION}-{zlib.crc32(schemas):x}", "home")
    )
    if not (finished := home.data.with_name("finished")).exists():
        shutil.rmtree(home.data, ignore_errors=True)
        for site in sites:
            (home.create().templates / f"{site}.icdl").write_text(template(site), encoding="utf-8")
        with closing(open_facts(home)) as facts:
            TemplateRegister().update(facts, scan_templates(home.templates))
            with transaction(facts):
                fill(facts)
        catch_up(home)
        finished.touch()
    return home


def browse(
    facts: Database, products: Products, visits: int, sites: list[str], pages: int, visitors: int = 1, views: int = 1
) -> None:
    names = [(f"simulated{number}", f"Simulated {number}") for number in range(visitors)]
    facts.executemany("INSERT INTO visitors (id, name) VALUES (?, ?)", names)
    for number in range(visits):
        product, time = number % pages, _LAST_DAY - (visits - number) * (86_400_000 // _VISITS_A_DAY // visitors)
        site, visitor = sites[product % len(sites)], names[number * 7919 // 13 % visitors][0]
        page = prepare_page(facts, products.snapshot(site, product))
        store_snapshot(facts, visitor, f"s{number}", f"v{number}", time, page)
        store_actions(facts, visitor, list(_actions(products, number, product, page.url, page.title, time, views)))


def _actions(
    products: Products, number: int, product: int, url: str, title: str, time: int, views: int
) -> Iterator[protocol.AnyAction]:
    def head(step: float) -> tuple[str, str, int, int, str]:
        return f"a{number}-{round(step * 2000)}", f"v{number}", time + round(step * 2000), 60, url

    snapshot, story = f"s{number}", products.element("story")
    offer = products.page.box(products.element("offer"))
    assert offer is not None
    yield protocol.Arrive(*head(0), title)
    for view in range(views):
        duration = (2000 + number % 9000) // views
        yield protocol.View(
            *head(1 + view / views), snapshot, duration, 1366 * 768, [story], [offer.width * offer.height]
        )
    if number % 4 == 0:
        yield protocol.Select(*head(7), protocol.Target(snapshot, story), " ".join(products.words(product)[5:12]))
    yield protocol.Click(*head(8), protocol.Target(snapshot, products.element("buy"), "Add to basket"))
    yield protocol.Leave(*head(9), 18_000)
