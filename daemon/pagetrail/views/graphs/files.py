"""Writes a graph's file. It is apart from writer.py so that a reader can mend a file without loading rdflib."""

from pagetrail.home import Home
from pagetrail.storage.files import content_of, replacing
from pagetrail.storage.sqlite import Database
from pagetrail.views.unwritten import noting_failure


def write_graph_file(views: Database, home: Home, kind: str, owner: int | str, path: str, content: bytes) -> None:
    target = home.rdf / path
    with noting_failure(views, home, kind, owner, target, content):
        if content_of(target) != content:
            with replacing(home, target) as file:
                file.write(content)
