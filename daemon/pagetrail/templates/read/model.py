"""What a file says, as it says it. Names are resolved later, with the host's other files."""

from dataclasses import dataclass, field
from typing import Literal

from pagetrail.records.model import Problem, RdfLiteral, ValueType
from pagetrail.selectors.paths.query import Selector
from pagetrail.selectors.urls.pattern import UrlPattern

# The host of a template that was learned from pages with no address.
UNKNOWN_HOST = "example.invalid"


@dataclass(eq=False, slots=True)
class AttributeDeclaration:
    """An attribute of a concept. `links_to` names the concept of its values, if its own name does not."""

    name: str
    iri: str = ""
    type: ValueType | None = None
    links_to: str = ""


@dataclass(eq=False, slots=True)
class ConceptDeclaration:
    """A concept as one file declares it. One without a name holds the attributes that every concept has."""

    name: str
    file: str
    line: int
    iri: str = ""
    parents: list[tuple[str, int]] = field(default_factory=list)
    attributes: list[AttributeDeclaration] = field(default_factory=list)
    instance_of: list[str] = field(default_factory=list)
    equivalents: list[str] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Rule:
    """An `<html_tag>`, `<container>` or `<repeatable_block>`. `evidence` is for repair alone."""

    kind: Literal["tag", "container", "block"]
    file: str
    line: int
    selector: Selector
    concept: str = ""
    attribute: str = ""
    regex: str = ""
    every: bool = False
    reference: str = ""
    label: str = ""
    evidence: dict[str, str] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)

    @property
    def repeats(self) -> bool:
        """Whether it is a `<repeatable_block>`, each match of which is a row."""
        return self.kind == "block"


@dataclass(frozen=True, slots=True)
class Variable:
    """`artist_name`, in either language's statements."""

    name: str


@dataclass(frozen=True, slots=True)
class Word:
    """A universal word, or the name of a concept or of `concept.attribute`."""

    text: str


@dataclass(frozen=True, slots=True)
class Blank:
    """A blank node in a statement."""

    label: str


PatternTerm = str | RdfLiteral | Variable | Word | Blank


@dataclass(eq=False, slots=True)
class StatementPattern:
    """A subject, predicate and object, to be filled with what a template finds."""

    terms: tuple[PatternTerm, PatternTerm, PatternTerm]
    file: str
    line: int


@dataclass(eq=False, slots=True)
class Template:
    name: str
    file: str
    line: int
    rules: list[Rule]
    statements: list[StatementPattern]


@dataclass(eq=False, slots=True)
class UrlRule:
    """A `<url>` or an `<except>`, with the name of the template that its section gives."""

    template: str
    pattern: UrlPattern
    file: str
    line: int
    section_line: int


@dataclass(eq=False, slots=True)
class TemplateFile:
    """All that one .icdl file says. `host` is a site, and is empty if it could not be read."""

    name: str
    host: str = ""
    problems: list[Problem] = field(default_factory=list)
    concepts: list[ConceptDeclaration] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    urls: list[UrlRule] = field(default_factory=list)
    exceptions: list[UrlRule] = field(default_factory=list)

    @property
    def usable(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    def error(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.name, line, message, "error"))

    def warn(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.name, line, message))
