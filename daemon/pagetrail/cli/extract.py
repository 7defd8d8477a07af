"""`pagetrail extract`."""

import sys
import warnings
from collections.abc import Iterable, Iterator

import click

from pagetrail.api.extracting import ExtractedPage, PageExtraction, describe, extract_pages, remarks_on, write_rdf
from pagetrail.api.templates import Templates
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.page_options import PAGE_HELP, GivenPages, browser_option, sources_argument, url_option
from pagetrail.errors import PagetrailError, PagetrailWarning, TemplateError

_FORMATS = ["text", "json", "turtle", "trig", "nquads", "jsonld"]


@click.command(epilog=PAGE_HELP)
@sources_argument
@click.option("--template", "template_sources", metavar="FILE", multiple=True, help="A file, a folder or an address.")
@url_option
@click.option("--use", metavar="NAME", help="Apply this template whatever the address.")
@click.option("--format", "form", type=click.Choice(_FORMATS), default="text")
@browser_option
def command(
    sources: tuple[str, ...],
    template_sources: tuple[str, ...],
    url: str | None,
    use: str | None,
    form: str,
    browser: bool | None,
) -> None:
    """Apply templates to pages, by default those of the template folder, and print the records."""
    templates, pages = _read_templates(template_sources), GivenPages(sources, url, browser)
    results = _with_remarks(extract_pages(pages, templates, use), templates, pages.notices)
    if form == "json":
        for result in results:
            say_json(describe(result))
    elif form == "text":
        for result in results:
            _print(describe(result))
    else:
        write_rdf(results, form, sys.stdout.buffer)
    sys.exit(pages.exit_status)


def _read_templates(sources: tuple[str, ...]) -> Templates:
    try:
        with warnings.catch_warnings(action="ignore", category=PagetrailWarning):
            templates = Templates(*sources)
    except TemplateError as error:
        for line in str(error).split("\n"):
            warn(line)
        raise PagetrailError("mend the templates first") from None
    for problem in templates.problems:
        warn(str(problem))
    return templates


def _with_remarks(
    results: Iterable[PageExtraction], templates: Templates, notices: TerminalNotices
) -> Iterator[PageExtraction]:
    for result in results:
        for remark in remarks_on(result, templates):
            notices.tell(f"{result.page.source}: {remark}")
        yield result


def _print(extracted: ExtractedPage) -> None:
    say(extracted.page if extracted.records else f"{extracted.page}: no records")
    for record in extracted.records:
        heading = f"  {record.concept} {record.id or ''}".rstrip()
        say(heading if record.source == "template" else f"{heading} ({record.source})")
        for name, values in record.fields.items():
            line = f"    {name}: {' | '.join(values)}"
            say(f"{line} ({record.origins[name]})" if name in record.origins else line)
