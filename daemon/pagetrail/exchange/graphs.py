"""The rdf folder as one stream."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from pagetrail.home import Home
from pagetrail.rdf.formats import FORMATS
from pagetrail.rdf.vocabulary import PREFIXES
from pagetrail.store.database import Database
from pagetrail.store.files import site_folder
from pagetrail.store.log import stored_sites


def read_quads(home: Home, path: str) -> list[Quad]:
    with suppress(FileNotFoundError):
        return list(pyoxigraph.parse((home.rdf / path).read_bytes(), RdfFormat.TRIG))
    return []


def write_rdf(
    views: Database, home: Home, site: str | None, form: str, output: IO[bytes], show_progress: Callable[[str], None]
) -> None:
    folders = set(map(site_folder, stored_sites(views, site)))
    paths = [path for (path,) in views.execute("SELECT path FROM graphs ORDER BY path")]
    paths = [path for path in paths if not site or "/" not in path or path.partition("/")[0] in folders]

    def quads() -> Iterator[Quad]:
        for done, path in enumerate(paths):
            if done % 200 == 199:
                show_progress(f"Writing graph {done:,} of {len(paths):,}")
            yield from read_quads(home, path)

    if FORMATS[form].supports_datasets:
        pyoxigraph.serialize(quads(), output, FORMATS[form], prefixes=PREFIXES)
    else:
        pyoxigraph.serialize((quad.triple for quad in quads()), output, FORMATS[form], prefixes=PREFIXES)
