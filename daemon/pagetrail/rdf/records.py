"""Records and ontologies as triples."""

from collections.abc import Iterator
from functools import lru_cache

from rdflib import OWL, RDF, RDFS, Literal, URIRef

from pagetrail.rdf.vocabulary import PT, SCHEMA, Term, Triple
from pagetrail.records.iris import valid_iri
from pagetrail.records.model import Extraction, Field, RdfLiteral
from pagetrail.records.typed import typed_term
from pagetrail.templates.resolve.concepts import Concept
from pagetrail.templates.resolve.library import Library

_TYPE, _RECORD, _CONCEPT, _SOURCE, _ID = RDF.type, PT.Record, PT.concept, PT.source, PT.id
_ORIGINS = {"kept": PT.kept, "repaired": PT.repaired}
_term = lru_cache(maxsize=4096)(URIRef)
_word = lru_cache(maxsize=1024)(Literal)


def record_triples(extraction: Extraction) -> Iterator[Triple]:
    """A page's records, and what its templates' `<statements>` say."""
    for record in extraction.records:
        subject = URIRef(record.iri)
        yield subject, _TYPE, _RECORD
        for kind in record.classes:
            yield subject, _TYPE, _term(kind)
        yield subject, _CONCEPT, _word(record.concept)
        yield subject, _SOURCE, _word(record.source)
        if record.id is not None:
            yield subject, _ID, Literal(record.id)
        for field in record.fields.values():
            if field.iri:
                yield from _field_triples(subject, field)
        for link in record.links:
            yield subject, _term(link.iri), URIRef(link.record)
    for statement in extraction.statements:
        if (start := valid_iri(statement.subject)) and (predicate := valid_iri(statement.predicate)):
            yield URIRef(start), _term(predicate), _value(statement.object)


def _field_triples(subject: URIRef, field: Field) -> Iterator[Triple]:
    predicate = _term(field.iri)
    for text, typed in zip(field.values, field.typed or [None] * len(field.values), strict=True):
        yield subject, predicate, _value(typed_term(text, typed)) if typed else Literal(text)
    for currency in dict.fromkeys(typed.currency for typed in field.typed if typed and typed.currency):
        yield subject, SCHEMA.priceCurrency, _word(currency)
    if field.origin in _ORIGINS:
        yield subject, _ORIGINS[field.origin], predicate


def _value(value: str | RdfLiteral) -> Term:
    if isinstance(value, str):
        return URIRef(iri) if (iri := valid_iri(value)) else Literal(value)
    return Literal(value.value, value.language or None, value.datatype or None, normalize=False)


def ontology_triples(library: Library) -> Iterator[Triple]:
    """The templates' concepts as classes, and their attributes as properties."""
    for site in library.sites.values():
        for concept in site.ontology.concepts.values():
            yield from _concept_triples(concept)


def _concept_triples(concept: Concept) -> Iterator[Triple]:
    subject = URIRef(concept.iri)
    if not concept.instance_of:
        yield subject, _TYPE, RDFS.Class
    yield subject, RDFS.label, Literal(concept.name)
    relations = {RDFS.subClassOf: concept.parents, _TYPE: concept.instance_of, OWL.equivalentClass: concept.equivalents}
    for relation, others in relations.items():
        yield from ((subject, relation, URIRef(other.iri)) for other in dict.fromkeys(others))
    for attribute in concept.attributes.values():
        yield URIRef(attribute.iri), _TYPE, RDF.Property
        yield URIRef(attribute.iri), RDFS.label, Literal(attribute.name)
        # Not `rdfs:domain`, which would make all that has the attribute one of these.
        yield URIRef(attribute.iri), SCHEMA.domainIncludes, subject
