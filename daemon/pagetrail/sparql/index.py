"""An Oxigraph store that follows the rdf folder. It is made at the first query, and erasing throws it away."""

import hashlib
import json
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from pagetrail.home import Home
from pagetrail.storage.files import content_of
from pagetrail.views.freshness import fresh_views, read_graph
from pagetrail.views.graphs.reader import GraphFile, graphs_changed_after
from pagetrail.views.progress import progress

_GRAPHS_A_LOAD = 1000
_BULK_BYTES = 500_000
_MOST_FILES = 200


class _Position(NamedTuple):
    """How far the index has followed the views: their epoch, and their last change and removal of a graph."""

    epoch: str = ""
    change: int = 0
    removal: int = 0


class Index:
    """The default graph holds each triple once. Oxigraph's own union would repeat it for each graph that has it.

    The store is open for writing only while it is updated. Its files then stand still, and are trusted only
    if they are just as they were left. The caller holds the lock "sparql" until it has its answer.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.sparql / "store"
        self._state_file = home.sparql / "state.json"
        self._store: Store | None = None
        self._opened_at = ""

    def updated(self, show_progress: Callable[[int], None]) -> Store:
        position = self._position()
        with closing(fresh_views(self._home, show_progress)) as views:
            views.execute("BEGIN")
            if position.epoch != (epoch := str(progress(views, "epoch"))):
                position = _Position(epoch)
                self.discard()
            removed = dict(views.execute("SELECT number, iri FROM graph_removals WHERE number > ?", [position.removal]))
            graphs = graphs_changed_after(views, position.change)
        if removed or graphs:
            self._store = None
            self._write(list(removed.values()), graphs, show_progress)
            change = graphs[-1].change if graphs else position.change
            position = _Position(epoch, change, max(removed, default=position.removal))
            self._state_file.write_text(json.dumps([*position, self._fingerprint(position)]), encoding="utf-8")
        if self._store is None or self._opened_at != self._fingerprint(position):
            self._store, self._opened_at = Store.read_only(str(self._folder)), self._fingerprint(position)
        return self._store

    def discard(self) -> None:
        self._store = None
        if self._home.sparql.is_dir():
            shutil.rmtree(self._home.sparql)
        self._home.sparql.unlink(missing_ok=True)

    def _position(self) -> _Position:
        with suppress(OSError, ValueError, TypeError):
            *values, fingerprint = json.loads(content_of(self._state_file))
            if fingerprint == self._fingerprint(position := _Position(*values)):
                return position
        return _Position()

    def _fingerprint(self, position: _Position) -> str:
        files = {path.name: path.stat() for path in self._folder.iterdir() if not path.name.startswith("LOG")}
        stamps = sorted((name, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for name, each in files.items())
        return hashlib.sha256(json.dumps([position, stamps]).encode()).hexdigest()

    def _write(self, removed: list[str], graphs: list[GraphFile], show_progress: Callable[[int], None]) -> None:
        """The store closes when this returns."""
        self._home.sparql.mkdir(mode=0o700, exist_ok=True)
        store = Store(self._folder)
        for iri in removed:
            _remove(store, NamedNode(iri))
        for start in range(0, len(graphs), _GRAPHS_A_LOAD):
            show_progress(len(graphs) - start)
            self._load(store, graphs[start : start + _GRAPHS_A_LOAD], show_progress)
        if len(graphs) > _GRAPHS_A_LOAD or len(list(self._folder.iterdir())) > _MOST_FILES:
            store.flush()
            store.optimize()

    def _load(self, store: Store, graphs: list[GraphFile], show_progress: Callable[[int], None]) -> None:
        texts: list[bytes] = []
        for graph in graphs:
            _remove(store, NamedNode(graph.iri))
            if text := read_graph(self._home, graph, show_progress):
                texts += (text, text.replace(f"\n<{graph.iri}> {{".encode(), b"\n{"))
        data = b"".join(texts)
        (store.bulk_load if len(data) > _BULK_BYTES else store.load)(data, RdfFormat.TRIG, lenient=True)


def _remove(store: Store, graph: NamedNode) -> None:
    if store.contains_named_graph(graph):
        triples = [quad.triple for quad in store.quads_for_pattern(None, None, None, graph)]
        for subject, predicate, value in triples:
            holders = (quad.graph_name for quad in store.quads_for_pattern(subject, predicate, value))
            if all(holder in (graph, DefaultGraph()) for holder in holders):
                store.remove(Quad(subject, predicate, value))
        store.remove_graph(graph)
