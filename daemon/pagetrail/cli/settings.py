import re

import click

from pagetrail.cli.output import say
from pagetrail.cli.shared import current_home, facts_changed
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import change_settings, read_settings
from pagetrail.wording import size_in_words


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or change a setting."""
    if not context.invoked_subcommand:
        _show()


@command.command("search-words")
@click.argument("switch", type=click.Choice(["on", "off"]))
def search_words(switch: str) -> None:
    """Keep the search words that stand in an address, or leave them in the browser."""
    _change(search_words=switch == "on")


@command.command()
@click.argument("name", type=click.Choice(["stable", "weight"]))
def method(name: str) -> None:
    """Choose how pages are split into blocks. Stored activity is renamed to match."""
    _change(method=name)


@command.command("size-cap")
@click.argument("size")
def size_cap(size: str) -> None:
    """Drop the oldest snapshots beyond SIZE, such as 500MB or 2GB, keeping their records and log; or `off`."""
    amount = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([kmg])b?", size.strip().lower())
    if not amount and size != "off":
        raise click.BadParameter(f"{size!r} is not a size; write one such as 500MB or 2GB, or off")
    _change(size_cap=amount and round(float(amount[1]) * 1000 ** ("kmg".index(amount[2]) + 1)))


def _change(**values: object) -> None:
    home = current_home()
    change_settings(open_facts(home), **values)
    facts_changed(home)
    _show()


def _show() -> None:
    settings = read_settings(open_facts(current_home()))
    say(f"search-words  {'on' if settings.search_words else 'off'}")
    say(f"method        {settings.method}")
    say(f"size-cap      {'off' if settings.size_cap is None else size_in_words(settings.size_cap)}")
