"""All that is known of one visit."""

from typing import NamedTuple

from pagetrail.activity.entry import LogLine
from pagetrail.activity.tallies import TallyItem
from pagetrail.api.workspace import Workspace
from pagetrail.blocks.model import Block
from pagetrail.errors import NotFoundError
from pagetrail.records.model import Record
from pagetrail.views.log.reader import LogFilter, read_log
from pagetrail.views.log.visits import VisitAttention, VisitSummary, attention_in_visit, visit_summary
from pagetrail.views.pages.readings import load_reading


class VisitDetails(NamedTuple):
    """The blocks and records are the last snapshot's, each with its attention if it came into view."""

    summary: VisitSummary
    lines: list[LogLine]
    blocks: list[tuple[Block, VisitAttention | None]]
    records: list[tuple[Record, VisitAttention | None]]


def visit_details(workspace: Workspace, visit: int, limit: int) -> VisitDetails:
    """With at most `limit` lines, blocks and records."""
    with workspace.views() as views:
        if (summary := visit_summary(views, visit)) is None:
            raise NotFoundError("this visit is not stored")
        attention = attention_in_visit(views, visit)
        reading = load_reading(views, summary.version) if summary.version else None
        blocks = reading.segmentation.blocks[:limit] if reading else []
        records = reading.findings.extraction.records[:limit] if reading else []
        return VisitDetails(
            summary,
            list(read_log(views, LogFilter(visit=visit), limit=limit)),
            [(block, attention.get(TallyItem("block", block.id))) for block in blocks],
            [(record, attention.get(TallyItem("record", record.iri))) for record in records],
        )
