"""Writes named graphs as text. pyoxigraph does this many times faster than rdflib, and checks each IRI."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO, NamedTuple

import pyoxigraph
from pyoxigraph import NamedNode, Quad, RdfFormat
from rdflib import Literal, URIRef

from pagetrail.rdf.vocabulary import PREFIXES, Term, Triple

FORMATS = {"turtle": RdfFormat.TURTLE, "trig": RdfFormat.TRIG, "nquads": RdfFormat.N_QUADS, "jsonld": RdfFormat.JSON_LD}


class Graph(NamedTuple):
    """A named graph. Its triples may be a generator, which can be written only once."""

    iri: URIRef
    triples: Iterable[Triple]


def write_graphs(graphs: Iterable[Graph], format_name: str, output: IO[bytes]) -> None:
    """Writes the graphs in one of `FORMATS`. Turtle has no named graphs, so it gets their union."""
    quads = (quad for graph in graphs for quad in _quads(graph, named=FORMATS[format_name].supports_datasets))
    pyoxigraph.serialize(quads, output, FORMATS[format_name], prefixes=PREFIXES)


def trig(graph: Graph) -> bytes:
    return quads_as_trig(graph.iri, _quads(graph, named=True))


def quads_as_trig(iri: str, quads: Iterable[Quad]) -> bytes:
    """One graph's quads as TriG. Two such texts, one after the other, are a TriG file too."""
    return pyoxigraph.serialize(quads, format=RdfFormat.TRIG, prefixes={**PREFIXES, "": f"{iri}#"}) or b""


def _quads(graph: Graph, *, named: bool) -> Iterator[Quad]:
    name = _node(graph.iri) if named else None
    for subject, predicate, value in graph.triples:
        yield Quad(_node(str(subject)), _node(str(predicate)), _value(value), name)


def _value(term: Term) -> NamedNode | pyoxigraph.Literal:
    if type(term) is not Literal:
        return _node(str(term))
    datatype = term.datatype
    return pyoxigraph.Literal(term, language=term.language, datatype=_node(str(datatype)) if datatype else None)


_node = lru_cache(maxsize=4096)(NamedNode)
