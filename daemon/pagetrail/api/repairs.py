"""How the user's templates are faring, and mending those that a site has changed under."""

from pathlib import Path

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.views.outcomes.drifts import Proposal, current_proposals
from pagetrail.views.outcomes.reader import FieldState, TemplateState, field_states, template_states
from pagetrail.views.work import tasks_waiting
lazy from pagetrail.templates.repair.patch import patched


class TemplateHealth(Struct):
    """Each file, field and proposed repair. While tasks are waiting, stored visits are still being read."""

    files: list[TemplateState]
    fields: list[FieldState]
    proposals: list[Proposal]
    tasks_waiting: int


def template_health(workspace: Workspace) -> TemplateHealth:
    with workspace.views() as views:
        files, fields = template_states(views), field_states(views)
        return TemplateHealth(files, fields, current_proposals(views), tasks_waiting(views))


def proposed_repairs(workspace: Workspace, field: str | None = None) -> list[Proposal]:
    """Those for one field, or for all."""
    with workspace.views() as views:
        return [proposal for proposal in current_proposals(views) if field in (None, proposal.drift.field)]


def find_repair(workspace: Workspace, key: str) -> Proposal:
    """The change that is proposed for the drift with this key."""
    for proposal in proposed_repairs(workspace):
        if proposal.drift.key == key and proposal.diff:
            return proposal
    raise PagetrailError("that repair is no longer proposed")


def apply_repair(workspace: Workspace, proposal: Proposal) -> Path:
    """Makes the change in the template file, and gives that file."""
    path = workspace.home.templates / proposal.drift.file
    path.write_bytes(patched(path.read_bytes(), proposal.drift))
    return path
