"""How the user's templates are faring, and mending those that a site has changed under."""

from functools import partial

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.repairs import AppliedRepair as AppliedRepair
from pagetrail.facts.repairs import (
    applied_repairs,
    contents_around,
    record_repair,
    record_undoing,
)
from pagetrail.records.names import name_key
from pagetrail.storage.sqlite import Database
from pagetrail.times import now
from pagetrail.views.outcomes.drifts import current_redesigns
from pagetrail.views.outcomes.reader import FieldState, TemplateState, field_states, template_states
from pagetrail.views.outcomes.stopped import Stoppage, stoppages
from pagetrail.views.work import tasks_waiting
lazy from pagetrail.api.template_files import changing_file, read_file
lazy from pagetrail.templates.read.file import read_template_file
lazy from pagetrail.templates.repair.reverting import reverted
lazy from pagetrail.views.outcomes.proposals import Proposal as Proposal
lazy from pagetrail.views.outcomes.proposals import plan_repair

# On how many stored pages a repair is checked before it is shown, and before it is made.
_PAGES_TO_SHOW = 30
_PAGES_TO_APPLY = 1000


class EditedSinceError(PagetrailError):
    """A repair cannot be undone without losing a later edit."""


class TemplateHealth(Struct):
    """Each file, field and repair. While tasks are waiting, stored visits are still being read."""

    files: list[TemplateState]
    fields: list[FieldState]
    stoppages: list[Stoppage]
    proposals: list[Proposal]
    applied: list[AppliedRepair]
    tasks_waiting: int


def template_health(workspace: Workspace) -> TemplateHealth:
    with workspace.views() as views:
        return TemplateHealth(
            files=template_states(views),
            fields=field_states(views),
            stoppages=stoppages(views),
            proposals=current_proposals(views),
            applied=applied_repairs(views),
            tasks_waiting=tasks_waiting(views),
        )


def current_proposals(views: Database, page: int | None = None) -> list[Proposal]:
    """One for each template that a site has changed under: on this page version, or on any."""
    redesigns = [each for each in current_redesigns(views) if page is None or page in each.pages]
    return [plan.proposal for each in redesigns if (plan := plan_repair(views, each, _PAGES_TO_SHOW))]


def proposed_repairs(workspace: Workspace, name: str | None = None) -> list[Proposal]:
    """All, or those with this key, file or template, or that mend this field."""
    with workspace.views() as views:
        return [each for each in current_proposals(views) if name is None or name_key(name) in _names_of(each)]


def apply_repair(workspace: Workspace, key: str, along_with: AppliedRepair | None = None) -> AppliedRepair:
    """Checks the proposal on more pages than were needed to show it, and makes all its changes at once."""
    with workspace.views() as views:
        for redesign in current_redesigns(views):
            shown = plan_repair(views, redesign, _PAGES_TO_SHOW)
            if shown and shown.proposal.key == key:
                proposal, before, after = plan_repair(views, redesign, _PAGES_TO_APPLY) or shown
                break
        else:
            raise PagetrailError("that repair is no longer proposed")
    if proposal.refusal:
        raise PagetrailError(f"{proposal.file} was not changed, since {proposal.refusal}")
    if proposal.key != key:
        raise PagetrailError("on more pages, other selectors proved better; look at the new proposal")
    with changing_file(workspace, proposal.file, before, after) as facts:
        return record_repair(facts, proposal.file, proposal.template, after, along_with.time if along_with else now())


def latest_repairs(workspace: Workspace) -> list[AppliedRepair]:
    """The latest repair and those that were made along with it, newest first."""
    with workspace.views() as views:
        applied = applied_repairs(views)
    return [each for each in applied if each.time == applied[0].time]


def undo_repair(workspace: Workspace, number: int | None = None, *, force: bool = False) -> AppliedRepair:
    """Takes that repair, or the latest, out of its file. Only `force` gives up later edits for that."""
    with workspace.views() as views:
        repair = next((each for each in applied_repairs(views) if number in (None, each.number)), None)
        if repair is None:
            raise PagetrailError("there is no repair to undo" if number is None else "that repair cannot be undone now")
        before, after = contents_around(views, repair)
    current = read_file(workspace, repair.file)
    revert = partial(reverted, before=before, after=after)
    content = revert(current)
    if content is not None and read_template_file("", content).usable:
        with changing_file(workspace, repair.file, current, content) as facts:
            record_undoing(facts, repair, content, lambda stored: revert(stored) or stored)
    elif force:
        with changing_file(workspace, repair.file, current, before) as facts:
            record_undoing(facts, repair, before, lambda stored: before)
    else:
        raise EditedSinceError(f"{repair.file} has been edited since the repair, and undoing it would lose those edits")
    return repair


def _names_of(proposal: Proposal) -> set[str]:
    fields = [*(change.field for change in proposal.changes), *proposal.unmended]
    attributes = (field.rpartition(".")[2] for field in fields)
    return set(map(name_key, (proposal.key, proposal.file, proposal.template, *fields, *attributes)))
