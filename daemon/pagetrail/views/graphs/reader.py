"""Lists and reads the rdf folder's files. A file counts only if it has the digest that the views hold for it."""

import hashlib
import math
from typing import NamedTuple

from pagetrail.home import Home
from pagetrail.storage.files import content_of
from pagetrail.storage.sqlite import Database

_DIGEST_CHARACTERS = 32


class GraphFile(NamedTuple):
    """A named graph's file.

    `owner` is the page version, visit or host that it is of, and `change` rises with each graph that is written.
    `unwritten` is its content, while that waits to be written.
    """

    change: int
    kind: str
    owner: int | str
    iri: str
    path: str
    size: int
    digest: str
    unwritten: bytes | None

    def read(self, home: Home) -> bytes | None:
        """Its TriG, or None if the file is missing or damaged, or has been written again since."""
        content = self.unwritten or content_of(home.rdf / self.path)
        return content if graph_digest(content) == self.digest else None


def all_graphs(views: Database) -> list[GraphFile]:
    return _select(views, "ORDER BY graphs.path")


def graphs_changed_after(views: Database, change: int) -> list[GraphFile]:
    """In the order in which they were written."""
    return _select(views, "WHERE change > ? ORDER BY change", change)


def newest_graphs(views: Database, limit: int, before_change: float = math.inf) -> list[GraphFile]:
    return _select(views, "WHERE change < ? ORDER BY change DESC LIMIT ?", before_change, limit)


def find_graph(views: Database, kind: str, owner: int | str) -> GraphFile | None:
    return next(iter(_select(views, "WHERE kind = ? AND owner = ?", kind, owner)), None)


def graph_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_CHARACTERS]


def _select(views: Database, clauses: str, *values: object) -> list[GraphFile]:
    query = f"""
        SELECT change, kind, owner, iri, graphs.path, size, digest, content
        FROM graphs LEFT JOIN unwritten USING (kind, owner) {clauses}"""
    return list(map(GraphFile._make, views.execute(query, values)))
