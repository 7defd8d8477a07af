"""All that is known of one visit."""

from typing import NamedTuple

from pagetrail.activity.entry import LogLine
from pagetrail.activity.interests import BlockKey
from pagetrail.activity.tallies import INTEREST_LEVELS, TallyItem
from pagetrail.api.workspace import Workspace
from pagetrail.blocks.model import Block
from pagetrail.errors import NotFoundError
from pagetrail.records.model import Record
from pagetrail.views.log.pictures import shown_in_visit
from pagetrail.views.log.reader import LogFilter, read_log
from pagetrail.views.log.visits import VisitAttention, VisitSummary, attention_in_visit, visit_summary

type Picture = list[tuple[Block, VisitAttention | None]]


class VisitDetails(NamedTuple):
    """`pictures` has the blocks of a few snapshots, and `blocks` those of any snapshot that came into view.

    Each block and record has its attention, if it came into view.
    """

    summary: VisitSummary
    lines: list[LogLine]
    pictures: list[Picture]
    blocks: list[tuple[Block, VisitAttention]]
    records: list[tuple[Record, VisitAttention | None]]


def visit_details(workspace: Workspace, visit: int, limit: int) -> VisitDetails:
    """With at most `limit` lines, blocks and records."""
    with workspace.views() as views:
        if (summary := visit_summary(views, visit)) is None:
            raise NotFoundError("this visit is not stored")
        attention, shown = attention_in_visit(views, visit), shown_in_visit(views, visit)
        lines = list(read_log(views, LogFilter(visit=visit), limit=limit))
    totals = {
        showing: VisitAttention(noticed.total.in_view, INTEREST_LEVELS.index(noticed.total.interest))
        for showing, noticed in shown.noticed.items()
    }
    readings = shown.readings.values()
    records = {record.iri: record for reading in readings for record in reading.findings.extraction.records}
    in_view = [showing for showing in shown.in_outline_order() if totals[showing].in_view]
    return VisitDetails(
        summary,
        lines,
        [[(block, totals.get(BlockKey.of(block))) for block in blocks[:limit]] for blocks in shown.pictures()],
        [(shown.noticed[showing].block, totals[showing]) for showing in in_view[:limit]],
        [(record, attention.get(TallyItem("record", iri))) for iri, record in records.items()][:limit],
    )
