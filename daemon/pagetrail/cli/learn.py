"""`pagetrail learn`."""

from pathlib import Path

import click

from pagetrail.api.learning import IfExists, learn_from_file
from pagetrail.cli.new_template import output_options, write_template
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.page_options import browser_option


@click.command()
@click.argument("examples", type=click.Path(path_type=Path))
@click.option("--name", required=True, help="The name of the template and of its concept.")
@browser_option
@output_options
def command(examples: Path, name: str, browser: bool | None, out: Path | None, if_exists: IfExists | None) -> None:
    """Write a template that gives the example values.

    EXAMPLES is a JSON file, whose pages are named relative to it:

    \b
    {"pages": {"a.html": {"url": "https://...", "fields": {"price": ["$9.99"], "author": []}}}}

    For a listing, give two or three of its rows, and the template takes them all:

    \b
    {"pages": {"list.html": {"url": "https://...", "rows": [{"title": "Tea", "price": "$4"}, ...]}}}
    """
    write_template(learn_from_file(examples, name, TerminalNotices(), browser=browser), out, if_exists)
