"""A page version as a named graph: its provenance, blocks and records."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from urllib.parse import quote

from rdflib import RDF, RDFS, XSD, Literal, URIRef

from pagetrail.activity.entry import local_time
from pagetrail.blocks.model import Block
from pagetrail.rdf.formats import Graph
from pagetrail.rdf.records import record_triples
from pagetrail.rdf.vocabulary import OA, PROV, PT, SCHEMA, Triple, web_iri
from pagetrail.templates.records import Extraction

# A namespace makes its term anew at each use, and these are used for every block.
_TYPE, _VALUE, _NAME, _PART_OF = RDF.type, RDF.value, RDFS.label, SCHEMA.isPartOf
_BLOCK, _BLOCK_ID, _ROLE, _LEVEL = PT.Block, PT.blockId, PT.role, PT.level
_SOURCE, _SELECTOR, _XPATH_SELECTOR = OA.hasSource, OA.hasSelector, OA.XPathSelector
_common_literal = lru_cache(maxsize=4096, typed=True)(Literal)


def page_iri(digest: str) -> URIRef:
    return URIRef(f"urn:pagetrail:page:{digest[:32]}")


def block_iri(page: URIRef, block_id: str) -> URIRef:
    return URIRef(f"{page}#block-{block_id}")


def page_graph(digest: str, url: str, title: str, time: int, extraction: Extraction) -> Graph:
    """`digest` is the hex SHA-256 of the snapshot's JSON."""
    page = page_iri(digest)
    return Graph(page, chain(_provenance(page, url, title, time, extraction), record_triples(extraction)))


def blocks_graph(digest: str, blocks: Sequence[Block], paths: Sequence[str]) -> Graph:
    """More of the same graph. `paths` has an XPath for each block."""
    return Graph(page := page_iri(digest), _block_triples(page, blocks, paths))


def time_literal(time: int, offset: int = 0) -> Literal:
    return Literal(local_time(time, offset).isoformat(timespec="milliseconds"), datatype=XSD.dateTime, normalize=False)


def _provenance(page: URIRef, url: str, title: str, time: int, extraction: Extraction) -> Iterator[Triple]:
    yield page, _TYPE, PT.PageVersion
    yield page, _TYPE, PROV.Entity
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
        yield template, _TYPE, PROV.Plan
        yield template, RDFS.label, Literal(outcome.template)


def _block_triples(page: URIRef, blocks: Sequence[Block], paths: Sequence[str]) -> Iterator[Triple]:
    iris = {block.id: block_iri(page, block.id) for block in blocks}
    for block, path in zip(blocks, paths, strict=True):
        subject = iris[block.id]
        selector = URIRef(f"{subject}-path")
        yield subject, _TYPE, _BLOCK
        yield subject, _NAME, _common_literal(block.name)
        yield subject, _BLOCK_ID, _common_literal(block.id)
        yield subject, _ROLE, _common_literal(block.role)
        yield subject, _LEVEL, _common_literal(block.level)
        if block.parent is not None:
            yield subject, _PART_OF, iris[block.parent]
        yield subject, _SOURCE, page
        yield subject, _SELECTOR, selector
        yield selector, _TYPE, _XPATH_SELECTOR
        yield selector, _VALUE, _common_literal(path)
