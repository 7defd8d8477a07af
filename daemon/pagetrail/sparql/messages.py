"""What passes between the engine and its worker: a Question a line, and frames in answer."""

import struct
from enum import IntEnum

from msgspec import Struct

MAX_QUERY_LENGTH = 1_000_000
QUERY_SECONDS = 30
LONGEST_QUERY_SECONDS = 86_400
MEDIA_TYPES = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "turtle": "text/turtle",
    "ntriples": "application/n-triples",
    "jsonld": "application/ld+json",
    "rdfxml": "application/rdf+xml",
}
# A frame's kind and length.
HEAD = struct.Struct("!BI")


class AnswerPart(IntEnum):
    LOADING = 0
    STARTED = 1
    MEDIA_TYPE = 2
    DATA = 3
    DONE = 4
    FAILED = 5


class Question(Struct):
    """`accept` lists media types, the preferred first. A `spreadsheet` gets CSV in which no text is a formula."""

    query: str
    accept: list[str]
    default_graphs: list[str] = []
    named_graphs: list[str] = []
    spreadsheet: bool = False
