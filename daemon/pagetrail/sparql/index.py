"""An Oxigraph store that follows the rdf folder. It is made at the first query, and erasing throws it away."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.store.database import open_views, scalar

_GRAPHS_A_LOAD = 1000
_BULK_BYTES = 500_000


class Index:
    """The default graph holds each triple once. Oxigraph's own union would repeat it for each graph that has it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._views = open_views(home)
        self._state_file = home.sparql / "state.json"
        self._store: Store | None = None

    def updated(self, show_progress: Callable[[int], None]) -> Store:
        views = self._views
        with views:
            views.execute("BEGIN")
            epoch = scalar(views, "SELECT value FROM progress WHERE name = 'epoch'")
            known_epoch, change, removals = self._state()
            if known_epoch != epoch:
                self._store, change, removals = None, 0, 0
                shutil.rmtree(self._home.sparql, ignore_errors=True)
            removed = views.execute("SELECT number, iri FROM graph_removals WHERE number > ?", [removals]).fetchall()
            graphs = views.execute("SELECT change, iri, path FROM graphs WHERE change > ?", [change]).fetchall()
        store = self._open()
        for _, iri in removed:
            _remove(store, NamedNode(iri))
        removals = max([removals, *(number for number, _ in removed)])
        waiting = iter(graphs)
        for left in range(len(graphs), 0, -_GRAPHS_A_LOAD):
            show_progress(left)
            batch = list(islice(waiting, _GRAPHS_A_LOAD))
            self._load(store, batch)
            change = batch[-1][0]
            self._state_file.write_text(json.dumps([epoch, change, removals]))
        if removed:
            self._state_file.write_text(json.dumps([epoch, change, removals]))
        if len(graphs) > _GRAPHS_A_LOAD:
            store.optimize()
        return store

    def _state(self) -> tuple[str, int, int]:
        try:
            epoch, change, removals = json.loads(self._state_file.read_bytes())
        except (OSError, ValueError):
            return "", 0, 0
        return epoch, change, removals

    def _open(self) -> Store:
        if self._store is None:
            self._home.sparql.mkdir(mode=0o700, exist_ok=True)
            try:
                self._store = Store(self._home.sparql / "store")
            except OSError as error:
                raise PagetrailError(f"cannot open the index, which another query may be using: {error}") from None
        return self._store

    def _load(self, store: Store, graphs: list[tuple[int, str, str]]) -> None:
        texts: list[bytes] = []
        for _, iri, path in graphs:
            _remove(store, NamedNode(iri))
            # A file that has just gone is followed by its removal.
            with suppress(FileNotFoundError):
                text = (self._home.rdf / path).read_bytes()
                texts += (text, text.replace(f"\n<{iri}> {{".encode(), b"\n{"))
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
