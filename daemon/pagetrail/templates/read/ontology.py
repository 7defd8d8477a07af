"""Reads `<ontology>`."""

from typing import cast, get_args

from pagetrail.page.tree import Element
from pagetrail.records.iris import PREFIXES, valid_iri
from pagetrail.records.model import ValueType
from pagetrail.templates.read.elements import attributes, children, choice, line_of
from pagetrail.templates.read.model import AttributeDeclaration, ConceptDeclaration, TemplateFile
from pagetrail.templates.read.owl import read_owl
from pagetrail.templates.read.unl import read_universal_words


def read_ontology(file: TemplateFile, section: Element) -> None:
    readers = {"icdl:ontology": _read_concepts, "owl": read_owl, "unl:uws": read_universal_words}
    written = attributes(file, section).get("language", "icdl:ontology")
    if language := choice(file, section, "ontology language", written, tuple(readers)):
        readers[language](file, section)


def _read_concepts(file: TemplateFile, section: Element) -> None:
    for _, element in children(file, section):
        values = attributes(file, element, "name")
        concept = ConceptDeclaration(values.get("name", ""), file.name, line_of(element), _iri(file, element, values))
        for tag, child in children(file, element):
            if tag == "has":
                concept.attributes += _attribute(file, child)
            elif parent := attributes(file, child, "concept").get("concept"):
                concept.parents.append((parent, line_of(child)))
        if concept.name:
            file.concepts.append(concept)


def _attribute(file: TemplateFile, element: Element) -> list[AttributeDeclaration]:
    values = attributes(file, element, "object")
    kind = choice(file, element, "type", values.get("type", "text"), (*get_args(ValueType), "text"))
    value_type = None if kind in ("", "text") else cast(ValueType, kind)
    iri = _iri(file, element, values)
    return [AttributeDeclaration(values["object"], iri, value_type)] if "object" in values else []


def _iri(file: TemplateFile, element: Element, values: dict[str, str]) -> str:
    if "iri" not in values:
        return ""
    prefix, colon, name = values["iri"].partition(":")
    namespace = colon and (element.nsmap.get(prefix) or PREFIXES.get(prefix))
    iri = valid_iri(namespace + name if namespace else values["iri"])
    if iri is None:
        file.error(
            line_of(element), f'iri="{values["iri"]}" is not absolute; write one such as https://schema.org/name'
        )
    return iri or ""
