"""Reads the Universal Networking Language: universal words as concepts, and relations as statements."""

import re
from collections.abc import Iterator

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element
from pagetrail.records.iris import UNL
from pagetrail.records.model import RdfLiteral
from pagetrail.templates.read.elements import line_of
from pagetrail.templates.read.model import ConceptDeclaration, PatternTerm, StatementPattern, TemplateFile, Word

_MOST_NESTING = 20
_LONGEST_TERM = 1000
_WORD = re.compile(r"([^()]+?)\s*(?:\((.*)\))?")
_RELATION = re.compile(r"([a-z]{2,3})(?::\w+)?\s*(\(.*\))")
# Attributes such as `.@entry`, and node numbers such as `:01`.
_DECORATION = re.compile(r"(?:\.@[\w-]+|(?<=.):[0-9A-Z]{2})+$")
_FRAME = re.compile(r"[\[{]/?\w+[^\]}]*[\]}]|(;|#|//).*")


def read_universal_words(file: TemplateFile, section: Element) -> None:
    for line, text in _lines(section):
        try:
            _declare(file, line, text, 0)
        except PagetrailError as error:
            file.error(line, f'"{text[:60]}" is not a universal word such as artist(icl>person): {error}')


def read_relations(file: TemplateFile, element: Element) -> list[StatementPattern]:
    patterns = []
    for line, text in _lines(element):
        try:
            for written in _split(text, " ", after=")"):
                relation = _RELATION.fullmatch(written.strip(",; "))
                arguments = _split(relation[2][1:-1], ",") if relation else []
                if not relation or len(arguments) != 2:
                    raise PagetrailError("it needs a name and two arguments")
                first, second = map(_term, arguments)
                patterns.append(StatementPattern((first, UNL + relation[1], second), file.name, line))
        except PagetrailError as error:
            file.error(line, f'"{text[:60]}" is not a UNL relation such as agt(sing(icl>do), artist.name): {error}')
    return patterns


def _lines(element: Element) -> Iterator[tuple[int, str]]:
    for number, line in enumerate("".join(element.itertext()).split("\n"), line_of(element)):
        if line.strip() and not _FRAME.fullmatch(line.strip()):
            yield number, line.strip().rstrip(";")


def _declare(file: TemplateFile, line: int, text: str, depth: int) -> str:
    """Declares the word and those that its constraints name, and gives its headword."""
    word = _WORD.fullmatch(text.strip())
    if word is None or depth > _MOST_NESTING:
        raise PagetrailError("it needs a headword, and then constraints in balanced parentheses")
    # In `icl>person>thing`, each word is a kind of the next.
    headword, _, above = word[1].partition(">")
    constraints = [f"icl>{text.partition('>')[2]}"] if above else _split(word[2] or "", ",")
    concept = ConceptDeclaration(headword.strip(' "'), file.name, line)
    if not concept.name:
        raise PagetrailError("a headword is missing")
    file.concepts.append(concept)
    for constraint in constraints:
        relation, arrow, target = (part.strip() for part in constraint.partition(">"))
        if not arrow and "<" not in relation:
            raise PagetrailError(f'the constraint "{constraint}" has no ">"')
        if relation == "icl":
            concept.parents.append((_declare(file, line, target, depth + 1), line))
        elif relation in ("iof", "equ"):
            related = concept.instance_of if relation == "iof" else concept.equivalents
            related.append(_declare(file, line, target, depth + 1))
    return concept.name


def _term(text: str) -> PatternTerm:
    text = _DECORATION.sub("", text[:_LONGEST_TERM])
    return RdfLiteral(text[1:-1]) if len(text) > 1 and text[0] == text[-1] == '"' else Word(text)


def _split(text: str, separator: str, after: str = "") -> list[str]:
    """Splits outside parentheses and quotes, and only where what came before ends in `after`."""
    parts, depth, quoted, start = [], 0, False, 0
    for index, character in enumerate(text):
        if character == '"':
            quoted = not quoted
        elif character in "()" and not quoted:
            depth += 1 if character == "(" else -1
        if depth < 0:
            break
        if character == separator and not depth and not quoted and text.endswith(after, start, index):
            parts.append(text[start:index])
            start = index + 1
    if depth or quoted:
        raise PagetrailError("its parentheses or quotes do not balance")
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]
