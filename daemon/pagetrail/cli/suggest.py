"""`pagetrail suggest`."""

from pathlib import Path

import click

from pagetrail.api.learning import IfExists, suggest_for_pages, suggest_for_site
from pagetrail.api.pages import load_pages
from pagetrail.cli.new_template import output_options, write_template
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.page_options import PAGE_HELP, browser_option, url_option
from pagetrail.cli.shared import SiteType, current_workspace


@click.command(epilog=PAGE_HELP)
@click.argument("sources", metavar="[PAGE]...", nargs=-1)
@click.option("--site", type=SiteType(), help="Use this site's latest stored page, and those like it.")
@url_option
@click.option("--name", default="item", show_default=True, help="The name of the concept.")
@browser_option
@output_options
def command(
    sources: tuple[str, ...],
    site: str | None,
    url: str | None,
    name: str,
    browser: bool | None,
    out: Path | None,
    if_exists: IfExists | None,
) -> None:
    """Propose a template for a page's repeated records, or for what varies over several pages of one kind."""
    if bool(sources) == bool(site):
        raise click.UsageError("give pages, or else --site")
    if site:
        template = suggest_for_site(current_workspace(), site, name)
    else:
        template = suggest_for_pages(load_pages(sources, TerminalNotices(), url=url, browser=browser), name)
    write_template(template, out, if_exists)
