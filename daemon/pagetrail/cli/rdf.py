import sys

import click

from pagetrail.api.querying import write_all_rdf
from pagetrail.cli.shared import current_workspace, site_option
from pagetrail.rdf.formats import FORMATS


@click.command()
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="trig", show_default=True)
@site_option
def command(form: str, site: str | None) -> None:
    """Print all the RDF. Turtle has no named graphs, so it gets their union."""
    write_all_rdf(current_workspace(), site, form, sys.stdout.buffer)
