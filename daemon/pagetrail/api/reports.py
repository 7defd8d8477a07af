"""How each group of pages was used."""

from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.api.workspace import Workspace
from pagetrail.blocks.model import Block
from pagetrail.errors import NotFoundError
from pagetrail.exchange.tables import REPORT_TABLES as REPORT_TABLES
from pagetrail.exchange.tables import report_csv as report_csv
from pagetrail.facts.visitors import find_group, find_visitor, list_groups
from pagetrail.storage.sqlite import Database
from pagetrail.views.report.behind import ReportFigure as ReportFigure
from pagetrail.views.report.model import BlockFigures as BlockFigures
from pagetrail.views.report.model import Cohort as Cohort
from pagetrail.views.report.model import PageGroup
from pagetrail.views.report.model import RecordFigures as RecordFigures
from pagetrail.views.report.model import Report as Report
from pagetrail.views.report.reader import MOST_ROWS as MOST_ROWS
from pagetrail.views.report.reader import ReportReader
from pagetrail.views.report.totals import find_page_group, page_groups


class CohortReport(NamedTuple):
    """`layout` has the blocks of the latest page version, to draw the report on."""

    cohort: Cohort
    report: Report
    layout: list[Block]


class GroupReports(NamedTuple):
    pages: PageGroup
    sides: list[CohortReport]


def list_reports(
    workspace: Workspace, cohorts: list[Cohort], site: str | None, pages: str | None, most_rows: int = MOST_ROWS
) -> Iterator[Report]:
    """One for each cohort and each group of pages whose name holds the words `pages`, the most visited first."""
    with workspace.views() as views:
        cohorts = [_as_stored(views, cohort) for cohort in cohorts]
        groups = {group.item: group for cohort in cohorts for group in page_groups(views, site, cohort)}
        wanted = [group for group in groups.values() if (pages or "").casefold() in group.name.casefold()]
        if not wanted:
            workspace.notices.remark("No visit matches.")
        for group in wanted:
            yield from (ReportReader(views, group, cohort, most_rows).report() for cohort in cohorts)


def list_page_groups(workspace: Workspace, site: str | None) -> list[PageGroup]:
    with workspace.views() as views:
        return page_groups(views, site, limit=MOST_ROWS)


def report_on_group(workspace: Workspace, item: int, cohorts: list[Cohort], most_rows: int = MOST_ROWS) -> GroupReports:
    with workspace.views() as views:
        if (pages := find_page_group(views, item)) is None:
            raise NotFoundError("no visit to these pages is stored")
        readers = [(cohort, ReportReader(views, pages, cohort, most_rows)) for cohort in cohorts]
        return GroupReports(pages, [CohortReport(cohort, each.report(), each.layout()) for cohort, each in readers])


def visitor_groups(workspace: Workspace) -> list[str]:
    with workspace.facts() as facts:
        return list_groups(facts)


def _as_stored(views: Database, cohort: Cohort) -> Cohort:
    group = cohort.group and find_group(views, cohort.group)
    return cohort._replace(group=group, visitor=find_visitor(views, cohort.visitor).id if cohort.visitor else None)
