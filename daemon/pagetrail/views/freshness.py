"""What a reader does before it answers from the views: has them mended and brought up to date."""

import math
import time
from collections.abc import Callable
from contextlib import closing

from pagetrail.control import wake_builder
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS, fault_in_words
from pagetrail.storage.sqlite import Database
from pagetrail.views.building.mending import audit_all, mend_if_needed, queue_damaged
from pagetrail.views.database import (
    ViewsReplacedError,
    last_numbers,
    open_views,
    recovering_from_damage,
    views_are_current,
)
from pagetrail.views.graphs.reader import GraphFile, find_graph
from pagetrail.views.work import tasks_waiting
from pagetrail.views.writer import ViewsWriter
from pagetrail.wording import counted
lazy from pagetrail.views.building.builder import catch_up

ShowProgress = Callable[[int], None]
_POLL_SECONDS = 0.03
# Long enough for the daemon to restart its builder, and for that to try again.
_RECOVERY_SECONDS = 6
_STANDSTILL_SECONDS = 120
_READ_ATTEMPTS = 5


class ViewsBehindError(PagetrailError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"the log, records and RDF are not up to date, since {cause}")


def fresh_views(home: Home, show_progress: ShowProgress = lambda waiting: None, seconds: float = math.inf) -> Database:
    """The views, up to date: it waits for the daemon or, without one, builds.

    Raises ViewsBehindError if that fails, or takes too long. It gives the very connection that was found up to date,
    since another might be to views just started again.
    """
    deadline = time.monotonic() + seconds
    try:
        with recovering_from_damage(home):
            return _refresh(home, show_progress, deadline)
    except ViewsReplacedError:
        return _refresh(home, show_progress, deadline)
    except STORAGE_ERRORS as error:
        raise ViewsBehindError(f"they cannot be written: {fault_in_words(error)}") from None


def read_graph(home: Home, graph: GraphFile, show_progress: ShowProgress = lambda waiting: None) -> bytes | None:
    """The graph's TriG, rebuilt if its file is missing or damaged. None if the graph is no longer stored."""
    for _ in range(_READ_ATTEMPTS):
        if (content := graph.read(home)) is not None:
            return content
        with closing(ViewsWriter(home)) as writer:
            if queue_damaged(writer, [graph]):
                # Damage is seldom to one file, and rebuilding them together is far quicker.
                audit_all(writer)
        with closing(fresh_views(home, show_progress)) as views:
            latest = find_graph(views, graph.kind, graph.owner)
        if latest is None:
            return None
        graph = latest
    raise PagetrailError(f"{home.rdf / graph.path} keeps changing; stop the program that writes to it")


def _refresh(home: Home, show_progress: ShowProgress, deadline: float) -> Database:
    views = _wait(home, show_progress, deadline)
    if not mend_if_needed(views, home):
        return views
    views.close()
    return _wait(home, show_progress, deadline)


def _wait(home: Home, show_progress: ShowProgress, deadline: float) -> Database:
    wanted, last_waiting, last_moved = None, None, 0.0
    while True:
        # Opened each time, since the file may be replaced meanwhile.
        views = open_views(home)
        wanted = wanted or last_numbers(views)
        if views_are_current(views, wanted):
            return views
        with closing(views):
            waiting = tasks_waiting(views)
        if waiting != last_waiting:
            last_waiting, last_moved = waiting, time.monotonic()
        daemon = wake_builder(home)
        standstill = time.monotonic() - last_moved
        is_late = time.monotonic() > deadline or standstill > _STANDSTILL_SECONDS
        if daemon and daemon.trouble and (is_late or standstill > _RECOVERY_SECONDS):
            raise ViewsBehindError(daemon.trouble)
        if is_late:
            raise ViewsBehindError(f"they are still being built ({counted(waiting, 'task')} to go)")
        if daemon:
            show_progress(waiting)
            time.sleep(_POLL_SECONDS)
        else:
            catch_up(home, show_progress, deadline)
            last_moved = time.monotonic()
