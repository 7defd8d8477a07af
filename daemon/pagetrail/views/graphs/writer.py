"""The rdf folder: a TriG file for each named graph, in a folder for each site."""

import hashlib
import re
from contextlib import suppress
from urllib.parse import urlsplit

from pagetrail.home import Home
from pagetrail.rdf.formats import Graph, trig
from pagetrail.storage.files import site_folder
from pagetrail.storage.sqlite import Database
from pagetrail.views.graphs.reader import find_graph, graph_digest, write_graph_file
from pagetrail.views.unwritten import clear_failure

_BLOCKS = b"\n# Blocks\n"


def graph_path(site: str, kind: str, url: str, unique: str) -> str:
    """Made of plain characters alone, whatever the address holds."""
    words = "-".join(re.findall("[a-z0-9]+", urlsplit(url).path.lower()))[:50] or "home"
    return f"{site_folder(site)}/{kind}s/{words}-{hashlib.sha256(unique.encode()).hexdigest()[:16]}.trig"


def write_graph(
    views: Database, home: Home, kind: str, owner: int | str, path: str, graph: Graph, blocks: bytes = b""
) -> None:
    content = trig(graph) + (blocks and _BLOCKS + blocks)
    digest, known = graph_digest(content), find_graph(views, kind, owner)
    if known and known.path != path:
        remove_graph(views, home, kind, owner)
    write_graph_file(views, home, kind, owner, path, content)
    if known and (known.path, known.digest) == (path, digest):
        return
    row = [kind, owner, str(graph.iri), path, len(content), digest]
    # A replacing insert would not run the trigger that keeps the sizes.
    views.execute("DELETE FROM graphs WHERE kind = ? AND owner = ?", [kind, owner])
    views.execute("INSERT INTO graphs VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def written_blocks(views: Database, home: Home, page: int) -> bytes:
    """The part of a page's file that no template changes, and that takes longest to make. Empty if it is not intact."""
    known = find_graph(views, "page", page)
    content = known.read(home) if known else None
    return content.partition(_BLOCKS)[2] if content else b""


def remove_graph(views: Database, home: Home, kind: str, owner: int | str) -> None:
    query = "DELETE FROM graphs WHERE kind = ? AND owner = ? RETURNING path, iri"
    for path, iri in views.execute(query, [kind, owner]).fetchall():
        views.execute("INSERT INTO graph_removals VALUES (NULL, ?)", [iri])
        clear_failure(views, kind, owner)
        # The folders go too once they are empty. Erasing ends with a sweep, which reports what could not be deleted.
        with suppress(OSError):
            (home.rdf / path).unlink(missing_ok=True)
            for folder in (home.rdf / path).parents[: path.count("/")]:
                folder.rmdir()
