import sys
from collections.abc import Iterable

import click

from pagetrail.activity.entry import ACTIONS, LogLine
from pagetrail.api.activity import LogFilter, follow_log, log_lines
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option, since_option, site_option, until_option, visitor_option
from pagetrail.times import now
from pagetrail.wording import relative_time


@click.command()
@json_option
@click.option("-f", "--follow", is_flag=True, help="Go on printing new entries.")
@since_option
@until_option
@site_option
@visitor_option
@click.option("--action", type=click.Choice(ACTIONS), help="Only this kind of action.")
@click.option("-n", "--last", type=click.IntRange(0, 2**62), metavar="N", help="Only the last N entries.")
def command(
    as_json: bool,
    follow: bool,
    since: int | None,
    until: int | None,
    site: str | None,
    visitor: str | None,
    action: str | None,
    last: int | None,
) -> None:
    """Print the activity log, oldest first."""
    workspace, only = current_workspace(), LogFilter(since, until, site, visitor, action)
    if follow:
        for lines in follow_log(workspace, only, last):
            _print(lines, as_json)
            sys.stdout.flush()
    elif not _print(log_lines(workspace, only, last), as_json) and not as_json:
        warn("Nothing matches." if any(only) else "Nothing is logged yet. `pagetrail status` says what to do next.")


def _print(lines: Iterable[LogLine], as_json: bool) -> bool:
    """Whether there were any."""
    moment, line = now(), None
    for line in lines:
        if as_json:
            say_json(line.described().as_json())
        else:
            say(line.as_text(f"{relative_time(line.entry.time, moment):>16}"))
    return line is not None
