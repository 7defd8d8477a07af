"""A query's result as Python values."""

from collections.abc import Callable
from datetime import datetime

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, QueryBoolean, QueryResultsFormat, RdfFormat, Triple

from pagetrail.records.iris import XSD

type QueryValue = str | bool | int | float | datetime | None
type QueryRow = dict[str, QueryValue]

ROW_FORMATS = [QueryResultsFormat.JSON.media_type, RdfFormat.N_TRIPLES.media_type]
_READERS: dict[str, Callable[[str], QueryValue]] = {
    "boolean": lambda text: text == "true",
    "integer": int,
    "decimal": float,
    "double": float,
    "float": float,
    "date": lambda text: datetime.fromisoformat(text[: len("2027-01-02")]),
    "dateTime": datetime.fromisoformat,
}


def read_result(content: bytes, media_type: str) -> list[QueryRow] | bool:
    """A row a solution, a row a triple, or the answer to an ASK."""
    if media_type == RdfFormat.N_TRIPLES.media_type:
        triples = (quad.triple for quad in pyoxigraph.parse(content, RdfFormat.N_TRIPLES))
        return [dict(zip(("subject", "predicate", "object"), map(_value, triple), strict=True)) for triple in triples]
    result = pyoxigraph.parse_query_results(content, QueryResultsFormat.JSON)
    if isinstance(result, QueryBoolean):
        return bool(result)
    names = [variable.value for variable in result.variables]
    return [{name: _value(solution[name]) for name in names} for solution in result]


def _value(term: NamedNode | BlankNode | Literal | Triple | None) -> QueryValue:
    """Numbers and dates get the types that they have in a table of records, and all else is text."""
    if isinstance(term, NamedNode):
        return term.value
    if not isinstance(term, Literal):
        return None if term is None else str(term)
    read = _READERS.get(term.datatype.value.removeprefix(XSD), str)
    try:
        return read(term.value)
    except ValueError:
        return term.value
