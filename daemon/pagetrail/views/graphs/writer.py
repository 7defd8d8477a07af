"""The rdf folder: a TriG file for each named graph, in a folder for each site."""

import hashlib
import re
from contextlib import suppress
from urllib.parse import urlsplit

from pagetrail.home import Home
from pagetrail.rdf.formats import Graph, trig
from pagetrail.storage.files import site_folder
from pagetrail.storage.sqlite import Database
from pagetrail.views.graphs.files import write_graph_file
from pagetrail.views.graphs.reader import find_graph, graph_digest
from pagetrail.views.unwritten import clear_failure

# In a page version's file, this comes before the triples of its blocks.
_BLOCKS = b"\n# Blocks\n"
_NAME_CHARACTERS = 50
_HASH_CHARACTERS = 16


def graph_path(site: str, kind: str, url: str, unique: str) -> str:
    """Where in the rdf folder a graph goes. The path has plain characters alone, whatever the address holds."""
    words = "-".join(re.findall("[a-z0-9]+", urlsplit(url).path.lower()))[:_NAME_CHARACTERS] or "home"
    ending = hashlib.sha256(unique.encode()).hexdigest()[:_HASH_CHARACTERS]
    return f"{site_folder(site)}/{kind}s/{words}-{ending}.trig"


def write_graph(
    views: Database, home: Home, kind: str, owner: int | str, path: str, graph: Graph, blocks: bytes = b""
) -> None:
    """Writes the file and lists it. `blocks` is more TriG of the same graph."""
    content = trig(graph)
    if blocks:
        content += _BLOCKS + blocks
    digest, known = graph_digest(content), find_graph(views, kind, owner)
    if known and known.path != path:
        remove_graph(views, home, kind, owner)
    write_graph_file(views, home, kind, owner, path, content)
    if known and (known.path, known.digest) == (path, digest):
        return
    row = [kind, owner, str(graph.iri), path, len(content), digest]
    # A replacing insert would not run the trigger that keeps the sizes.
    views.execute("DELETE FROM graphs WHERE kind = ? AND owner = ?", [kind, owner])
    views.execute("INSERT INTO graphs (kind, owner, iri, path, size, digest) VALUES (?, ?, ?, ?, ?, ?)", row)


def written_blocks(views: Database, home: Home, version: int) -> bytes:
    """The blocks in a page version's file, which take longest to make. Empty if the file is not intact."""
    known = find_graph(views, "page", version)
    content = known.read(home) if known else None
    _, _, blocks = (content or b"").partition(_BLOCKS)
    return blocks


def remove_graph(views: Database, home: Home, kind: str, owner: int | str) -> None:
    query = "DELETE FROM graphs WHERE kind = ? AND owner = ? RETURNING path, iri"
    for path, iri in views.execute(query, [kind, owner]).fetchall():
        views.execute("INSERT INTO graph_removals (iri) VALUES (?)", [iri])
        clear_failure(views, kind, owner)
        # The folders go too once they are empty. Erasing ends with a sweep, which reports what could not be deleted.
        with suppress(OSError):
            (home.rdf / path).unlink(missing_ok=True)
            folder = (home.rdf / path).parent
            while folder != home.rdf:
                folder.rmdir()
                folder = folder.parent
