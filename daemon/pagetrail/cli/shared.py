"""What several commands share: finding the data, and the options that choose from it."""

import math
import sys
import time as clock
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from pagetrail.cli.output import warn
from pagetrail.cli.templates_state import notice_templates
from pagetrail.cli.times import TimeType
from pagetrail.control import ask_daemon, notify_daemon
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.printable import printable
from pagetrail.sites import parse_site
from pagetrail.store.database import Database, open_views
from pagetrail.store.space import with_room
from pagetrail.views.freshness import ViewsBehindError, fresh_views
from pagetrail.views.problems import unread_problem
from pagetrail.views.unfinished import resume_erasing

_PROGRESS_SECONDS = 5


def current_home() -> Home:
    """The user's data or, while only the demo runs, the demo's."""
    home = Home.default()
    _finish_erasing(home)
    if ask_daemon(home.demo) and not ask_daemon(home):
        warn("The demo is running, so this is the demo's data.")
        return home.demo
    return home


def current_views(home: Home, *, must_be_whole: bool = False) -> Database:
    """The views, mended and up to date. If they cannot be, that is a warning or, with `must_be_whole`, an error."""
    try:
        views = updated_views(home)
    except ViewsBehindError as error:
        if must_be_whole:
            raise
        warn(f"warning: this answer may be incomplete: {error}.")
        views = open_views(home)
    if unread := unread_problem(views):
        warn(f"warning: this answer may be incomplete: {unread}")
    return views


def updated_views(home: Home, seconds: float = math.inf) -> Database:
    with_room(home, lambda: notice_templates(home))
    with task_progress() as show:
        views = fresh_views(home, show, seconds)
        if not home.erasing.exists():
            return views
        # Building came upon an erasure, or another process is at one.
        views.close()
        _finish_erasing(home)
        return fresh_views(home, show, seconds)


def facts_changed(home: Home) -> None:
    """Call after changing the facts, so that the views and the browsers follow."""
    if not notify_daemon(home):
        build_views(home)


def build_views(home: Home) -> None:
    from pagetrail.views.builder import catch_up

    with task_progress() as show:
        catch_up(home, show)
    _finish_erasing(home)


def _finish_erasing(home: Home) -> None:
    with task_progress() as show:
        failure = resume_erasing(home, show)
    if failure:
        warn(f"warning: {failure}")


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Shows how far long work has come: on one line of a terminal, and elsewhere every few seconds."""
    shown = clock.monotonic()

    def show(line: str) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            print(printable(line), end="\x1b[K\r", file=sys.stderr)
        elif line and clock.monotonic() - shown > _PROGRESS_SECONDS:
            shown = clock.monotonic()
            warn(line)

    try:
        yield show
    finally:
        show("")


@contextmanager
def task_progress() -> Iterator[Callable[[int], None]]:
    with progress_line() as show:
        yield lambda waiting: show(f"Bringing stored visits up to date: {waiting:,} tasks to go")


class SiteType(click.ParamType[str]):
    name = "host"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return parse_site(value)
        except PagetrailError as error:
            self.fail(str(error), param, ctx)


since_option = click.option("--since", type=TimeType(), help="From this time on: 2h, 7d, today, tuesday, 2027-01-02.")
until_option = click.option("--until", type=TimeType(end=True), help="Up to this time, or to the end of this day.")
site_option = click.option("--site", type=SiteType(), help="Only this site and its subdomains.")
visitor_option = click.option("--visitor", metavar="NAME", help="Only this visitor.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
