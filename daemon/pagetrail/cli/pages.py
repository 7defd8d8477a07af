import click

from pagetrail.api.activity import LogFilter, list_pages
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option, since_option, site_option, until_option, visitor_option
from pagetrail.wording import counted, duration_in_words


@click.command()
@json_option
@since_option
@until_option
@site_option
@visitor_option
@click.option("-n", "--limit", type=click.IntRange(0, 2**62), metavar="N", help="Only the first N pages.")
def command(
    as_json: bool, since: int | None, until: int | None, site: str | None, visitor: str | None, limit: int | None
) -> None:
    """List visited pages, the longest read first."""
    pages = list_pages(current_workspace(), LogFilter(since, until, site, visitor), limit)
    for page in pages:
        if as_json:
            say_json(page)
        else:
            reading = duration_in_words(round(page.seconds * 1000))
            say(f"{reading:>12}  {counted(page.visits, 'visit'):>10}  {page.title}  {page.url}")
    if not pages and not as_json:
        warn("No visit matches.")
