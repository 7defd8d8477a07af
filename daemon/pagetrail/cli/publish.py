import time

import click

from pagetrail.api.publishing import GraphStore, Publication, publish
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_workspace
from pagetrail.errors import PagetrailError
from pagetrail.wording import counted


@click.command()
@click.argument("url")
@click.option("--every", type=click.IntRange(1), metavar="SECONDS", help="Go on publishing at this interval.")
def command(url: str, every: int | None) -> None:
    """Send the graphs that changed to the SPARQL 1.1 Graph Store at URL, and remove those that were forgotten.

    A password or token can stand anywhere in the URL, which is neither stored nor printed.
    """
    workspace, store = current_workspace(), GraphStore(url)
    if every is None:
        _present(publish(workspace, store))
        return
    while True:
        try:
            publication = publish(workspace, store)
            if publication.sent or publication.removed:
                _present(publication)
        except PagetrailError as error:
            warn(f"warning: {error}")
        time.sleep(every)


def _present(publication: Publication) -> None:
    say(f"Sent {counted(publication.sent, 'graph')} and removed {publication.removed:,}.")
