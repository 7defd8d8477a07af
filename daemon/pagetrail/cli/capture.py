"""`pagetrail capture`."""

import sys
from pathlib import Path

import click

from pagetrail.api.capturing import save_snapshots
from pagetrail.cli.output import say
from pagetrail.cli.page_options import PAGE_HELP, GivenPages, browser_option, sources_argument, url_option


@click.command(epilog=PAGE_HELP)
@sources_argument
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to save in.")
@url_option
@browser_option
def command(sources: tuple[str, ...], out: Path, url: str | None, browser: bool | None) -> None:
    """Save pages as snapshots, which other commands read without a browser."""
    pages = GivenPages(sources, url, browser)
    for path in save_snapshots(pages, out):
        say(str(path))
    sys.exit(pages.exit_status)
