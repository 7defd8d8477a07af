"""The IRIs that templates mint. They depend on names and values alone, so every run and machine agrees."""

import hashlib
import json
import re
from urllib.parse import quote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SCHEMA = "https://schema.org/"
UNL = "urn:pagetrail:unl:"
PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "schema": SCHEMA,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}

_DIGEST_LENGTH = 24
_ABSOLUTE = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*:(?://(?:\[[0-9A-Fa-f:.]+\]|[^/?#:@\[\]]*)(?::[0-9]*)?(?=[/?#]|\Z))?)")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_PLAIN = re.compile(r"[A-Za-z0-9_.~-]*")


def segment(text: str) -> str:
    """The text escaped as one part of an IRI."""
    return text if _PLAIN.fullmatch(text) else quote(text, safe="", errors="replace")


def digest(*parts: object) -> str:
    """A short, lasting hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:_DIGEST_LENGTH]


def site_iri(site: str, *path: str) -> str:
    return f"urn:pagetrail:site:{quote(site, safe=':')}:{'/'.join(map(segment, path))}"


def record_prefix(site: str, kind: str) -> str:
    return f"urn:pagetrail:record:{quote(site, safe=':')}:{segment(kind)}:"


def valid_iri(text: str) -> str | None:
    """The absolute address with everything escaped that an IRI cannot hold, or None if it is not one."""
    start = _ABSOLUTE.match(text)
    if start is None or (text.startswith("//", start.end()) and "//" not in start[0]):
        return None
    rest, mark, fragment = text[start.end() :].partition("#")
    head = quote(start[0], safe=":/[]+", errors="replace")
    rest, fragment = (quote(part, safe="/?:@!$&'()*+,;=%", errors="replace") for part in (rest, fragment))
    return _STRAY_PERCENT.sub("%25", head + rest + mark + fragment)


def local_name(iri: str) -> str:
    return re.split(r"[#/:]", iri.rstrip("#/"))[-1]
