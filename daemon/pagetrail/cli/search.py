from itertools import islice

import click

from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import (
    current_home,
    current_views,
    json_option,
    since_option,
    site_option,
    until_option,
)
from pagetrail.times import now
from pagetrail.views.log.reader import LogFilter
from pagetrail.views.search.reader import search, unsearched_remark
from pagetrail.wording import relative_time


@click.command()
@click.argument("words", nargs=-1, required=True)
@json_option
@site_option
@since_option
@until_option
@click.option("-n", "--limit", type=click.IntRange(1, 2**62), default=100, show_default=True, metavar="N")
def command(
    words: tuple[str, ...], as_json: bool, site: str | None, since: int | None, until: int | None, limit: int
) -> None:
    """Find the selections and blocks that hold all the words. Words in "double quotes" must stand side by side."""
    views = current_views(current_home())
    hits, hit = search(views, " ".join(words), LogFilter(since, until, site)), None
    for hit in islice(hits, limit):
        if as_json:
            say_json(hit.as_json())
            continue
        place = f'{"selected in " * (hit.kind == "selection")}block "{hit.block}"' if hit.block else hit.kind
        for line in (
            f"{hit.title}, {place}, {relative_time(hit.time, now())}",
            f"  {''.join(hit.excerpt)}",
            f"  {hit.link}",
        ):
            say(line)
    if hit is None:
        warn("Nothing matches.")
    elif next(hits, None):
        warn(f"There are more than {limit:,} hits; add words, or raise --limit.")
    if remark := unsearched_remark(views):
        warn(remark)
