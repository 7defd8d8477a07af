"""The query command and the endpoint, with real clients."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from pagetrail.sparql.examples import EXAMPLES
from support import shop
from support.servers import Response, Server

ROOT = Path(__file__).parents[2]
NAMES = "SELECT ?name { ?product a <https://schema.org/Product> ; <https://schema.org/name> ?name } ORDER BY ?name"
EXPECTED = sorted(product["name"] for product in shop.PRODUCTS.values())


def column(daemon, query):
    rows = json.loads(daemon.run("query", query, "--format", "json").stdout)["results"]["bindings"]
    return [next(iter(row.values()))["value"] for row in rows]


def test_the_default_graph_is_the_union_without_repeats_and_follows_edits(shopper, daemon):
    assert column(daemon, NAMES) == EXPECTED
    for query in EXAMPLES.values():
        assert column(daemon, query), query
    daemon.write_template("shop.icdl", shop.shop_template().replace('css="h2" content', 'css=".price" content'))
    daemon.settle()
    prices = [product["price"] for product in shop.PRODUCTS.values()]
    assert column(daemon, NAMES) == sorted([*prices, "Ridge Runner 2"])
    daemon.stop()
    assert column(daemon, NAMES) == sorted([*prices, "Ridge Runner 2"])
    assert "Ridge Runner 2" in daemon.run("query", "CONSTRUCT WHERE { ?s schema:name ?o }").stdout


def test_rdflib_and_comunica_can_use_the_endpoint(shopper, daemon):
    address = daemon.run("query", "--endpoint").stdout.strip()
    store = SPARQLStore(f"{daemon.url}/sparql", auth=("pagetrail", urlsplit(address).password))
    assert [str(row.name) for row in store.query(NAMES)] == EXPECTED
    assert len(store.query("CONSTRUCT WHERE { ?s <https://schema.org/name> ?o }").graph) == len(EXPECTED)
    assert rdflib.Literal("Ridge Runner 2") in {value for (_, _, value), _ in store.triples((None, None, None))}
    comunica = ROOT / "scripts/node/node_modules/@comunica/query-sparql/bin/query.js"
    environment = {**os.environ, "PATH": f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}"}
    answer = subprocess.run(
        ["node", comunica, f"sparql@{address}", NAMES], env=environment, capture_output=True, check=True
    )
    assert [row["name"].strip('"') for row in json.loads(answer.stdout)] == EXPECTED


def test_nothing_is_changed_or_fetched(shopper, daemon):
    with Server(lambda request: Response()) as other:
        target = f"<http://127.0.0.1:{other.port}/>"
        for query in (
            f"SELECT * {{ SERVICE {target} {{ ?s ?p ?o }} }}",
            f"SELECT * {{ FILTER(1<2)sErViCe SILENT{target}{{ ?s ?p ?o }} }}",
            f"SELECT * {{ \\u0053ERVICE {target} {{ ?s ?p ?o }} }}",
            f"LOAD {target}",
            "DELETE WHERE { ?s ?p ?o }",
        ):
            assert "error" in daemon.run("query", query, status=1).stderr
        assert column(daemon, f"SELECT ?s FROM {target} {{ ?s ?p ?o }}") == []
        assert other.requests == []
    assert column(daemon, 'SELECT ?service { BIND("room service" AS ?service) }') == ["room service"]
    assert shopper.request("GET", f"/sparql?{urlencode({'query': NAMES})}")[0] == 401


@pytest.mark.parametrize(
    ("query", "seconds", "limit"),
    [
        ("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }", 2, "2 s"),
        ("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l } ORDER BY ?c", 200, "1,000 MB"),
    ],
)
def test_a_runaway_query_is_stopped_while_recording_goes_on(shopper, daemon, query, seconds, limit):
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(daemon.run, "query", query, "--timeout", seconds, status=1)
        shopper.visit(shop.product(102)).click("#offer button")
        assert f"limit of {limit}" in runaway.result().stderr
    assert column(daemon, NAMES) == EXPECTED
