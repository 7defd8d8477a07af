"""Exporting records, activity and attention as Parquet tables."""

from pathlib import Path

from pagetrail.api.activity import LogFilter, with_visitor_id
from pagetrail.api.workspace import Workspace
from pagetrail.exchange.parquet import write_dataset


def export_parquet(workspace: Workspace, folder: Path, only: LogFilter) -> None:
    """Writes the tables into a new folder."""
    with workspace.views() as views, workspace.notices.progress() as show:
        write_dataset(views, folder, with_visitor_id(views, only), show)
