"""Reads an ontology in RDF/XML. Only what stands in the file counts: imports are never fetched."""

import re
from collections import defaultdict
from copy import deepcopy
from urllib.parse import unquote

from lxml import etree
lazy from pyoxigraph import Literal, RdfFormat, parse

from pagetrail.page.tree import Element
from pagetrail.records.iris import OWL, RDF, RDFS, XSD, local_name, site_iri
from pagetrail.records.model import ValueType
from pagetrail.templates.read.elements import line_of
from pagetrail.templates.read.model import AttributeDeclaration, ConceptDeclaration, TemplateFile

_CLASSES = {f"{OWL}Class", f"{RDFS}Class"}
_PROPERTIES = {f"{RDF}Property", *(f"{OWL}{kind}Property" for kind in ("Datatype", "Object", "Functional"))}
_TYPES: dict[str, ValueType] = {
    **dict.fromkeys(("integer", "int", "long", "nonNegativeInteger", "positiveInteger"), "integer"),
    **dict.fromkeys(("decimal", "float", "double"), "decimal"),
    "date": "date",
    **dict.fromkeys(("dateTime", "dateTimeStamp"), "datetime"),
    "anyURI": "url",
}


class _OwlGraph:
    """The triples between an ontology's resources. Blank nodes are written `_:label`."""

    def __init__(self, xml: bytes, base: str) -> None:
        self.objects: dict[tuple[str, str], list[str]] = defaultdict(list)
        for quad in parse(xml, RdfFormat.RDF_XML, base_iri=base):
            if not isinstance(quad.object, Literal):
                subject, target = (str(term).strip("<>") for term in (quad.subject, quad.object))
                self.objects[subject, quad.predicate.value].append(target)

    def get(self, subject: str, predicate: str) -> list[str]:
        return self.objects.get((subject, predicate), [])

    def instances(self, classes: set[str]) -> list[str]:
        typed = [
            subject
            for (subject, predicate), types in self.objects.items()
            if predicate == f"{RDF}type" and classes & set(types)
        ]
        return _named(typed)

    def members(self, subject: str, predicate: str) -> list[str]:
        """The named classes that the predicate gives, directly or as a union."""
        found = list(self.get(subject, predicate))
        cells = [cell for union in found for cell in self.get(union, f"{OWL}unionOf")]
        for cell in cells:
            found += self.get(cell, f"{RDF}first")
            cells += [rest for rest in self.get(cell, f"{RDF}rest") if rest not in cells]
        return [iri for iri in _named(found) if iri != f"{OWL}Thing"]


def read_owl(file: TemplateFile, section: Element) -> None:
    try:
        graph = _OwlGraph(_rdf_xml(section), site_iri(file.host, "ontology"))
    except (SyntaxError, ValueError) as error:
        file.error(line_of(section), f"the OWL ontology is not valid RDF/XML: {error}")
        return
    concepts: dict[str, ConceptDeclaration] = {}

    def concept(iri: str) -> ConceptDeclaration:
        return concepts.setdefault(iri, ConceptDeclaration(_name(iri), file.name, line_of(section), iri))

    domains: dict[str, list[str]] = defaultdict(list)
    for iri in graph.instances(_CLASSES):
        declared = concept(iri)
        declared.parents = [(concept(up).name, declared.line) for up in graph.members(iri, f"{RDFS}subClassOf")]
        declared.equivalents = [concept(same).name for same in graph.members(iri, f"{OWL}equivalentClass")]
        for restriction in graph.get(iri, f"{RDFS}subClassOf"):
            for restricted in graph.members(restriction, f"{OWL}onProperty"):
                domains[restricted].append(iri)
    for iri in dict.fromkeys([*graph.instances(_PROPERTIES), *domains]):
        attribute = AttributeDeclaration(_name(iri), iri)
        for target in graph.members(iri, f"{RDFS}range"):
            if target.startswith(XSD):
                attribute.type = _TYPES.get(local_name(target))
            else:
                attribute.links_to = _name(target)
        for domain in [*(graph.members(iri, f"{RDFS}domain") or [""]), *domains[iri]]:
            concept(domain).attributes.append(attribute)
    for element in section.iter(f"{{{OWL}}}imports"):
        file.warn(line_of(element), "imports are never fetched; declare here what the templates use")
    file.concepts += concepts.values()


def _rdf_xml(section: Element) -> bytes:
    """The section's body as a document. It may be `<rdf:RDF>`, its children alone, or either as text."""
    if not len(section):
        text = re.sub(r"\A<\?xml[^>]*>", "", (section.text or "").strip())
        parser = etree.XMLParser(resolve_entities="internal", no_network=True)
        section = etree.Element("ontology")
        section.append(etree.fromstring(text, parser))
    root = etree.Element(f"{{{RDF}}}RDF")
    root.extend(map(deepcopy, section))
    return etree.tostring(root[0] if root[0].tag == root.tag else root, encoding="utf-8", with_tail=False)


def _named(nodes: list[str]) -> list[str]:
    return [node for node in nodes if not node.startswith("_:")]


def _name(iri: str) -> str:
    return unquote(local_name(iri))
