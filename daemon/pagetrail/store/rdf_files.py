"""The rdf folder: a TriG file for each named graph, in a folder for each site."""

import hashlib
import re
from contextlib import suppress
from urllib.parse import urlsplit

from pagetrail.home import Home
from pagetrail.rdf.formats import Graph, trig
from pagetrail.store.database import Database
from pagetrail.store.files import replacing, site_folder, size_of

_BLOCKS = b"\n# Blocks\n"


def graph_path(site: str, kind: str, url: str, unique: str) -> str:
    """Made of plain characters alone, whatever the address holds."""
    words = "-".join(re.findall("[a-z0-9]+", urlsplit(url).path.lower()))[:50] or "home"
    return f"{site_folder(site)}/{kind}s/{words}-{hashlib.sha256(unique.encode()).hexdigest()[:16]}.trig"


def write_graph(
    views: Database, home: Home, kind: str, owner: int | str, path: str, graph: Graph, blocks: bytes = b""
) -> None:
    content = trig(graph) + (blocks and _BLOCKS + blocks)
    digest = _digest(content)
    known = views.execute("SELECT path, digest FROM graphs WHERE kind = ? AND owner = ?", [kind, owner]).fetchone()
    if known == (path, digest) and size_of(home.rdf / path) == len(content):
        return
    if known and known[0] != path:
        remove_graph(views, home, kind, owner)
    with replacing(home, home.rdf / path) as file:
        file.write(content)
    row = [kind, owner, str(graph.iri), path, len(content), digest]
    # A replacing insert would not run the trigger that keeps the sizes.
    views.execute("DELETE FROM graphs WHERE kind = ? AND owner = ?", [kind, owner])
    views.execute("INSERT INTO graphs VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def written_blocks(views: Database, home: Home, page: int) -> bytes:
    """The part of a page's file that no template changes, and that takes longest to make. Empty if it is not intact."""
    known = views.execute("SELECT path, digest FROM graphs WHERE kind = 'page' AND owner = ?", [page]).fetchone()
    content = (home.rdf / known[0]).read_bytes() if known and size_of(home.rdf / known[0]) else b""
    return content.partition(_BLOCKS)[2] if content and _digest(content) == known[1] else b""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def remove_graph(views: Database, home: Home, kind: str, owner: int | str) -> None:
    query = "DELETE FROM graphs WHERE kind = ? AND owner = ? RETURNING path, iri"
    for path, iri in views.execute(query, [kind, owner]).fetchall():
        views.execute("INSERT INTO graph_removals VALUES (NULL, ?)", [iri])
        remove_file(home, path)


def remove_file(home: Home, path: str) -> None:
    """Takes the folders too once they are empty, since they bear the site's name."""
    (home.rdf / path).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in (home.rdf / path).parents[: path.count("/")]:
            folder.rmdir()
