import re
from typing import Literal

import click

from pagetrail.api.settings import current_settings, update_settings
from pagetrail.api.workspace import Workspace
from pagetrail.cli.output import say
from pagetrail.cli.shared import current_workspace
from pagetrail.wording import size_in_words

_SIZE = re.compile(r"(?P<amount>\d{1,9}(?:\.\d+)?) ?(?P<unit>[kmg])b?")
_UNIT_BYTES = {"k": 10**3, "m": 10**6, "g": 10**9}


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or change a setting."""
    if not context.invoked_subcommand:
        _show(current_workspace())


@command.command("search-words")
@click.argument("switch", type=click.Choice(["on", "off"]))
def search_words(switch: str) -> None:
    """Keep the search words that stand in an address, or leave them in the browser."""
    workspace = current_workspace()
    update_settings(workspace, search_words=switch == "on")
    _show(workspace)


@command.command()
@click.argument("name", type=click.Choice(["stable", "weight"]))
def method(name: Literal["stable", "weight"]) -> None:
    """Choose how pages are split into blocks. Stored activity is renamed to match."""
    workspace = current_workspace()
    update_settings(workspace, method=name)
    _show(workspace)


@command.command("size-cap")
@click.argument("size")
def size_cap(size: str) -> None:
    """Drop the oldest snapshots beyond SIZE, such as 500MB or 2GB, keeping their records and log; or `off`."""
    cap = None if size == "off" else _bytes_in(size)
    workspace = current_workspace()
    update_settings(workspace, size_cap=cap)
    _show(workspace)


def _bytes_in(size: str) -> int:
    if (match := _SIZE.fullmatch(size.strip().lower())) is None:
        raise click.BadParameter(f"{size!r} is not a size; write one such as 500MB or 2GB, or off")
    return round(float(match["amount"]) * _UNIT_BYTES[match["unit"]])


def _show(workspace: Workspace) -> None:
    settings = current_settings(workspace)
    say(f"search-words  {'on' if settings.search_words else 'off'}")
    say(f"method        {settings.method}")
    say(f"size-cap      {'off' if settings.size_cap is None else size_in_words(settings.size_cap)}")
