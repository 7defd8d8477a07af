"""The namespaces that Pagetrail writes. Its own terms are defined in pagetrail.ttl."""

from rdflib import BNode, Literal, Namespace, URIRef

Term = URIRef | BNode | Literal
Triple = tuple[URIRef | BNode, URIRef, Term]

PT = Namespace("urn:pagetrail:term:")
OA = Namespace("http://www.w3.org/ns/oa#")
PROV = Namespace("http://www.w3.org/ns/prov#")
SCHEMA = Namespace("https://schema.org/")

PREFIXES = {
    "pt": str(PT),
    "oa": str(OA),
    "prov": str(PROV),
    "schema": str(SCHEMA),
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
