"""What several commands share: finding the data, and the options that choose from it."""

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
from pagetrail.store.database import Database, open_views, views_are_current

_PROGRESS_SECONDS = 5


def current_home() -> Home:
    """The user's data or, while only the demo runs, the demo's."""
    home = Home.default()
    if ask_daemon(home.demo) and not ask_daemon(home):
        warn("The demo is running, so this is the demo's data.")
        return home.demo
    return home


def current_views(home: Home) -> Database:
    """The views, which this command first brings up to date if no daemon is there to do it."""
    views = open_views(home)
    notice_templates(home)
    if not views_are_current(views) and not ask_daemon(home):
        build_views(home)
    return views


def facts_changed(home: Home) -> None:
    """Call after changing the facts, so that the views and the browsers follow."""
    if not notify_daemon(home):
        build_views(home)


def build_views(home: Home) -> None:
    from pagetrail.views.builder import catch_up

    with task_progress() as show:
        catch_up(home, show)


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
