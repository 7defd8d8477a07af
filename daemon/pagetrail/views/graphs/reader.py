"""The bytes of the rdf folder's files. A file counts only if it has the digest that the views hold for it."""

import hashlib
from typing import NamedTuple

from pagetrail.home import Home
from pagetrail.storage.files import content_of, replacing
from pagetrail.storage.sqlite import Database
from pagetrail.views.unwritten import noting_failure


class GraphFile(NamedTuple):
    """A row of `graphs`, with its content if that is waiting to be written."""

    change: int
    kind: str
    owner: int | str
    iri: str
    path: str
    size: int
    digest: str
    unwritten: bytes | None

    def read(self, home: Home) -> bytes | None:
        """None if the file is missing or damaged, or has been written again since."""
        content = self.unwritten or content_of(home.rdf / self.path)
        return content if graph_digest(content) == self.digest else None


_SELECT = "SELECT graphs.*, content FROM graphs LEFT JOIN unwritten USING (kind, owner)"


def select_graphs(views: Database, clauses: str = "", *values: object) -> list[GraphFile]:
    return list(map(GraphFile._make, views.execute(f"{_SELECT} {clauses}", values)))


def find_graph(views: Database, kind: str, owner: int | str) -> GraphFile | None:
    return next(iter(select_graphs(views, "WHERE kind = ? AND owner = ?", kind, owner)), None)


def write_graph_file(views: Database, home: Home, kind: str, owner: int | str, path: str, content: bytes) -> None:
    target = home.rdf / path
    with noting_failure(views, home, kind, owner, target, content):
        if content_of(target) != content:
            with replacing(home, target) as file:
                file.write(content)


def graph_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
