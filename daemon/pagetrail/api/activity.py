"""Reading the log: as a whole, as it grows, and by visit."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from pagetrail.activity.entry import LogLine
from pagetrail.api.workspace import Workspace
from pagetrail.facts.sites import stored_sites
from pagetrail.facts.visitors import find_visitor
from pagetrail.storage.seal import views_inode
from pagetrail.storage.sqlite import Database, read_transaction
from pagetrail.views.database import check_views
from pagetrail.views.log.reader import LogFilter as LogFilter
from pagetrail.views.log.reader import LogFollower, read_log
from pagetrail.views.log.visits import VisitedPage as VisitedPage
from pagetrail.views.log.visits import visit_title, visited_pages

_FOLLOW_SECONDS = 0.2


class VisitLines(NamedTuple):
    title: str | None
    lines: list[LogLine]


class RecentActivity(NamedTuple):
    """The latest visit first. Where there is more, `older` is the `until` that gives it."""

    visits: list[VisitLines]
    older: int | None


def log_lines(workspace: Workspace, only: LogFilter, last: int | None = None) -> Iterator[LogLine]:
    """Oldest first: all that match, or the `last` few."""
    with workspace.views() as views:
        yield from _stored_lines(views, with_visitor_id(views, only), last)


def follow_log(workspace: Workspace, only: LogFilter, last: int | None = None) -> Iterator[Iterable[LogLine]]:
    """The stored lines and then, for ever, those that are new since the batch before."""
    while True:
        with closing(workspace.open_views()) as views:
            opened, only = views_inode(workspace.home), with_visitor_id(views, only)
            # In one transaction, so that following begins exactly where the stored entries end.
            with read_transaction(views):
                follower = LogFollower(views, only)
                yield _stored_lines(views, only, last)
            while _is_still_there(workspace, opened):
                yield follower.new_lines()
        workspace.notices.warn("the log is being rebuilt, so entries made meanwhile are not printed here.")
        last = 0


def recent_activity(workspace: Workspace, only: LogFilter, limit: int) -> RecentActivity:
    with workspace.views() as views:
        lines, older = list(read_log(views, with_visitor_id(views, only), newest_first=True, limit=limit)), None
        if len(lines) == limit and lines[0].entry.time > (oldest := lines[-1].entry.time):
            # Entries of one moment stay together.
            lines, older = [line for line in lines if line.entry.time > oldest], oldest + 1
        by_visit: dict[int, list[LogLine]] = {}
        for line in lines:
            by_visit.setdefault(line.visit, []).insert(0, line)
        return RecentActivity([VisitLines(visit_title(views, visit), each) for visit, each in by_visit.items()], older)


def list_pages(workspace: Workspace, only: LogFilter, limit: int | None = None) -> list[VisitedPage]:
    with workspace.views() as views:
        return visited_pages(views, with_visitor_id(views, only), -1 if limit is None else limit)


def visited_sites(workspace: Workspace) -> list[str]:
    with workspace.views() as views:
        return stored_sites(views)


def with_visitor_id(views: Database, only: LogFilter) -> LogFilter:
    """Users may give a visitor by name."""
    return only._replace(visitor=find_visitor(views, only.visitor).id if only.visitor else None)


def _stored_lines(views: Database, only: LogFilter, last: int | None) -> Iterable[LogLine]:
    if last is None:
        return read_log(views, only)
    return reversed(list(read_log(views, only, newest_first=True, limit=last)))


def _is_still_there(workspace: Workspace, opened: int | None) -> bool:
    """Waits a moment, and says whether the views are still the file that was opened."""
    time.sleep(_FOLLOW_SECONDS)
    check_views(workspace.home)
    return views_inode(workspace.home) == opened
