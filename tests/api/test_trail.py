"""`Trail` gives what the commands print, as typed results."""

import json
from datetime import UTC, date, datetime, timedelta

import pandas
import pyarrow.parquet
import pytest

import pagetrail
from pagetrail.printable import json_line
from support import shop
from support.client import Client
from support.daemon import Daemon
from support.event_loop import run_in_a_loop
from support.pages import render


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Two rounds of the shop, a day apart, and then a new price. The daemon has stopped."""
    with Daemon(tmp_path_factory.mktemp("recorded")) as daemon:
        daemon.write_template("shop.icdl", shop.shop_template())
        shop.go_round(client := Client(daemon))
        shop.go_round(client, shop.NOON + shop.DAY)
        client.visit(shop.product(101, price="€99.50"), shop.NOON + 2 * shop.DAY).leave()
        daemon.settle()
    return daemon


@pytest.fixture
def trail(recorded):
    return pagetrail.Trail(recorded.home.data)


@pytest.mark.parametrize(
    ("method", "arguments", "command"),
    [
        ("records", ["product"], ["records", "product", "--format", "json"]),
        ("pages", [], ["pages", "--json"]),
        ("search", ["waterproof"], ["search", "waterproof", "--json"]),
        ("report", [], ["report", "--json"]),
    ],
)
def test_results_are_what_the_command_prints(recorded, trail, method, arguments, command):
    results = getattr(trail, method)(*arguments)
    assert results
    assert [json.loads(json_line(result)) for result in results] == recorded.json_lines(*command)


def test_the_log_is_what_the_command_prints(recorded, trail):
    assert [entry.as_json() for entry in trail.log()] == recorded.log() != []


def test_a_table_has_a_row_a_record_with_its_latest_values(trail):
    table = pandas.DataFrame(trail.table("product")).set_index("name")
    assert len(table) == len(shop.PRODUCTS)
    assert table.loc["Ridge Runner 2", ["id", "price", "price_currency"]].tolist() == ["101", 99.5, "EUR"]


def test_a_tables_columns_are_typed(trail):
    table = pandas.DataFrame(trail.table("product"))
    assert [table[name].dtype.kind for name in ("price", "seconds_in_view", "last_seen")] == ["f", "f", "M"]


def test_parquet_holds_the_table(recorded, trail, tmp_path):
    recorded.run("export", tmp_path / "out", "--parquet")
    stored = pyarrow.parquet.read_table(tmp_path / "out" / "records")
    assert stored.to_pylist() == trail.table(source="all")


def test_parquet_holds_each_change_of_a_value(recorded, tmp_path):
    recorded.run("export", tmp_path / "out", "--parquet")
    history = pandas.read_parquet(tmp_path / "out" / "history")
    prices = history[history["iri"].str.endswith("101") & (history["field"] == "price")]
    assert prices["value"].tolist() == ["€129.00", "€99.50"]


def test_pages_add_up_the_visits_to_an_address(trail):
    page = trail.pages()[0]
    assert (page.url, page.visits, page.seconds) == ("https://shop.test/shop/products/101", 3, 12)


@pytest.mark.parametrize(
    "since", ["2024-01-04T00:00Z", datetime(2024, 1, 4, tzinfo=UTC), datetime.now() - datetime(2024, 1, 4)], ids=type
)
def test_a_time_is_text_a_moment_or_a_span(trail, since):
    assert [entry.action for entry in trail.log(since=since)] == ["arrive", "leave"]


def test_until_a_date_means_its_end(trail):
    day = datetime.fromtimestamp(shop.NOON / 1000).date()
    assert trail.log(until=day) == trail.log(until=datetime.combine(day + timedelta(1), datetime.min.time())) != []


def test_a_query_gives_python_values(trail):
    query = 'SELECT * { VALUES (?n ?x ?day ?t ?iri ?none) { (1 1.5 "2027-01-02"^^xsd:date "é"@fr <urn:a> UNDEF) } }'
    assert trail.query(query) == [
        {"n": 1, "x": 1.5, "day": datetime(2027, 1, 2), "t": "é", "iri": "urn:a", "none": None}
    ]


def test_a_construct_gives_triples(trail):
    assert trail.query("CONSTRUCT { <urn:a> <urn:b> 2 } {}") == [
        {"subject": "urn:a", "predicate": "urn:b", "object": 2}
    ]


def test_a_query_runs_inside_an_event_loop(trail):
    async def ask():
        return trail.query("ASK { ?s a schema:Product }")

    assert run_in_a_loop(ask()) is True


def test_a_running_daemon_answers_a_query(shopper, daemon):
    assert pagetrail.Trail(daemon.home.data).query("CONSTRUCT { <urn:a> <urn:b> true } {}")[0]["object"] is True


def test_an_unknown_concept_gives_nothing_and_names_the_known(trail):
    with pytest.warns(pagetrail.PagetrailWarning, match="Concepts: product"):
        assert trail.table("prodcut") == []


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (lambda trail: trail.log(since="3M"), ["log", "--since", "3M"]),
        (lambda trail: trail.log(site="a b"), ["log", "--site", "a b"]),
        (lambda trail: trail.pages(visitor="Nobody"), ["pages", "--visitor", "Nobody"]),
        (lambda trail: trail.report(group="None"), ["report", "--group", "None"]),
        (lambda trail: trail.query("SELECT"), ["query", "SELECT"]),
    ],
)
def test_bad_input_raises_the_commands_message(recorded, trail, call, command):
    with pytest.raises(pagetrail.PagetrailError) as raised:
        call(trail)
    is_usage = "--since" in command or "--site" in command
    assert str(raised.value) in recorded.run(*command, status=2 if is_usage else 1).stderr


@pytest.mark.parametrize(
    "arguments",
    [{"since": 5}, {"last": -1}, {"last": "2"}, {"action": "jump"}, {"site": 7}, {"since": "1d", "until": date.min}],
    ids=str,
)
def test_a_wrong_argument_raises_the_one_family(trail, arguments):
    with pytest.raises(pagetrail.PagetrailError):
        trail.log(**arguments)


def test_a_mistyped_folder_is_not_created(tmp_path):
    with pytest.raises(pagetrail.PagetrailError, match="no Pagetrail data folder"):
        pagetrail.Trail(tmp_path / "nowhere")
    assert list(tmp_path.iterdir()) == []


def test_a_declared_field_has_its_columns_though_no_value_could_be_read(client, daemon):
    daemon.write_template("shop.icdl", shop.shop_template())
    client.visit(shop.product(101, price="€5 or €6"))
    [row] = pagetrail.Trail(daemon.home.data).table("product")
    assert [row[name] for name in ("price", "price_currency", "price_text")] == [None, None, "€5 or €6"]


def test_a_number_in_json_ld_may_have_three_decimals(client, daemon):
    data = {"@type": "Product", "offers": {"@type": "Offer", "price": 1.125}}
    client.visit(
        pagetrail.parse(f"<script type=application/ld+json>{json.dumps(data)}</script>", "https://a.test/").tree
    )
    assert [row["offers.price"] for row in pagetrail.Trail(daemon.home.data).table("Product")] == [1.125]


def test_a_malformed_literal_stays_text(trail):
    assert trail.query('SELECT ?a { BIND("x"^^xsd:integer AS ?a) }') == [{"a": "x"}]


def test_a_template_that_was_just_saved_is_in_force(shopper, daemon):
    trail = pagetrail.Trail(daemon.home.data)
    (daemon.home.templates / "shop.icdl").write_text(shop.shop_template().replace("[.='Model']", "[.='Weight']"))
    assert {row["model"] for row in trail.table("product")} == {"285 g", None}


def test_what_is_selected_and_then_copied_is_found_once(client, daemon):
    visit = client.visit(shop.product())
    visit.select("#materials em", "waterproof")
    visit.act("copy", target=visit.target("#materials em", ""), text="waterproof")
    assert [hit.kind for hit in pagetrail.Trail(daemon.home.data).search("waterproof")] == ["selection", "block"]


def test_a_block_that_the_latest_page_lacks_is_reported_under_its_parent(client, daemon):
    for number, headings in enumerate([("Taste", "Origin", "Brewing"), ("Taste", "Origin")]):
        sections = "".join(
            f"<section id={name}><h2>{name}</h2><p>{'Tea is good. ' * 20}</section>" for name in headings
        )
        page = render(f"<main><h1>Tea</h1>{sections}</main><footer>© The tea shop</footer>")
        client.visit(page, shop.NOON + number).leave()
    [report] = pagetrail.Trail(daemon.home.data).report()
    names = [block.name for block in report.blocks]
    assert names.index("Origin") < names.index("Brewing") < names.index("Footer")
