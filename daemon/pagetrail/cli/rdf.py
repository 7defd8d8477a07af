import sys

import click

from pagetrail.cli.shared import current_home, current_views, progress_line, site_option
from pagetrail.exchange.graphs import write_rdf
from pagetrail.rdf.formats import FORMATS


@click.command()
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="trig", show_default=True)
@site_option
def command(form: str, site: str | None) -> None:
    """Print all the RDF. Turtle has no named graphs, so it gets their union."""
    home = current_home()
    views = current_views(home, must_be_whole=True)
    with progress_line() as show:
        write_rdf(views, home, site, form, sys.stdout.buffer, show)
