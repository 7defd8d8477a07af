"""The rdf folder as one stream."""

from collections.abc import Callable, Iterator
from typing import IO

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from pagetrail.facts.sites import stored_sites
from pagetrail.home import Home
from pagetrail.rdf.formats import FORMATS
from pagetrail.rdf.vocabulary import PREFIXES
from pagetrail.storage.files import site_folder
from pagetrail.storage.sqlite import Database
from pagetrail.views.freshness import read_graph
from pagetrail.views.graphs.reader import GraphFile, all_graphs


def read_quads(home: Home, graph: GraphFile) -> list[Quad] | None:
    """None if the graph is no longer stored."""
    content = read_graph(home, graph)
    return None if content is None else list(pyoxigraph.parse(content, RdfFormat.TRIG))


def write_rdf(
    views: Database, home: Home, site: str | None, form: str, output: IO[bytes], show_progress: Callable[[str], None]
) -> None:
    folders = set(map(site_folder, stored_sites(views, site)))
    graphs = [
        graph
        for graph in all_graphs(views)
        if not site or "/" not in graph.path or graph.path.partition("/")[0] in folders
    ]

    def quads() -> Iterator[Quad]:
        for done, graph in enumerate(graphs):
            if done % 200 == 199:
                show_progress(f"Writing graph {done:,} of {len(graphs):,}")
            yield from read_quads(home, graph) or ()

    if FORMATS[form].supports_datasets:
        pyoxigraph.serialize(quads(), output, FORMATS[form], prefixes=PREFIXES)
    else:
        pyoxigraph.serialize((quad.triple for quad in quads()), output, FORMATS[form], prefixes=PREFIXES)
