"""Exporting records, activity and attention as Parquet tables."""

from pathlib import Path

from pagetrail.api.workspace import Workspace
from pagetrail.exchange.parquet import write_dataset
from pagetrail.facts.visitors import find_visitor
from pagetrail.views.log.reader import LogFilter


def export_parquet(
    workspace: Workspace,
    folder: Path,
    *,
    since: int | None = None,
    until: int | None = None,
    site: str | None = None,
    visitor: str | None = None,
) -> None:
    """Writes the tables into a new folder. `visitor` is a name or an id."""
    with workspace.views() as views, workspace.notices.progress() as show:
        visitor_id = find_visitor(views, visitor).id if visitor else None
        write_dataset(views, folder, LogFilter(since, until, site, visitor_id), show)
