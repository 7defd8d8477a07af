"""Queries through the endpoint, beside rdflib in memory."""

import json
from collections.abc import Iterator
from urllib.parse import urlencode, urlsplit

import rdflib

from benchmarks.measure import Row, medians, ratio_row, scratch_daemon
from benchmarks.stores import simulated_home
from pagetrail.rdf.vocabulary import PREFIXES
from support.client import Client

_QUERIES = {
    "join over all blocks": """SELECT ?role (COUNT(*) AS ?n) { ?block pt:role ?role ; oa:hasSource ?page ;
        oa:hasSelector ?selector . ?selector rdf:value ?path . ?page pt:pageTitle ?title } GROUP BY ?role""",
    "join over the clicks": """SELECT ?name (COUNT(*) AS ?n) { ?action pt:action "click" ; schema:object ?block ;
        pt:visit ?visit .
        ?block pt:role ?name . ?visit pt:address ?address } GROUP BY ?name""",
    "text filter": 'SELECT (COUNT(*) AS ?n) { ?block rdfs:label ?name FILTER CONTAINS(LCASE(?name), "ridge") }',
}


def rows(quick: bool) -> Iterator[Row]:
    with scratch_daemon(simulated_home(300 if quick else 1_800)) as daemon:
        client, graph = Client(daemon.start()), rdflib.Graph()
        headers = {"Authorization": f"Bearer {urlsplit(daemon.run('query', '--endpoint').stdout).password}"}
        quads = daemon.run("rdf", "--format", "nquads").stdout.count("\n")
        graph.parse(data=daemon.run("rdf", "--format", "turtle").stdout)
        for name, query in _QUERIES.items():

            def ours(query: str = query) -> list[str]:
                answer = client.request("GET", f"/sparql?{urlencode({'query': query})}", headers=headers)[1]
                return sorted(row["n"]["value"] for row in answer["results"]["bindings"])

            def theirs(query: str = query) -> list[str]:
                return sorted(str(row.n) for row in graph.query(query, initNs=PREFIXES))

            assert ours() == theirs(), json.dumps(ours())
            yield ratio_row(
                f"A SPARQL {name} on {quads:,} quads, times as fast as rdflib",
                *medians(ours, theirs, rounds=3),
                ">=",
                50,
            )
