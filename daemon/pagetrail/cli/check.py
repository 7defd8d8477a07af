"""`pagetrail check`."""

import sys

import click

from pagetrail.api.templates import check_templates
from pagetrail.cli.output import say, warn
from pagetrail.wording import counted


@click.command()
@click.argument("sources", metavar="[FILE]...", nargs=-1)
def command(sources: tuple[str, ...]) -> None:
    """Report every problem in template files, folders or addresses; by default, in the template folder."""
    files, problems = check_templates(sources)
    for problem in problems:
        say(str(problem))
    errors = sum(problem.severity == "error" for problem in problems)
    warn(f"{counted(files, 'file')}: {counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}")
    sys.exit(1 if errors else 0)
