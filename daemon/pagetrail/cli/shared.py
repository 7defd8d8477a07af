"""What several commands share: finding the data, and the options that choose from it."""

import math

import click

from pagetrail.api.workspace import Workspace
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.times import TimeType
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.sites import parse_site
from pagetrail.storage.sqlite import Database


def current_workspace() -> Workspace:
    return Workspace.default(TerminalNotices())


# TRANSITIONAL: the rest of these go once no command uses them.
def current_home() -> Home:
    return current_workspace().home


def current_views(home: Home, *, must_be_whole: bool = False) -> Database:
    return Workspace(home, TerminalNotices()).open_views(must_be_whole=must_be_whole)


def updated_views(home: Home, seconds: float = math.inf) -> Database:
    return Workspace(home, TerminalNotices()).updated_views(seconds)


def facts_changed(home: Home) -> None:
    Workspace(home, TerminalNotices()).facts_changed()


def build_views(home: Home) -> None:
    Workspace(home, TerminalNotices()).build_views()


progress_line = TerminalNotices().progress
task_progress = Workspace(Home.default(), TerminalNotices()).task_progress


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
