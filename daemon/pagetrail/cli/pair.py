import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home
from pagetrail.control import ask_daemon
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import read_settings
from pagetrail.facts.visitors import CODE_MINUTES, one_time_secret


@click.command()
def command() -> None:
    """Print a code that connects an extension installed from a store or a zip file."""
    home = current_home()
    facts = open_facts(home)
    warn(f"Paste this code into the extension's popup. It works once, within {CODE_MINUTES} minutes.")
    say(f"{read_settings(facts).port}-{one_time_secret(facts)}")
    if not ask_daemon(home):
        warn("The daemon is not running: run `pagetrail start` first.")
