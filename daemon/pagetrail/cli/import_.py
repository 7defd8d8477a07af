from pathlib import Path

import click

from pagetrail.api.template_folder import notice_templates
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, facts_changed, progress_line, task_progress
from pagetrail.errors import PagetrailError
from pagetrail.exchange.importing import import_files
from pagetrail.facts.database import open_facts
from pagetrail.views.erasing.steps import finish_erasing
from pagetrail.views.problems import leftover_problems
from pagetrail.wording import counted


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def command(files: tuple[Path, ...]) -> None:
    """Merge backups and study bundles. If any file is refused, nothing changes."""
    home = current_home()
    notice_templates(home)
    with progress_line() as show:
        gain = import_files(open_facts(home), home, list(files), show)
    for remark in gain.remarks:
        warn(remark)
    notice_templates(home)
    facts_changed(home)
    with task_progress() as show_tasks:
        finish_erasing(home, show_tasks)
    for path, participants in gain.participants.items():
        say(f"{path} is from {', '.join(participants)}.")
    replaced, removed = gain.correction
    if replaced or removed:
        say(f"Replaced {counted(replaced, 'visit')} of earlier bundles, and removed {removed:,} now left out.")
    say(f"Added {counted(gain.actions, 'action')} and {counted(gain.snapshots, 'snapshot')}.")
    if (replaced or removed) and (problems := leftover_problems(home)):
        raise PagetrailError(" ".join(["not all that was replaced is erased.", *problems]))
