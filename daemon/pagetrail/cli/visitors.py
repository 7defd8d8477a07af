import click

from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_home, facts_changed, json_option
from pagetrail.facts.database import open_facts
from pagetrail.facts.visitors import disconnect_visitor, find_visitor, list_visitors, rename_visitor, set_group
from pagetrail.storage.sqlite import transaction
from pagetrail.times import iso_time, now
from pagetrail.wording import counted, relative_time


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, rename, group or disconnect visitors. Each paired browser is one, and so is each imported participant."""
    if context.invoked_subcommand:
        return
    facts = open_facts(current_home())
    visitors, visits = list_visitors(facts), dict(facts.execute("SELECT visitor, count(*) FROM visits GROUP BY 1"))
    if not visitors and not as_json:
        warn("There are no visitors yet. `pagetrail status` says how to connect a browser.")
    width = max((len(visitor.name) for visitor in visitors), default=0)
    for visitor in visitors:
        count, contact = visits.get(visitor.id, 0), visitor.last_contact
        if as_json:
            say_json({**visitor._asdict(), "last_contact": contact and iso_time(contact), "visits": count})
            continue
        state = "paired" if visitor.paired else "not paired"
        state += f", last heard from {relative_time(contact, now())}" if contact else ""
        group = f", in group {visitor.group}" if visitor.group else ""
        say(f"{visitor.name:{width}}  {counted(count, 'visit'):>13}  {state}{group}")


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give the visitor NAME another name, in past entries too."""
    home = current_home()
    facts = open_facts(home)
    visitor = find_visitor(facts, name)
    new_name = rename_visitor(facts, visitor.id, new_name)
    facts_changed(home)
    say(f"{visitor.name} is now {new_name}.")


@command.command("group")
@click.argument("group")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def join_group(group: str, names: tuple[str, ...]) -> None:
    """Put visitors in GROUP, which reports can choose and compare. "" takes them out of theirs."""
    facts = open_facts(current_home())
    with transaction(facts):
        visitors = {find_visitor(facts, name).id for name in names}
        for visitor in visitors:
            group = set_group(facts, visitor, group)
    say(f"{counted(len(visitors), 'visitor')} now in {f'group {group}' if group else 'no group'}.")


@command.command()
@click.argument("name")
def disconnect(name: str) -> None:
    """Take nothing more from this browser. Its visits stay, and the others go on recording."""
    home = current_home()
    facts = open_facts(home)
    visitor = find_visitor(facts, name)
    disconnect_visitor(facts, visitor.id)
    facts_changed(home)
    say(f"Disconnected {visitor.name}." if visitor.paired else f"{visitor.name} was not paired.")
    warn("Its visits stay. To erase them: pagetrail forget --visitor NAME")
