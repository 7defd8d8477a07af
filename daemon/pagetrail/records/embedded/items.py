"""What the four syntaxes have in common."""

import re
from dataclasses import dataclass, field

from pagetrail.page.tree import Element
from pagetrail.records.iris import PREFIXES, SCHEMA

MOST_NESTING = 30
KNOWN_PREFIXES = PREFIXES | {
    "og": "http://ogp.me/ns#",
    "gr": "http://purl.org/goodrelations/v1#",
    "sioc": "http://rdfs.org/sioc/ns#",
    "cc": "http://creativecommons.org/ns#",
    "v": "http://rdf.data-vocabulary.org/#",
}
_SCHEMA_SPELLINGS = re.compile(r"https?://(?:www\.)?schema\.org/?")


@dataclass(eq=False, slots=True)
class EmbeddedItem:
    """One object that a page describes. `types` and the keys of `properties` are IRIs, and `name` is its address."""

    types: list[str]
    name: str = ""
    element: Element | None = None
    properties: dict[str, list[str | EmbeddedItem]] = field(default_factory=dict)

    def add(self, iri: str, value: str | EmbeddedItem) -> None:
        if iri and value:
            self.properties.setdefault(iri, []).append(value)


def expand(term: str, vocabulary: str, prefixes: dict[str, str]) -> str:
    """A term, prefixed name or IRI as an IRI, with one spelling for schema.org. Empty if it has no vocabulary."""
    prefix, colon, rest = term.partition(":")
    if colon:
        iri = prefixes[prefix] + rest if prefix in prefixes else term
    elif vocabulary:
        iri = vocabulary + term if vocabulary.endswith(("/", "#", ":")) else f"{vocabulary}/{term}"
    else:
        return ""
    return _SCHEMA_SPELLINGS.sub(SCHEMA, iri, count=1)
