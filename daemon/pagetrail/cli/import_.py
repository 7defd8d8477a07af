from pathlib import Path

import click

from pagetrail.activity.wording import counted
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, facts_changed, progress_line
from pagetrail.cli.templates_state import notice_templates
from pagetrail.exchange.importing import import_files
from pagetrail.store.database import open_facts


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
    say(f"Added {counted(gain.actions, 'action')} and {counted(gain.snapshots, 'snapshot')}.")
