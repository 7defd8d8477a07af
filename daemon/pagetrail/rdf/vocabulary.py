"""The namespaces that Pagetrail writes. Its own terms are defined in pagetrail.ttl."""

import re
from urllib.parse import quote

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

_ADDRESS = re.compile(r"([a-z]+://(?:\[[0-9a-f:.]+\])?)?([^#]*)(#?)(.*)", re.DOTALL)
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")


def web_iri(url: str) -> URIRef:
    """An absolute address as an IRI. Browsers leave characters in addresses that an IRI may not hold."""
    parts = _ADDRESS.fullmatch(_STRAY_PERCENT.sub("%25", url))
    assert parts is not None
    start, rest, mark, fragment = parts.groups("")
    rest, fragment = (quote(part, safe="%/:?@!$&'()*+,;=") for part in (rest, fragment))
    return URIRef(start + rest + mark + fragment)
