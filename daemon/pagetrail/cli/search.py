import click

from pagetrail.api.activity import LogFilter
from pagetrail.api.searching import Hit, find_words
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option, since_option, site_option, until_option
from pagetrail.times import now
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
    answer = find_words(current_workspace(), " ".join(words), LogFilter(since, until, site), limit)
    for hit in answer.hits:
        say_json(hit.described()) if as_json else _print(hit)
    if not answer.hits:
        warn("Nothing matches.")
    elif answer.has_more:
        warn(f"There are more than {limit:,} hits; add words, or raise --limit.")
    if answer.remark:
        warn(answer.remark)


def _print(hit: Hit) -> None:
    place = hit.kind
    if hit.block:
        place = f'selected in block "{hit.block}"' if hit.kind == "selection" else f'block "{hit.block}"'
    say(f"{hit.title}, {place}, {relative_time(hit.time, now())}")
    say(f"  {''.join(hit.excerpt)}")
    say(f"  {hit.link}")
