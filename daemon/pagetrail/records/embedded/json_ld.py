"""Reads JSON-LD. A remote context is taken for a plain vocabulary, as schema.org's is."""

import json
import re
from typing import NamedTuple

from pagetrail.page.links import absolute
from pagetrail.page.text import collapse
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.embedded.items import KNOWN_PREFIXES, MOST_NESTING, EmbeddedItem, expand
from pagetrail.records.iris import SCHEMA

_WRAPPING = re.compile(
    r"\A\s*(?:<!--|(?://|/\*)\s*<!\[CDATA\[\s*(?:\*/)?)|(?:-->|(?://|/\*)\s*\]\]>(?:\s*\*/)?|;)\s*\Z"
)


class _JsonLdContext(NamedTuple):
    vocabulary: str
    terms: dict[str, str]

    def within(self, declared: object) -> _JsonLdContext:
        vocabulary, terms = self
        for part in declared if isinstance(declared, list) else [declared]:
            if isinstance(part, str):
                vocabulary = SCHEMA if "schema.org" in part else f"{part.rstrip('#')}#"
            elif isinstance(part, dict):
                given = {term: value.get("@id") if isinstance(value, dict) else value for term, value in part.items()}
                terms = terms | {term: iri for term, iri in given.items() if isinstance(iri, str)}
                vocabulary = terms.get("@vocab", vocabulary)
        return _JsonLdContext(vocabulary, terms)

    def iri(self, term: str) -> str:
        term = self.terms.get(term, term)
        return term if term.startswith("@") else expand(term, self.vocabulary, self.terms)


def read_json_ld(page: PageTree, script: Element) -> list[EmbeddedItem]:
    """The items in one script. Raises ValueError or RecursionError if it is not JSON."""
    data = json.loads(_WRAPPING.sub("", script.text or "") or "[]", strict=False, parse_float=str, parse_int=str)
    context = _JsonLdContext(SCHEMA, KNOWN_PREFIXES | {"id": "@id", "type": "@type"})
    return [item for item in _Reader(page, script).values(data, context, 0) if isinstance(item, EmbeddedItem)]


class _Reader(NamedTuple):
    page: PageTree
    script: Element

    def values(self, data: object, context: _JsonLdContext, depth: int) -> list[str | EmbeddedItem]:
        if data is None or depth > MOST_NESTING:
            return []
        if isinstance(data, list):
            return [value for member in data for value in self.values(member, context, depth + 1)]
        if not isinstance(data, dict):
            return [json.dumps(data) if isinstance(data, bool) else collapse(_well_formed(data))]
        if "@context" in data:
            context = context.within(data["@context"])
        members = {context.iri(key): value for key, value in data.items()}
        for keyword in ("@value", "@list", "@set"):
            if keyword in members:
                return self.values(members[keyword], context, depth + 1)
        types, names = (self.values(members.get(keyword), context, depth + 1) for keyword in ("@type", "@id"))
        name = next((name for name in names if isinstance(name, str)), "")
        name = name if name.startswith("_:") else absolute(self.page, self.script, name)
        item = EmbeddedItem([context.iri(kind) for kind in types if isinstance(kind, str)], name)
        for iri, member in members.items():
            for value in () if iri.startswith("@") else self.values(member, context, depth + 1):
                item.add(iri, value)
        graph = self.values(members.get("@graph"), context, depth + 1)
        return [item, *graph] if item.properties or not graph else graph


def _well_formed(text: object) -> str:
    """The text without halves of surrogate pairs, which JSON can escape."""
    return str(text).encode(errors="replace").decode()
