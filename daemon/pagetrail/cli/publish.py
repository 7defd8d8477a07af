import asyncio
import time
from contextlib import closing

import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, current_views, progress_line
from pagetrail.errors import PagetrailError
from pagetrail.exchange.publishing import checked_address, publish
from pagetrail.wording import counted


@click.command()
@click.argument("url")
@click.option("--every", type=click.IntRange(1), metavar="SECONDS", help="Go on publishing at this interval.")
def command(url: str, every: int | None) -> None:
    """Send the graphs that changed to the SPARQL 1.1 Graph Store at URL, and remove those that were forgotten.

    A password or token can stand anywhere in the URL, which is neither stored nor printed.
    """
    home, store = current_home(), checked_address(url)
    while True:
        try:
            with closing(current_views(home, must_be_whole=True)) as views, progress_line() as show:
                sent, removed = asyncio.run(publish(views, home, store, show))
            if sent or removed or not every:
                say(f"Sent {counted(sent, 'graph')} and removed {removed:,}.")
        except PagetrailError as error:
            if not every:
                raise
            warn(f"warning: {error}")
        if not every:
            return
        time.sleep(every)
