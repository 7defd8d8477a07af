lazy import webbrowser

import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_workspace
from pagetrail.control import ask_entrance
from pagetrail.errors import PagetrailError


@click.command()
@click.option("--print", "only_print", is_flag=True, help="Only print the address.")
def command(only_print: bool) -> None:
    """Open the dashboard. The address that is printed lets one browser in, within five minutes."""
    if (answer := ask_entrance(current_workspace().home)) is None:
        raise PagetrailError("the daemon is not running. To start it: pagetrail start")
    say(answer.entrance)
    if not only_print and not webbrowser.open(answer.entrance):
        warn("No browser could be opened; paste that address into one.")
