"""A site's concepts and attributes, joined from all its files."""

from dataclasses import dataclass, field
from functools import cached_property

from pagetrail.records.iris import site_iri
from pagetrail.records.model import Problem
from pagetrail.records.names import name_key, suggestion
from pagetrail.templates.read.model import AttributeDeclaration, ConceptDeclaration

Attribute = AttributeDeclaration
PREDEFINED = ("Menu", "Logo", "Content", "Advertisement", "External Link")
ID = Attribute("id")
_MOST_SUGGESTIONS = 200


@dataclass(eq=False)
class Concept:
    """A kind of object, such as a book. `attributes` are by `name_key`."""

    name: str
    iri: str
    declared: bool = True
    parents: list[Concept] = field(default_factory=list)
    attributes: dict[str, Attribute] = field(default_factory=dict)
    instance_of: list[Concept] = field(default_factory=list)
    equivalents: list[Concept] = field(default_factory=list)

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @cached_property
    def lineage(self) -> list[Concept]:
        """Itself, and then all that it inherits from, nearest first."""
        lineage, seen = [self], {self}
        for concept in lineage:
            fresh = [parent for parent in dict.fromkeys(concept.parents) if parent not in seen]
            lineage += fresh
            seen.update(fresh)
        return lineage

    def find(self, key: str) -> Attribute | None:
        """The attribute with this key, its own or inherited."""
        return next((concept.attributes[key] for concept in self.lineage if key in concept.attributes), None)

    def attribute_for(self, other: Concept) -> Attribute | None:
        """The attribute whose values are records of the other concept."""
        kinds = {concept.key for concept in other.lineage}
        attributes = (attribute for concept in self.lineage for attribute in concept.attributes.values())
        return next((each for each in attributes if name_key(each.links_to or each.name) in kinds), None)


class Ontology:
    """A site's concepts by `name_key`. Using what is not declared declares it, with a warning in `problems`."""

    def __init__(self, site: str, declarations: list[ConceptDeclaration], problems: list[Problem]) -> None:
        self.site = site
        self.concepts: dict[str, Concept] = {}
        self._problems = problems
        # Holds the attributes that every concept has.
        self._everyones = Concept("", "")
        self._spellings: dict[str, str] = {}
        for declaration in declarations:
            self._declare(declaration)
        for declaration in filter(lambda declaration: declaration.name, declarations):
            concept, file, line = self.concepts[name_key(declaration.name)], declaration.file, declaration.line
            concept.parents += [self.concept(name, file, at) for name, at in declaration.parents]
            concept.instance_of += [self.concept(name, file, line) for name in declaration.instance_of]
            concept.equivalents += [self.concept(name, file, line) for name in declaration.equivalents]
        for declaration in filter(lambda declaration: declaration.parents, declarations):
            concept = self.concepts[name_key(declaration.name)]
            if any(concept in ancestor.parents for ancestor in concept.lineage):
                problems.append(Problem(declaration.file, declaration.line, f'"{concept.name}" inherits from itself'))

    def concept(self, name: str, file: str, line: int) -> Concept:
        key = name_key(name)
        if key not in self.concepts:
            predefined = next((known for known in PREDEFINED if name_key(known) == key), None)
            if not predefined:
                known = [*PREDEFINED, *(concept.name for concept in self.concepts.values() if concept.declared)]
                self._warn(file, line, f'the concept "{name}" is not declared', name, known)
            self.concepts[key] = Concept(predefined or name, self._iri(predefined or name), declared=False)
        return self.concepts[key]

    def attribute(self, concept: Concept, name: str, file: str, line: int) -> Attribute:
        key = name_key(name)
        if key == "id":
            return ID
        if attribute := concept.find(key) or self._everyones.attributes.get(key):
            return attribute
        if concept.declared:
            known = [attribute.name for each in concept.lineage for attribute in each.attributes.values()]
            self._warn(file, line, f'"{concept.name}" has no attribute "{name}" declared', name, known)
        spelling = self._spellings.get(key, name)
        return concept.attributes.setdefault(key, Attribute(spelling, self._iri(spelling)))

    def _declare(self, declaration: ConceptDeclaration) -> None:
        concept = self._everyones
        if name := declaration.name:
            concept = self.concepts.setdefault(name_key(name), Concept(name, self._iri(name)))
            concept.iri = declaration.iri or concept.iri
        for declared in declaration.attributes:
            if (key := name_key(declared.name)) != "id":
                spelling = self._spellings.setdefault(key, declared.name)
                attribute = concept.attributes.setdefault(key, Attribute(declared.name, self._iri(spelling)))
                attribute.iri = declared.iri or attribute.iri
                attribute.type = declared.type or attribute.type
                attribute.links_to = declared.links_to or attribute.links_to

    def _iri(self, name: str) -> str:
        return site_iri(self.site, "ontology", name)

    def _warn(self, file: str, line: int, message: str, name: str, known: list[str]) -> None:
        near = suggestion(name, known) if len(self._problems) < _MOST_SUGGESTIONS else ""
        self._problems.append(Problem(file, line, f"{message}, so this use declares it{near}"))
