import sys
from pathlib import Path

import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.template_files import read_files
from pagetrail.home import Home
from pagetrail.templates.resolve.library import Library
from pagetrail.wording import counted


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Report every problem in template files or folders; by default, in the template folder."""
    files = read_files(paths or [Home.default().create().templates])
    together = Library(file for file in files if file.host)
    problems = [problem for file in files for problem in file.problems] + together.problems
    for problem in sorted(problems, key=lambda problem: (problem.file, problem.line)):
        say(str(problem))
    errors = sum(problem.severity == "error" for problem in problems)
    warn(f"{counted(len(files), 'file')}: {counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}")
    sys.exit(1 if errors else 0)
