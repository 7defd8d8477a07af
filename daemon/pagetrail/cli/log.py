import sys
import time
from collections.abc import Iterable

import click

from pagetrail.activity.entry import ACTIONS, LogLine
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import (
    current_home,
    current_views,
    json_option,
    since_option,
    site_option,
    until_option,
    visitor_option,
)
from pagetrail.facts.visitors import find_visitor
from pagetrail.storage.seal import views_inode
from pagetrail.times import now
from pagetrail.views.database import check_views
from pagetrail.views.log.reader import LogFilter, LogFollower, read_log
from pagetrail.wording import relative_time

_FOLLOW_SECONDS = 0.2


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
    views = current_views(home := current_home())
    opened = views_inode(home)
    only = LogFilter(since, until, site, visitor and find_visitor(views, visitor).id, action)
    # In one transaction, so that following begins exactly where the stored entries end.
    with views:
        views.execute("BEGIN")
        follower = LogFollower(views, only)
        lines = read_log(views, only) if last is None else [*read_log(views, only, newest_first=True, limit=last)][::-1]
        if not _print(lines, as_json) and not follow and not as_json:
            warn("Nothing matches." if any(only) else "Nothing is logged yet. `pagetrail status` says what to do next.")
    while follow:
        sys.stdout.flush()
        time.sleep(_FOLLOW_SECONDS)
        check_views(home)
        if views_inode(home) != opened:
            warn("warning: the log is being rebuilt, so entries made meanwhile are not printed here.")
            follower, opened = LogFollower(current_views(home), only), views_inode(home)
        _print(follower.new_lines(), as_json)


def _print(lines: Iterable[LogLine], as_json: bool) -> bool:
    """Whether there were any."""
    moment, line = now(), None
    for line in lines:
        if as_json:
            say_json(line.as_json())
        else:
            say(line.as_text(f"{relative_time(line.entry.time, moment):>16}"))
    return line is not None
