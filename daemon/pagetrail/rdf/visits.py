"""A visit as a named graph: who did what, and how long each record was in view."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from urllib.parse import quote

from rdflib import RDF, RDFS, Literal, URIRef

from pagetrail.activity.attention import Attention
from pagetrail.activity.entry import Entry
from pagetrail.rdf.formats import Graph
from pagetrail.rdf.pages import block_iri, page_iri, time_literal
from pagetrail.rdf.vocabulary import OA, PROV, PT, SCHEMA, Triple, web_iri

VISITORS_GRAPH = URIRef("urn:pagetrail:visitors")
_ACTION_CLASSES = {
    "arrive": SCHEMA.ArriveAction,
    "navigate": SCHEMA.ViewAction,
    "select": SCHEMA.ChooseAction,
    "copy": SCHEMA.TakeAction,
    "click": SCHEMA.InteractAction,
    "fill": SCHEMA.WriteAction,
    "submit": SCHEMA.SendAction,
    "interest": SCHEMA.ReadAction,
    "leave": SCHEMA.LeaveAction,
}


class VisitGraph:
    """Makes one visit's graph. `digests` has the digest of each of its page versions, by number."""

    def __init__(self, visit_id: str, visitor_id: str, digests: Mapping[int, str]) -> None:
        self._visit = URIRef(f"urn:pagetrail:visit:{visit_id}")
        self._visitor = _visitor_iri(visitor_id)
        self._pages = {number: page_iri(digest) for number, digest in digests.items()}

    def graph(self, url: str, time: int, entries: Iterable[Entry], records: Mapping[str, Attention]) -> Graph:
        triples = list(self._visit_triples(url, time))
        for entry in entries:
            triples += self._entry_triples(entry)
        for record, attention in records.items():
            triples += self._viewing_triples(record, attention)
        return Graph(self._visit, triples)

    def _visit_triples(self, url: str, time: int) -> Iterator[Triple]:
        yield self._visit, RDF.type, PT.Visit
        yield self._visit, RDF.type, PROV.Activity
        yield self._visit, PT.address, web_iri(url)
        yield self._visit, PROV.wasAssociatedWith, self._visitor
        yield self._visit, PROV.startedAtTime, time_literal(time)
        for page in self._pages.values():
            yield self._visit, PROV.used, page

    def _entry_triples(self, entry: Entry) -> Iterator[Triple]:
        action = self._part("action", entry.id)
        page = None if entry.page is None else self._pages[entry.page]
        yield action, RDF.type, PT.Action
        yield action, RDF.type, _ACTION_CLASSES[entry.action]
        yield action, PT.action, Literal(entry.action)
        yield action, PT.visit, self._visit
        yield action, SCHEMA.agent, self._visitor
        yield action, SCHEMA.startTime, time_literal(entry.time, entry.offset)
        yield action, SCHEMA.description, Literal(entry.text)
        if page and entry.block_id:
            yield action, SCHEMA.object, URIRef(block_iri(page, entry.block_id))
        else:
            yield action, SCHEMA.object, web_iri(entry.url)
        if entry.record:
            yield action, PT.record, URIRef(entry.record)
        if entry.action == "interest":
            yield action, PT.interest, Literal(entry.label)
        if entry.quote:
            passage, selector = self._part("passage", entry.id), self._part("quote", entry.id)
            yield action, SCHEMA.result, passage
            yield passage, RDF.type, OA.SpecificResource
            yield passage, OA.hasSource, page or web_iri(entry.url)
            yield passage, OA.hasSelector, selector
            yield selector, RDF.type, OA.TextQuoteSelector
            yield selector, OA.exact, Literal(entry.quote)
            yield selector, OA.prefix, Literal(entry.prefix)
            yield selector, OA.suffix, Literal(entry.suffix)

    def _viewing_triples(self, record: str, attention: Attention) -> Iterator[Triple]:
        viewing = self._part("viewing", record.removeprefix("urn:pagetrail:record:"))
        yield viewing, RDF.type, PT.Viewing
        yield viewing, PT.visit, self._visit
        yield viewing, PT.record, URIRef(record)
        yield viewing, PT.secondsInView, Literal(Decimal(attention.in_view) / 1000)

    def _part(self, kind: str, name: str) -> URIRef:
        return URIRef(f"{self._visit}#{kind}-{quote(name, safe=':')}")


def visitors_graph(names: Mapping[str, str]) -> Graph:
    """The visitors' names, by id. They stand apart from visits, so that renaming a visitor changes one graph."""
    triples: list[Triple] = []
    for visitor, name in names.items():
        triples += [(_visitor_iri(visitor), RDF.type, PROV.Agent), (_visitor_iri(visitor), RDFS.label, Literal(name))]
    return Graph(VISITORS_GRAPH, triples)


def _visitor_iri(visitor_id: str) -> URIRef:
    return URIRef(f"urn:pagetrail:visitor:{visitor_id}")
