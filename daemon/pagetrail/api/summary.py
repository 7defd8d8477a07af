"""What a snapshot gave, for the popup and the overlay of the browser that is showing it."""

from collections import Counter

from pagetrail.api.workspace import Workspace
from pagetrail.errors import NotFoundError
from pagetrail.facts.own_snapshots import find_own_snapshot
from pagetrail.protocol.tools import Mark, PageSummary, Repair
from pagetrail.records.model import Extraction
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database
from pagetrail.views.outcomes.drifts import current_proposals
from pagetrail.views.outcomes.reader import template_states
from pagetrail.views.pages.readings import load_reading

_MOST_MARKS = 3000
_MOST_PROBLEMS = 10
_MOST_PROBLEMS_A_FILE = 2
_MOST_UNMATCHED = 3


def summarise_snapshot(workspace: Workspace, visitor: str, snapshot: str, *, with_templates: bool) -> PageSummary:
    """Without `with_templates`, it says nothing of the template files: not their names, problems or repairs."""
    with workspace.views() as views:
        version, site = find_own_snapshot(views, visitor, snapshot)
        if (reading := load_reading(views, version)) is None:
            raise NotFoundError("the daemon has not read this page yet")
        extraction = reading.findings.extraction
        blocks = [Mark(block.name, block.level, block.elements, block.id) for block in reading.segmentation.blocks]
        marks = blocks[:_MOST_MARKS] + _field_marks(extraction)[:_MOST_MARKS]
        records = Counter(record.concept for record in extraction.records)
        if not with_templates:
            return PageSummary(marks, templates=[], records=records, problems=[], repairs=[])
        problems = _problems(views, host_of(site), extraction)[:_MOST_PROBLEMS]
        return PageSummary(marks, _outcomes(extraction), records, problems, _repairs(views, extraction))


def _field_marks(extraction: Extraction) -> list[Mark]:
    records = (record for record in extraction.records if record.source == "template")
    return [Mark(name, level=0, elements=field.elements) for record in records for name, field in record.fields.items()]


def _outcomes(extraction: Extraction) -> list[str]:
    """The templates that matched or, if none did, why the first few did not."""
    matched = [outcome for outcome in extraction.outcomes if outcome.matched]
    return [outcome.in_words() for outcome in matched or extraction.outcomes[:_MOST_UNMATCHED]]


def _problems(views: Database, host: str, extraction: Extraction) -> list[str]:
    """Those of broken files that may be for this host, then the page's own. A drift is left to its repair."""
    of_files = [
        f"{state.file}:{problem.line}: {problem.message}"
        for state in template_states(views)
        if state.broken and state.host in (host, None)
        for problem in state.problems[:_MOST_PROBLEMS_A_FILE]
    ]
    drifted = {(drift.file, drift.line) for drift in extraction.drifts}
    return of_files + [str(problem) for problem in extraction.problems if (problem.file, problem.line) not in drifted]


def _repairs(views: Database, extraction: Extraction) -> list[Repair]:
    keys = {drift.key for drift in extraction.drifts}
    if not keys:
        return []
    proposals = (proposal for proposal in current_proposals(views) if proposal.drift.key in keys)
    return [Repair(proposal.drift.key, proposal.summary, proposal.diff) for proposal in proposals]
