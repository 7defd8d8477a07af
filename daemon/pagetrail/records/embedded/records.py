"""Turns a page's own claims into records. Their IRIs are always minted under the page's site."""

import re
from collections import Counter
from urllib.parse import unquote

from pagetrail.addresses import NO_ADDRESS, normal_address, split_address
from pagetrail.page.tree import PageTree
from pagetrail.records.embedded.items import MOST_NESTING, EmbeddedItem
from pagetrail.records.embedded.markup import read_microdata, read_open_graph, read_rdfa
from pagetrail.records.iris import OWL, RDF, SCHEMA, digest, local_name, record_prefix, segment, valid_iri
from pagetrail.records.model import Extraction, Field, Link, Problem, Record, Source
lazy from pagetrail.records.embedded.json_ld import read_json_ld

MOST_ITEMS = 10_000
_LONGEST_IRI = 500
_LONGEST_NAME = 100
# With these a page could speak as Pagetrail, or declare its object to be another.
_RESERVED = ("urn:pagetrail:", "http://www.w3.org/ns/prov#", "http://www.w3.org/ns/oa#", OWL, f"{RDF}type")
_RDFA_PROPERTY = re.compile(r""" property=['"](?!og:|fb:|twitter:|article:)""")
_IDENTIFIERS = [SCHEMA + name for name in ("url", "sku", "productID", "gtin13", "isbn")]


def embedded_records(page: PageTree) -> Extraction:
    """The records of all that the page embeds, and a problem for each script that cannot be read."""
    found: dict[Source, list[EmbeddedItem]] = {"json-ld": [], "microdata": [], "rdfa": [], "opengraph": []}
    extraction = Extraction()
    sources = [page.xml, *(tree.xml for tree in page.inner)]
    kinds = ["page", *(tree.kind for tree in page.inner)]
    for root, xml, kind in zip([page.root, *page.inner_roots], sources, kinds, strict=True):
        # A frame's claims are its own site's. Most pages have few of the syntaxes, which the text tells soonest.
        if kind == "frame":
            continue
        for script in root.iter("script"):
            if "ld+json" in script.get("type", "").lower():
                try:
                    found["json-ld"] += read_json_ld(page, script)
                except (ValueError, RecursionError) as error:
                    extraction.problems.append(Problem("JSON-LD", getattr(error, "lineno", 1), f"skipped: {error}"))
        if " itemscope=" in xml:
            found["microdata"] += read_microdata(page, root)
        if " typeof=" in xml or _RDFA_PROPERTY.search(xml):
            found["rdfa"] += read_rdfa(page, root)
    found["opengraph"] = read_open_graph(page, page.root)
    for source, items in found.items():
        if items:
            extraction.records += _Converter(page, source, items).records.values()
    return extraction


class _Converter:
    """Makes `records` of one syntax's items, and of the items within them."""

    def __init__(self, page: PageTree, source: Source, items: list[EmbeddedItem]) -> None:
        self.records: dict[str, Record] = {}
        self._page = page
        self._source: Source = source
        self._site = split_address(page.url)[0] or "file"
        self._named = {item.name: item for item in reversed(items) if item.name and item.properties}
        self._iris: dict[EmbeddedItem, str] = {}
        kinds = Counter(map(_concept, items))
        address = "" if page.url == NO_ADDRESS else normal_address(page.url)
        for item in items:
            if item.properties:
                self._add(item, address if kinds[_concept(item)] == 1 else "", 0)

    def _add(self, item: EmbeddedItem, place: str, depth: int) -> str:
        """Makes the item's record, and gives its IRI. A nameless item is known by `place`, or else by its values."""
        if item in self._iris:
            return self._iris[item]
        given = (value for iri in _IDENTIFIERS for value in item.properties.get(iri, ()) if isinstance(value, str))
        name = next(given, "") if item.name.startswith("_:") else item.name or next(given, "")
        fragment = name.partition("#")[2]
        key = f"{normal_address(name)}#{fragment}".rstrip("#") if name else place or _digest_of(item)
        iri = self._iris[item] = f"{record_prefix(self._site, _concept(item))}{self._source}:{segment(key)}"
        classes = [usable for kind in item.types if (usable := _usable(kind))]
        record = self.records.setdefault(iri, Record(iri, _concept(item), name or None, {}, [], self._source, classes))
        if item.element is not None and item.element.tag not in ("html", "body") and item.element in self._page.numbers:
            record.elements.append(self._page.numbers[item.element])
        for term, values in item.properties.items():
            if predicate := _usable(term):
                self._add_property(record, key, predicate, values, depth)
        return iri

    def _add_property(
        self, record: Record, key: str, predicate: str, values: list[str | EmbeddedItem], depth: int
    ) -> None:
        name, texts = _name(predicate), []
        for position, value in enumerate(values):
            inner = self._described(value)
            if inner is None:
                texts.append(value if isinstance(value, str) else value.name)
            elif depth < MOST_NESTING and len(self._iris) < MOST_ITEMS:
                iri = self._add(inner, digest(key, name, position), depth + 1)
                record.links.append(Link(name, predicate, iri))
                if len(values) == 1 and iri != record.iri:
                    # So that a product's table has its offer's price. These have no IRI, so RDF says it once.
                    own = {part: field for part, field in self.records[iri].fields.items() if field.iri}
                    record.fields |= {f"{name}.{part}": Field(list(field.values)) for part, field in own.items()}
        if texts := [text for text in texts if text]:
            field = record.fields.setdefault(name, Field([], iri=predicate))
            field.values = list(dict.fromkeys(field.values + texts))

    def _described(self, value: str | EmbeddedItem) -> EmbeddedItem | None:
        """The item that the value is or refers to, if the page says anything of it."""
        if isinstance(value, str):
            return None
        return value if value.properties else self._named.get(value.name)


def _usable(iri: str) -> str | None:
    return None if iri.lower().startswith(_RESERVED) or len(iri) > _LONGEST_IRI else valid_iri(iri)


def _name(iri: str) -> str:
    return unquote(iri.rpartition("#")[2] if "ogp.me" in iri else local_name(iri))[:_LONGEST_NAME]


def _concept(item: EmbeddedItem) -> str:
    return (_name(item.types[0]) if item.types else "") or "Thing"


def _digest_of(item: EmbeddedItem) -> str:
    texts = {iri: [value for value in values if isinstance(value, str)] for iri, values in item.properties.items()}
    return digest(texts.get(f"{SCHEMA}name") or sorted(texts.items()))
