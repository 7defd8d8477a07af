"""Finds the subcommand and turns failures into messages. Only the chosen subcommand is imported."""

import os
import sys
from importlib import import_module
from keyword import iskeyword

import click

from pagetrail.api.failures import failures_explained
from pagetrail.cli.output import warn
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.tuning import collect_garbage_rarely
from pagetrail.version import __version__
lazy from pagetrail.cli.shared import current_workspace

COMMANDS = {
    "start": "Run the daemon in the foreground.",
    "status": "Show the state, folders, browsers and problems.",
    "sites": "Show or set where recording happens.",
    "settings": "Show or change a setting.",
    "log": "Print the activity log.",
    "pages": "List visited pages, by time spent reading.",
    "records": "List stored records.",
    "search": "Find words in blocks and selections.",
    "query": "Run a SPARQL query.",
    "rdf": "Print all the RDF in one format.",
    "report": "Show how pages were used, over all visitors.",
    "open": "Open the dashboard.",
    "blocks": "Split pages into named blocks.",
    "extract": "Apply templates to pages.",
    "capture": "Save pages as snapshots.",
    "check": "Report the problems in template files.",
    "learn": "Write a template from example values.",
    "suggest": "Propose a template for a page, with no examples.",
    "repair": "Mend the templates that a site has changed under.",
    "visitors": "List, rename, group or disconnect visitors, or set their roles.",
    "export": "Write a backup, a study bundle or Parquet tables.",
    "import": "Merge backups and study bundles.",
    "publish": "Keep a SPARQL Graph Store up to date.",
    "service": "Start the daemon at login, or stop doing so.",
    "forget": "Erase visits for good.",
    "pair": "Print a code that connects a store-installed extension.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"pagetrail.cli.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pagetrail")
def pagetrail() -> None:
    """Turns the pages you visit into named blocks, a readable activity log and RDF."""


def main() -> None:
    collect_garbage_rarely()
    os.umask(0o077)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with failures_explained(_home_in_use):
            pagetrail(prog_name="pagetrail")
    except PagetrailError as error:
        warn(f"error: {error}")
    sys.exit(1)


def _home_in_use() -> Home:
    return current_workspace().home
