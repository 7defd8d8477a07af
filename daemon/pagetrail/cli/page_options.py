"""What the commands that read pages share."""

import sys
from collections.abc import Iterable, Iterator

import click

from pagetrail.addresses import checked_url
from pagetrail.api.pages import Page, load_pages
from pagetrail.cli.notices import TerminalNotices
from pagetrail.errors import PageError, PagetrailError

PAGE_HELP = """A PAGE is an address; an .html, .xhtml, .mhtml or WARC file, which may be gzipped; a saved snapshot;
a folder of such files; or - for standard input."""


def _url(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return checked_url(value) if value else None
    except PagetrailError as error:
        raise click.UsageError(str(error), ctx) from None


sources_argument = click.argument("sources", metavar="PAGE...", nargs=-1, required=True)
url_option = click.option("--url", callback=_url, help="The address to assume for a file.")
browser_option = click.option(
    "--no-browser",
    "browser",
    is_flag=True,
    callback=lambda ctx, param, value: False if value else None,
    help="Parse pages as they are written: far quicker, with no scripts and no layout.",
)


class GivenPages:
    """A command's pages. One that cannot be read is reported and passed over, and fails the command at the end."""

    def __init__(self, sources: Iterable[str], url: str | None, browser: bool | None) -> None:
        # Results that scroll by show progress enough.
        self.notices = TerminalNotices(shows_progress=not sys.stdout.isatty())
        self._pages = load_pages(sources, self.notices, url=url, browser=browser, on_error=self._report)
        self.exit_status = 0

    def __iter__(self) -> Iterator[Page]:
        return self._pages

    def _report(self, error: PageError) -> None:
        self.notices.tell(f"error: {error}")
        self.exit_status = 1
