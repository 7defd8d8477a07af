"""What `learn` and `suggest` do with the template that they make."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from pagetrail.api.learning import IfExists, NewTemplate
from pagetrail.cli.output import warn


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--replace", "if_exists", flag_value="replace", help="Overwrite the file if it exists."),
        click.option(
            "--add", "if_exists", flag_value="add", help="Add to the file if it exists, keeping all it holds."
        ),
        click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to the screen."),
    ):
        command = option(command)
    return command


def write_template(template: NewTemplate, out: Path | None, if_exists: IfExists | None) -> None:
    if out is None:
        sys.stdout.buffer.write(template.templates.content)
    else:
        template.save(out, if_exists or "refuse")
        warn(f"Wrote {out}: {', '.join(template.fields)}.")
