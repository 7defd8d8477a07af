import click

from pagetrail.api.keys import new_pairing_code, set_folder_role
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_workspace
from pagetrail.protocol.roles import PERMISSIONS, KeyRole


@click.command()
@click.option("--role", type=click.Choice(list(PERMISSIONS)), help="A recorder may only record. The default is owner.")
@click.option("--folder", is_flag=True, help="Print no code, but set the role that loading the paired folder gives.")
def command(role: KeyRole | None, folder: bool) -> None:
    """Print a code that connects an extension installed from a store or a zip file."""
    if not folder:
        _print_code(role or "owner")
    elif role:
        set_folder_role(current_workspace(), role)
        say(f"Browsers that load the paired folder from now on join as {role}s.")
    else:
        raise click.UsageError("--folder needs --role")


def _print_code(role: KeyRole) -> None:
    pairing = new_pairing_code(current_workspace(), role)
    warn(f"Paste this code into the extension's popup. It works once, within {pairing.minutes} minutes.")
    say(pairing.code)
    if not pairing.daemon_is_running:
        warn("The daemon is not running: run `pagetrail start` first.")
