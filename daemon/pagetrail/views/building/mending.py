"""Finds the files that are not as the views wrote them, and has them written again."""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from pagetrail.home import Home
from pagetrail.storage.sqlite import Database, column, scalar
from pagetrail.views.graphs.files import write_graph_file
from pagetrail.views.graphs.reader import GraphFile, find_graph, newest_graphs
from pagetrail.views.log.files import day_is_intact, day_paths, forbid_appending, write_day
from pagetrail.views.pages.outdated import outdate_readings
from pagetrail.views.progress import reset_progress
from pagetrail.views.work import enqueue, enqueue_day
from pagetrail.views.writer import ViewsWriter

_GRAPHS_A_STEP = 1000
_DAYS_A_STEP = 30
_SAMPLED_GRAPHS = 100
_SAMPLED_DAYS = 7
_RETRIES_A_ROUND = 200
# Files are dated by a coarser clock than this program's.
_CLOCK_SLACK_NANOSECONDS = 2 * 10**9
_WRITTEN_DAYS = """
    SELECT day FROM days WHERE day NOT IN (SELECT owner FROM unwritten WHERE kind = 'day') ORDER BY day DESC"""


class Audit:
    """One pass over all the files. Those that have not been touched since the time `trusted` are not read."""

    def __init__(self, writer: ViewsWriter, trusted: int = 0) -> None:
        self.began = time.time_ns() - _CLOCK_SLACK_NANOSECONDS
        self._writer, self._trusted = writer, trusted
        self._steps = chain(self._check_days(), self._check_graphs())

    def step(self) -> bool:
        """Checks some, so that new visits need not wait for the rest, and says whether any may be left."""
        return next(self._steps, False)

    def _check_days(self) -> Iterator[bool]:
        views, home = self._writer.views, self._writer.home
        for position, day in enumerate(column(views, _WRITTEN_DAYS), 1):
            if any(map(self._was_touched, day_paths(home, day))) and not day_is_intact(views, home, day):
                # That is certain only under the lock, since the builder may just be writing it.
                with self._writer.transaction():
                    if not day_is_intact(views, home, day):
                        forbid_appending(views, day)
                        enqueue_day(views, day)
            if position % _DAYS_A_STEP == 0:
                yield True

    def _check_graphs(self) -> Iterator[bool]:
        """Newest first, since those are the ones that a power cut would have caught."""
        views, home = self._writer.views, self._writer.home
        before_change = math.inf
        while graphs := newest_graphs(views, _GRAPHS_A_STEP, before_change):
            touched = (graph for graph in graphs if self._was_touched(home.rdf / graph.path))
            queue_damaged(self._writer, [graph for graph in touched if graph.read(home) is None])
            if len(graphs) < _GRAPHS_A_STEP:
                return
            before_change = graphs[-1].change
            yield True

    def _was_touched(self, path: Path) -> bool:
        try:
            return path.stat().st_ctime_ns >= self._trusted
        except OSError:
            return True


def audit_all(writer: ViewsWriter) -> None:
    audit = Audit(writer)
    while audit.step():
        pass


def mend_if_needed(views: Database, home: Home) -> bool:
    """Looks at the newest files, which is quick, and at all if any is damaged. Says whether it did anything."""
    suspect_graphs = [graph for graph in newest_graphs(views, _SAMPLED_GRAPHS) if graph.read(home) is None]
    newest_days = column(views, f"{_WRITTEN_DAYS} LIMIT ?", _SAMPLED_DAYS)
    suspect_days = [day for day in newest_days if not day_is_intact(views, home, day)]
    if not (suspect_graphs or suspect_days or scalar(views, "SELECT 1 FROM unwritten")):
        return False
    with closing(ViewsWriter(home)) as writer:
        retry_unwritten(writer)
        with writer.transaction():
            has_damaged_day = not all(day_is_intact(writer.views, home, day) for day in suspect_days)
        if queue_damaged(writer, suspect_graphs) or has_damaged_day:
            audit_all(writer)
    return True


def queue_damaged(writer: ViewsWriter, suspects: list[GraphFile]) -> bool:
    """Queues the graphs that prove damaged under the lock, when no builder is writing them. Says whether any did."""
    if not suspects:
        return False
    with writer.transaction():
        latest = (find_graph(writer.views, suspect.kind, suspect.owner) for suspect in suspects)
        damaged = [graph for graph in latest if graph and graph.read(writer.home) is None]
        for graph in damaged:
            _enqueue_graph(writer.views, graph)
    return bool(damaged)


def retry_unwritten(writer: ViewsWriter) -> None:
    """Writes the files that failed before, in rounds, for as long as any succeeds. One that fails again goes last."""
    views, home = writer.views, writer.home
    count, before = "SELECT count(*) FROM unwritten", None
    while (waiting := scalar(views, count)) and waiting != before:
        before = waiting
        with writer.transaction():
            oldest = "SELECT kind, owner FROM unwritten ORDER BY rowid LIMIT ?"
            for kind, owner in views.execute(oldest, [_RETRIES_A_ROUND]).fetchall():
                if kind == "day":
                    write_day(views, home, owner)
                elif (graph := find_graph(views, kind, owner)) and graph.unwritten:
                    write_graph_file(views, home, kind, owner, graph.path, graph.unwritten)


def _enqueue_graph(views: Database, graph: GraphFile) -> None:
    if graph.kind == "page":
        outdate_readings(views, [int(graph.owner)])
        enqueue(views, "page", views.execute("SELECT page, time FROM readings WHERE page = ?", [graph.owner]))
    elif graph.kind == "visit":
        enqueue(views, "replay", views.execute("SELECT number, time FROM visits WHERE number = ?", [graph.owner]))
    else:
        # The builder writes these when it finds that it has not yet seen their source.
        source = {"ontology": "template_versions", "visitors": "visitors", "vocabulary": "vocabulary"}[graph.kind]
        reset_progress(views, source)
