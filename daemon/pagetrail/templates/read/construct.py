"""Reads triples as a SPARQL CONSTRUCT template has them: Turtle with variables."""

import re
from urllib.parse import unquote

lazy from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from pagetrail.page.tree import Element
from pagetrail.records.iris import PREFIXES, XSD, segment, site_iri
from pagetrail.records.model import RdfLiteral
from pagetrail.templates.read.elements import line_of
from pagetrail.templates.read.model import Blank, PatternTerm, StatementPattern, TemplateFile, Variable

_VARIABLE = "urn:pagetrail:variable:"
_TOKEN = re.compile(
    r'''(?P<kept>"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|<[^<>\s]*>|\\.)'''
    r"|[?$](?P<variable>[^\s.,;()\[\]{}<>\"'#?$]+)|#.*|(?i:\bCONSTRUCT\s*(?=\{))|[{}]"
)


def read_triples(file: TemplateFile, element: Element) -> list[StatementPattern]:
    line = line_of(element)
    if len(element):
        file.error(line, "<statements> holds text; put it in <![CDATA[ ... ]]> so that <IRIs> are not read as tags")
        return []
    blanks: dict[object, Blank] = {}

    def term(node: object) -> PatternTerm:
        if isinstance(node, Literal):
            plain = node.language or node.datatype.value == f"{XSD}string"
            return RdfLiteral(node.value, "" if plain else node.datatype.value, node.language or "")
        if isinstance(node, BlankNode):
            return blanks.setdefault(node, Blank(str(len(blanks))))
        if not isinstance(node, NamedNode):
            raise SyntaxError("a triple cannot hold a triple")
        return Variable(unquote(node.value[len(_VARIABLE) :])) if node.value.startswith(_VARIABLE) else node.value

    prefixes = PREFIXES | {prefix: iri for prefix, iri in element.nsmap.items() if prefix}
    prefixes[""] = site_iri(file.host, "ontology", "")
    # The declarations share the first line, so that the parser's line numbers are the file's.
    declarations = "".join(f"PREFIX {prefix}: <{iri}> " for prefix, iri in prefixes.items())
    body = _TOKEN.sub(_as_turtle, element.text or "").rstrip()
    last_stop = " ." if body and not body.endswith(".") else ""
    try:
        quads = parse(declarations + body + last_stop, RdfFormat.TURTLE, base_iri=prefixes[""])
        triples = [(term(quad.subject), term(quad.predicate), term(quad.object)) for quad in quads]
    except SyntaxError as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg).replace(_VARIABLE, "?")
        file.error(line + (error.lineno or 1) - 1, f"the statements are not valid triples: {cause}")
        return []
    return [StatementPattern(triple, file.name, _line_of_triple(triple, line, body)) for triple in triples]


def _as_turtle(token: re.Match[str]) -> str:
    """Turns a variable into an IRI, and drops comments and `CONSTRUCT { }`."""
    return f"<{_VARIABLE}{segment(token['variable'])}>" if token["variable"] else token["kept"] or ""


def _line_of_triple(triple: tuple[PatternTerm, ...], first_line: int, body: str) -> int:
    """Where its last variable first appears, which is where a message about that variable should point."""
    names = [term.name for term in triple if isinstance(term, Variable)]
    return first_line + (body.count("\n", 0, body.find(f"{_VARIABLE}{segment(names[-1])}>")) if names else 0)
