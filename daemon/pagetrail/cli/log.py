import sys
from collections.abc import Callable, Iterable

import click

from pagetrail.activity.entry import ACTIONS, LogLine
from pagetrail.api.activity import LogFilter, follow_log, log_lines
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option, since_option, site_option, until_option, visitor_option
from pagetrail.times import local_time, now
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
            _print(lines, as_json, _clock)
            sys.stdout.flush()
    elif not _print(log_lines(workspace, only, last), as_json, _how_long_ago) and not as_json:
        warn("Nothing matches." if any(only) else "Nothing is logged yet. `pagetrail status` says what to do next.")


def _print(lines: Iterable[LogLine], as_json: bool, when: Callable[[int], str]) -> bool:
    """Says whether there were any."""
    line = None
    for line in lines:
        say_json(line.described().as_json()) if as_json else say(line.as_text(when(line.entry.time)))
    return line is not None


def _how_long_ago(time: int) -> str:
    return f"{relative_time(time, now()):>16}"


def _clock(time: int) -> str:
    """For following, where every line would be printed "0 s ago"."""
    return f"{local_time(time):%Y-%m-%d %H:%M:%S}"
