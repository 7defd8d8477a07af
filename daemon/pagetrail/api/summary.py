"""What a snapshot gave, for the popup and the overlay of the browser that is showing it."""

from collections import Counter

from pagetrail.api.repairs import current_proposals
from pagetrail.api.workspace import Workspace
from pagetrail.errors import NotFoundError
from pagetrail.facts.own_snapshots import find_own_snapshot
from pagetrail.facts.repairs import applied_repairs
from pagetrail.protocol.tools import MadeRepair, Mark, PageSummary, Repair
from pagetrail.records.model import Extraction
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database
from pagetrail.times import now
from pagetrail.views.outcomes.reader import template_states
from pagetrail.views.outcomes.stopped import stoppages
from pagetrail.views.pages.readings import load_reading
from pagetrail.wording import relative_time
lazy from pagetrail.views.outcomes.proposals import Proposal

_MOST_MARKS = 3000
_MOST_PROBLEMS = 10
_MOST_PROBLEMS_A_FILE = 2
_MOST_UNMATCHED = 3
_MOST_VALUES = 4
_RECENT_MILLISECONDS = 3_600_000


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
        repairs = [_repair(proposal) for proposal in current_proposals(views, version)] if extraction.drifts else []
        return PageSummary(marks, _outcomes(extraction), records, problems, repairs, _made_repairs(views, extraction))


def _field_marks(extraction: Extraction) -> list[Mark]:
    records = (record for record in extraction.records if record.source == "template")
    return [Mark(name, level=0, elements=field.elements) for record in records for name, field in record.fields.items()]


def _outcomes(extraction: Extraction) -> list[str]:
    """The templates that matched or, if none did, why the first few did not."""
    matched = [outcome for outcome in extraction.outcomes if outcome.matched]
    return [outcome.in_words() for outcome in matched or extraction.outcomes[:_MOST_UNMATCHED]]


def _problems(views: Database, host: str, extraction: Extraction) -> list[str]:
    """Those of this host's broken files, of its templates, and the page's own. A drift is left to its repair."""
    of_files = [
        f"{state.file}:{problem.line}: {problem.message}"
        for state in template_states(views)
        if state.broken and state.host in (host, None)
        for problem in state.problems[:_MOST_PROBLEMS_A_FILE]
    ]
    lacking = {(outcome.file, outcome.template) for outcome in extraction.outcomes if outcome.is_lacking}
    stopped = [stoppage.in_words() for stoppage in stoppages(views, lacking)] if lacking else []
    drifted = {(drift.file, drift.line) for drift in extraction.drifts}
    own = [str(problem) for problem in extraction.problems if (problem.file, problem.line) not in drifted]
    return of_files + stopped + own


def _repair(proposal: Proposal) -> Repair:
    values = [change.in_words() for change in proposal.check.preview if change.is_new][:_MOST_VALUES]
    if proposal.refusal:
        return Repair(proposal.key, proposal.summary, diff=[], values=[], verdict=proposal.verdict)
    return Repair(proposal.key, proposal.summary, proposal.diff, values, proposal.verdict)


def _made_repairs(views: Database, extraction: Extraction) -> list[MadeRepair]:
    matched = {outcome.template for outcome in extraction.outcomes if outcome.matched}
    files = {outcome.file for outcome in extraction.outcomes}
    return [
        MadeRepair(repair.number, f'"{repair.template}" was repaired {relative_time(repair.time, now())}.')
        for repair in applied_repairs(views)
        if repair.template in matched and repair.file in files and now() - repair.time < _RECENT_MILLISECONDS
    ][:1]
