"""The graphs that define terms: Pagetrail's vocabulary, and each site's concepts."""

from importlib.resources import files

import rdflib
from rdflib import URIRef

from pagetrail.facts.template_history import TemplateHistory
from pagetrail.home import Home
from pagetrail.rdf.formats import Graph
from pagetrail.rdf.records import ontology_triples
from pagetrail.storage.files import site_folder
from pagetrail.storage.sqlite import Database
from pagetrail.views.graphs.writer import remove_graph, write_graph


def write_vocabulary(views: Database, home: Home) -> None:
    source = files("pagetrail.rdf").joinpath("pagetrail.ttl").read_bytes()
    triples = sorted(rdflib.Graph().parse(data=source, format="turtle"))
    graph = Graph(URIRef("urn:pagetrail:vocabulary"), triples)  # type: ignore[arg-type]
    write_graph(views, home, "vocabulary", "", "vocabulary.trig", graph)


def write_ontology(views: Database, home: Home, host: str, templates: TemplateHistory) -> None:
    if triples := list(ontology_triples(templates.current(host))):
        graph = Graph(URIRef(f"urn:pagetrail:site:{site_folder(host)}"), triples)
        write_graph(views, home, "ontology", host, f"{site_folder(host)}/ontology.trig", graph)
    else:
        remove_graph(views, home, "ontology", host)
