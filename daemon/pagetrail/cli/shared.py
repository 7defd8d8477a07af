"""What several commands share: finding the data, and the options that choose from it."""

import click

from pagetrail.api.workspace import Workspace
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.times import TimeType
from pagetrail.errors import PagetrailError
from pagetrail.sites import parse_site


def current_workspace() -> Workspace:
    return Workspace.default(TerminalNotices())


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
