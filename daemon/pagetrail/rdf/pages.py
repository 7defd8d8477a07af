"""A page version as a named graph: its provenance and records."""

from collections.abc import Iterator
from itertools import chain
from urllib.parse import quote

from rdflib import RDF, RDFS, XSD, Literal, URIRef

from pagetrail.rdf.formats import Graph
from pagetrail.rdf.records import record_triples
from pagetrail.rdf.vocabulary import PROV, PT, Triple, web_iri
from pagetrail.records.model import Extraction
from pagetrail.times import local_time

_DIGITS_IN_AN_IRI = 32


def page_iri(digest: str) -> URIRef:
    """The IRI of a page version, and of its graph. `digest` is the hex SHA-256 of its snapshot's JSON."""
    return URIRef(f"urn:pagetrail:page:{digest[:_DIGITS_IN_AN_IRI]}")


def block_iri(page: str, block_id: str) -> str:
    return f"{page}#block-{block_id}"


def page_graph(digest: str, url: str, title: str, time: int, extraction: Extraction) -> Graph:
    """The graph of a page version, less its blocks."""
    page = page_iri(digest)
    return Graph(page, chain(_provenance(page, url, title, time, extraction), record_triples(extraction)))


def time_literal(time: int, offset: int = 0) -> Literal:
    """A time in milliseconds as an `xsd:dateTime`, at an offset in minutes from UTC."""
    return Literal(local_time(time, offset).isoformat(timespec="milliseconds"), datatype=XSD.dateTime, normalize=False)


def _provenance(page: URIRef, url: str, title: str, time: int, extraction: Extraction) -> Iterator[Triple]:
    yield page, RDF.type, PT.PageVersion
    yield page, RDF.type, PROV.Entity
    yield page, PROV.specializationOf, web_iri(url)
    yield page, PROV.generatedAtTime, time_literal(time)
    yield page, PT.pageTitle, Literal(title)
    for record in extraction.records:
        yield page, PT.describes, URIRef(record.iri)
    templates = {
        URIRef(f"{page}#template-{quote(outcome.template, safe='')}"): outcome
        for outcome in extraction.outcomes
        if outcome.matched
    }
    for template in templates:
        yield page, PROV.wasInfluencedBy, template
    for template, outcome in templates.items():
        yield template, RDF.type, PROV.Plan
        yield template, RDFS.label, Literal(outcome.template)
