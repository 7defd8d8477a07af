import click

from pagetrail.api.visitors import (
    CountedVisitor,
    count_visits,
    disconnect_visitor,
    group_visitors,
    rename_visitor,
    set_visitor_role,
)
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_workspace, json_option
from pagetrail.protocol.roles import PERMISSIONS, KeyRole
from pagetrail.times import now
from pagetrail.wording import counted, relative_time

_PAIRING = {None: "not paired", "owner": "paired", "recorder": "paired as a recorder"}


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List or change visitors. Each paired browser is one, and so is each imported participant."""
    if context.invoked_subcommand:
        return
    visitors = count_visits(current_workspace())
    if not visitors and not as_json:
        warn("There are no visitors yet. `pagetrail status` says how to connect a browser.")
    width = max((len(visitor.name) for visitor in visitors), default=0)
    for visitor in visitors:
        if as_json:
            say_json(visitor)
        else:
            say(f"{visitor.name:{width}}  {counted(visitor.visits, 'visit'):>13}  {_remarks(visitor)}")


def _remarks(visitor: CountedVisitor) -> str:
    remarks = [_PAIRING[visitor.role]]
    if visitor.last_contact:
        remarks.append(f"last heard from {relative_time(round(visitor.last_contact.timestamp() * 1000), now())}")
    if visitor.group:
        remarks.append(f"in group {visitor.group}")
    return ", ".join(remarks)


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give the visitor NAME another name, in past entries too."""
    name, new_name = rename_visitor(current_workspace(), name, new_name)
    say(f"{name} is now {new_name}.")


@command.command("group")
@click.argument("group")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def join_group(group: str, names: tuple[str, ...]) -> None:
    """Put visitors in GROUP, which reports can choose and compare. "" takes them out of theirs."""
    grouping = group_visitors(current_workspace(), names, group)
    where = f"group {grouping.group}" if grouping.group else "no group"
    say(f"{counted(grouping.visitors, 'visitor')} now in {where}.")


@command.command("role")
@click.argument("name")
@click.argument("role", type=click.Choice(list(PERMISSIONS)))
def change_role(name: str, role: KeyRole) -> None:
    """Say what this browser may do. A recorder is denied the dashboard, site choices and templates."""
    visitor = set_visitor_role(current_workspace(), name, role)
    say(f"{visitor.name} now has the role {role}.")


@command.command()
@click.argument("name")
def disconnect(name: str) -> None:
    """Take nothing more from this browser. Its visits stay, and the others go on recording."""
    visitor = disconnect_visitor(current_workspace(), name)
    say(f"Disconnected {visitor.name}." if visitor.paired else f"{visitor.name} was not paired.")
    warn("Its visits stay. To erase them: pagetrail forget --visitor NAME")
