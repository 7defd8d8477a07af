"""Which pages give a record, and which records are one."""

import pytest

import pagetrail
from support.client import Client
from support.daemon import Daemon
from support.pages import render

TEMPLATE = """<icdl host="{host}"><ontology><concept name="kettle"><has object="name"/><has object="price"/></concept></ontology>
  <template name="Page"><html_tag css="h1" content="kettle.name"/><html_tag css=".price" content="kettle.price"/></template>
  <template name="List"><repeatable_block block_xpath="//li"><html_tag css="a" content="kettle.name"/>
    <html_tag css="b" content="kettle.price"/></repeatable_block></template>
  <urls template="Page"><url url="/[^l].*"/></urls><urls template="List"><url url="/list"/></urls></icdl>"""


def product(path, canonical, name="Arc", price="£20"):
    return path, f"<title>{name}</title><link rel=canonical href='{canonical}'><h1>{name}</h1><p class=price>{price}"


def listing(*links):
    return "/list", "".join(f"<li><a href='{path}'>{name}</a> <b>£20</b>" for path, name in links)


# The pages that are visited, and the names of the records that they must give.
ROUNDS = {
    "other-parameters": (
        [product(f"/arc{query}", "/arc") for query in ("", "?ref=weekly", "?r=4k2x&share=1")],
        ["Arc"],
    ),
    "never-the-page-itself": ([product("/arc?r=1", "/arc"), product("/arc?r=2", "/arc", price="£18")], ["Arc"]),
    "another-path": ([product("/p/17", "/arc"), product("/arc", "/arc")], ["Arc"]),
    "a-row-by-the-long-way": (
        [
            listing(("/tea/products/arc", "Arc")),
            product("/tea/products/arc", "/products/arc"),
            product("/products/arc", ""),
        ],
        ["Arc"],
    ),
    "a-row-by-the-short-way": (
        [listing(("/products/arc", "Arc")), product("/tea/products/arc", "/products/arc")],
        ["Arc"],
    ),
    "all-declare-the-home-page": ([product("/arc", "/"), product("/arc-2", "/")], ["Arc", "Arc"]),
    "all-declare-the-script": ([product(f"/show.php?id={n}", "/show.php") for n in (1, 2)], ["Arc", "Arc"]),
    "all-declare-one-product": ([product("/dome", "/arc", "Dome"), product("/orb", "/arc", "Orb")], ["Dome", "Orb"]),
    "one-declares-a-listed-product": ([listing(("/arc", "Arc")), product("/dome", "/arc", "Dome")], ["Arc", "Dome"]),
    "a-claim-that-is-disproved": (
        [
            listing(("/tea/new/pot", "Dome")),
            product("/tea/new/pot", "/new/pot", "Dome"),
            product("/new/pot", "/new/pot"),
        ],
        ["Arc", "Dome"],
    ),
    "a-false-claim-beside-a-true-one": (
        [product("/dome", "/arc", "Dome"), product("/arc?r=1", "/arc"), product("/arc", "/arc")],
        ["Arc", "Dome"],
    ),
}
ORDERS = {"forwards": 1, "backwards": -1}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The records as they were joined visit by visit, and after the views were rebuilt."""
    rounds = {
        f"{name}.{order}.test": pages[::step] for name, (pages, _) in ROUNDS.items() for order, step in ORDERS.items()
    }
    with Daemon(tmp_path_factory.mktemp("identity")) as daemon:
        client = Client(daemon)
        for host in rounds:
            (daemon.home.templates / f"{host}.icdl").write_text(TEMPLATE.format(host=host))
        for host in rounds:
            daemon.write_template(f"{host}.icdl", TEMPLATE.format(host=host))
        for turn in range(3):
            for host, pages in rounds.items():
                for path, html in pages[turn : turn + 1]:
                    client.visit(render(html, f"https://{host}{path}"))
            daemon.settle()
        live = daemon.records("kettle")
    for file in daemon.home.data.glob("views.sqlite*"):
        file.unlink()
    return live, daemon.records("kettle")


@pytest.mark.parametrize("name", ROUNDS)
def test_a_canonical_address_joins_only_what_is_one_thing(stored, name):
    for records in stored:
        for order in ORDERS:
            names = [record["fields"]["name"][0] for record in records if record["site"] == f"{name}.{order}.test"]
            assert sorted(names) == ROUNDS[name][1]


def shop_page(path, body, head=""):
    html = f"<head>{head}</head><nav><a href=/>Home</a></nav><main>{body}</main><footer>Free delivery over £50</footer>"
    return pagetrail.parse(html, url=f"https://shop.test{path}")


@pytest.fixture(scope="module")
def learned():
    def example(name, price):
        page = shop_page(f"/{name}.html", f"<h1>{name}</h1><p>All about the {name}.</p><b class=price>{price}</b>")
        return page, {"name": [name], "text": [f"All about the {name}."], "price": [price]}

    return pagetrail.learn([example("Arc", "£20"), example("Dome", "£35")], name="kettle")


def kettles(page, templates, **options):
    return [record.fields for record in page.extract(templates, **options) if record.concept == "kettle"]


@pytest.mark.parametrize(
    "body", ["<h1>About</h1><p>We began in a shed.</p>", "<h1>Returns</h1>", "<div>Not found</div>"]
)
def test_a_covered_page_that_lacks_the_fields_gives_no_record(learned, body):
    assert kettles(shop_page("/other.html", body), learned) == []


def test_a_product_without_a_price_is_still_a_record_if_it_says_so_or_is_asked_for(learned):
    body = "<h1>Orb</h1><p>All about the Orb.</p>"
    declared = shop_page("/Orb.html", body, "<meta property=og:type content=product>")
    assert [fields["name"] for fields in kettles(declared, learned)] == [["Orb"]]
    assert [fields["name"] for fields in kettles(shop_page("/Orb.html", body), learned, use="kettle")] == [["Orb"]]


def test_a_wikis_main_page_is_no_article():
    def page(name):
        html = f"<a class=site-logo href=/wiki/Start>Wiki</a><main><h1>{name}</h1><p>{name} comes first.</p></main>"
        return pagetrail.parse(html, url=f"https://wiki.test/wiki/{name}")

    examples = [(page(name), {"name": [name], "lead": [f"{name} comes first."]}) for name in ("Tern", "Gull")]
    templates = pagetrail.learn(examples, name="bird")
    assert [len(page(name).extract(templates)) for name in ("Skua", "Start")] == [1, 0]


@pytest.mark.parametrize(
    ("shown", "other"),
    [("/acme/jobs/{}", "/globex/jobs/1"), ("/products/tee-{0}?variant={0}", "/products/tee-1?variant=9")],
)
def test_rows_that_are_two_things_get_no_one_id(shown, other):
    def page(*rows):
        items = "".join(f"<li class=row><a href='{link}'>{name}</a> <b>$5</b>" for name, link in rows)
        return shop_page("/list", f"<h1>All</h1><ul>{items}</ul>")

    rows = [(name, shown.format(number)) for number, name in enumerate(["Arc", "Dome", "Orb"], 1)]
    templates = pagetrail.learn([(page(*rows), [{"name": name} for name, _ in rows[:2]])], name="kettle")
    later = page(*rows, ("Reed", other))
    assert [fields["name"] for fields in kettles(later, templates)] == [["Arc"], ["Dome"], ["Orb"], ["Reed"]]
    if "jobs" in other:
        assert page(("Reed", other), *rows[1:]).extract(templates)[0].id is None


def test_an_article_without_a_date_is_still_a_record():
    def page(name, date):
        return shop_page(f"/news/{name}", f"<h1>{name}</h1><p><a class=author href=/ana>Ana Ruiz</a> {date}</p>")

    example = {"name": ["Bridge"], "author": ["Ana Ruiz"], "date": ["3 May 2025"]}
    templates = pagetrail.learn([(page("Bridge", "<time>3 May 2025</time>"), example)], name="kettle")
    assert kettles(page("Port", ""), templates) == [{"name": ["Port"], "author": ["Ana Ruiz"]}]


@pytest.mark.parametrize(
    "body", ["<h1>Page not found</h1><p>Try this.</p><b class=price>£19</b>", "<h1>Sign in</h1>", "<h1>404</h1>"]
)
def test_an_error_page_at_a_records_address_gives_no_record(body):
    shown = shop_page("/products/101", "<h1>Arc</h1><b class=price>£20</b>")
    templates = pagetrail.learn([(shown, {"name": ["Arc"], "price": ["£20"]})], name="kettle")
    assert len(kettles(shown, templates)) == 1 and kettles(shop_page("/products/101", body), templates) == []


@pytest.mark.parametrize(
    "paths",
    [
        ["/2027/01/06/boots/", "/2027/01/06/soup/", "/2026/12/06/boots/"],
        ["/2027/01/boots/", "/2027/01/soup/", "/2026/01/boots/"],
        ["/docs/3/install", "/docs/3/faq", "/docs/4/faq"],
    ],
)
@pytest.mark.parametrize("examples", [1, 2])
def test_a_date_or_a_version_in_an_address_is_no_id(paths, examples):
    named = [
        (shop_page(path, f"<h1>{name}</h1>"), {"name": [name]})
        for path, name in zip(paths, ["Arc", "Dome"], strict=False)
    ]
    templates = pagetrail.learn(named[:examples], name="kettle")
    others = paths if examples == 1 or paths[0].startswith("/2") else paths[:2]
    assert len({record.iri for path in others for record in shop_page(path, "<h1>Orb</h1>").extract(templates)}) == len(
        others
    )


def test_rows_that_lead_to_parts_of_one_page_are_a_record_each():
    names = ["Arc", "Dome", "Orb", "Reed"]
    items = "".join(f"<li class=row><a href=/menu#p{n}>{name}</a> <b>$5</b>" for n, name in enumerate(names))
    page = shop_page("/list", f"<h1>All</h1><ul>{items}</ul>")
    templates = pagetrail.learn([(page, [{"name": name} for name in names[:2]])], name="kettle")
    assert kettles(page, templates) == [{"name": [name]} for name in names]
