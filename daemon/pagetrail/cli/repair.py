from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

import click
from msgspec import to_builtins

from pagetrail.api.repairs import (
    AppliedRepair,
    EditedSinceError,
    Proposal,
    apply_repair,
    latest_repairs,
    proposed_repairs,
    undo_repair,
)
from pagetrail.api.workspace import Workspace
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option
from pagetrail.errors import PagetrailError
from pagetrail.wording import counted


@click.command()
@click.argument("field", required=False)
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
@click.option("--undo", is_flag=True, help="Take back the latest repair, or all that the latest --yes made.")
@click.option("--force", is_flag=True, help="With --undo: even if the file's later edits are lost.")
@json_option
def command(field: str | None, yes: bool, undo: bool, force: bool, as_json: bool) -> None:
    """Show the repair proposed for each template that a site has changed under, and make it in the template file.

    FIELD, or a template's or file's name, chooses the repair that mends it. A repair is always made whole.
    With --json nothing is asked, and nothing is changed without --yes.
    """
    if force and not undo:
        raise click.UsageError("--force goes with --undo")
    if undo and field:
        raise click.UsageError("--undo takes no FIELD; it takes the latest repair back")
    workspace = current_workspace()
    if undo:
        if not (repairs := latest_repairs(workspace)):
            raise PagetrailError("there is no repair to undo")
        for each in repairs:
            _undo(workspace, each, force=force, as_json=as_json)
        return
    proposals = proposed_repairs(workspace, field)
    if not proposals:
        warn("No repair is proposed.")
    has_failed, last = False, None
    for proposal in proposals:
        if not as_json:
            for line in _lines(proposal):
                say(line)
        is_wanted = not proposal.refusal and (yes or (not as_json and click.confirm("Make this change?", err=True)))
        repair = _apply(workspace, proposal, last if yes else None) if is_wanted else None
        is_applied, last = repair is not None, repair or last
        has_failed |= is_wanted and not is_applied
        if as_json:
            say_json(to_builtins(proposal) | {"applied": is_applied})
    if has_failed:
        raise SystemExit(1)


def _lines(proposal: Proposal) -> Iterator[str]:
    yield proposal.summary
    for change in proposal.changes:
        yield from (f"{change.name}, line {change.line}:", f"- {change.old}", f"+ {change.new}")
    for url, changes in groupby(proposal.check.harms or proposal.check.preview, attrgetter("url")):
        yield f"On {url}:"
        yield from (f"  {change.in_words()}" for change in changes)
    yield proposal.verdict


def _apply(workspace: Workspace, proposal: Proposal, along_with: AppliedRepair | None) -> AppliedRepair | None:
    """One that fails does not keep the others from being made."""
    try:
        repair = apply_repair(workspace, proposal.key, along_with)
    except PagetrailError as error:
        warn(f"error: {error}")
        return None
    selectors = counted(len(proposal.changes), "selector")
    warn(f"Changed {workspace.home.templates / proposal.file}: {selectors}. To take it back: pagetrail repair --undo")
    return repair


def _undo(workspace: Workspace, repair: AppliedRepair, *, force: bool, as_json: bool) -> None:
    try:
        undo_repair(workspace, repair.number, force=force)
    except EditedSinceError as error:
        raise PagetrailError(f"{error}. To undo it all the same, add --force") from None
    if as_json:
        say_json(to_builtins(repair) | {"undone": True})
    warn(f'Undid the repair of "{repair.template}" in {workspace.home.templates / repair.file}.')
