"""A page version's blocks. They are most of its triples, so they are made of pyoxigraph's terms, which is quicker."""

from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode, Quad
from rdflib import RDF, RDFS

from pagetrail.blocks.model import Block
from pagetrail.rdf.formats import quads_as_trig
from pagetrail.rdf.pages import block_iri, page_iri
from pagetrail.rdf.vocabulary import OA, PT, SCHEMA

_TYPE, _VALUE, _NAME, _PART_OF = map(NamedNode, (RDF.type, RDF.value, RDFS.label, SCHEMA.isPartOf))
_BLOCK, _BLOCK_ID, _ROLE, _LEVEL = map(NamedNode, (PT.Block, PT.blockId, PT.role, PT.level))
_SOURCE, _SELECTOR, _XPATH_SELECTOR = map(NamedNode, (OA.hasSource, OA.hasSelector, OA.XPathSelector))


def blocks_trig(digest: str, blocks: Sequence[Block], paths: Sequence[str]) -> bytes:
    """The blocks as TriG, in the graph of the page version with that digest. `paths` has an XPath for each."""
    page = NamedNode(page_iri(digest))
    return quads_as_trig(page.value, _quads(page, blocks, paths))


def _quads(page: NamedNode, blocks: Sequence[Block], paths: Sequence[str]) -> Iterator[Quad]:
    nodes = {block.id: NamedNode(block_iri(page.value, block.id)) for block in blocks}
    for block, path in zip(blocks, paths, strict=True):
        subject = nodes[block.id]
        selector = NamedNode(f"{subject.value}-path")
        yield Quad(subject, _TYPE, _BLOCK, page)
        yield Quad(subject, _NAME, Literal(block.name), page)
        yield Quad(subject, _BLOCK_ID, Literal(block.id), page)
        yield Quad(subject, _ROLE, Literal(block.role), page)
        yield Quad(subject, _LEVEL, Literal(block.level), page)
        if block.parent is not None:
            yield Quad(subject, _PART_OF, nodes[block.parent], page)
        yield Quad(subject, _SOURCE, page, page)
        yield Quad(subject, _SELECTOR, selector, page)
        yield Quad(selector, _TYPE, _XPATH_SELECTOR, page)
        yield Quad(selector, _VALUE, Literal(path), page)
