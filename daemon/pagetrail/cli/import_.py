from pathlib import Path

import click

from pagetrail.api.archives import ImportResult, UnerasedTracesError, import_archives
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_workspace
from pagetrail.wording import counted


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def command(files: tuple[Path, ...]) -> None:
    """Merge backups and study bundles. If any file is refused, nothing changes."""
    try:
        _present(import_archives(current_workspace(), files))
    except UnerasedTracesError as error:
        _present(error.result)
        raise


def _present(result: ImportResult) -> None:
    for remark in result.remarks:
        warn(remark)
    for path, participants in result.participants.items():
        say(f"{path} is from {', '.join(participants)}.")
    if result.replaced or result.removed:
        replaced = counted(result.replaced, "visit")
        say(f"Replaced {replaced} of earlier bundles, and removed {result.removed:,} now left out.")
    say(f"Added {counted(result.actions, 'action')} and {counted(result.snapshots, 'snapshot')}.")
