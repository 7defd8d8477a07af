"""Writing a backup, and importing backups and study bundles."""

from collections.abc import Sequence
from pathlib import Path

from pagetrail.api.template_folder import notice_templates
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.exchange.backup import backup_lines
from pagetrail.exchange.exporting import export_archive
from pagetrail.exchange.importing.merging import ImportResult, import_files
from pagetrail.facts.archiving import freeze
from pagetrail.facts.pseudonyms import settle_pseudonyms
from pagetrail.views.erasing.steps import finish_erasing
from pagetrail.views.problems import leftover_problems

__all__ = ["ImportResult", "UnerasedTracesError", "import_archives", "write_backup"]


class UnerasedTracesError(PagetrailError):
    """An import is done, with this `result`, but traces are left of the visits that it replaced."""

    def __init__(self, result: ImportResult, problems: list[str]) -> None:
        super().__init__(" ".join(["not all that was replaced is erased.", *problems]))
        self.result = result


def write_backup(workspace: Workspace, file: Path) -> int:
    """Writes everything but credentials to the file, in place of any older one. Returns its size in bytes."""
    notice_templates(workspace.home)
    with workspace.facts() as facts, workspace.notices.progress() as show:
        settle_pseudonyms(facts)
        freeze(facts)
        return export_archive(file, "backup", backup_lines(facts, workspace.home), show)


def import_archives(workspace: Workspace, files: Sequence[Path]) -> ImportResult:
    """Merges backups and study bundles into the stored data. If any file is refused, nothing changes."""
    home = workspace.home
    notice_templates(home)
    with workspace.facts() as facts, workspace.notices.progress() as show:
        result = import_files(facts, home, files, show)
    # A backup may have added template files.
    notice_templates(home)
    workspace.facts_changed()
    with workspace.task_progress() as show_tasks:
        finish_erasing(home, show_tasks)
    if (result.replaced or result.removed) and (problems := leftover_problems(home)):
        raise UnerasedTracesError(result, problems)
    return result
