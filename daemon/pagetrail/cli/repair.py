import click

from pagetrail.api.repairs import apply_repair, proposed_repairs
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_workspace


@click.command()
@click.argument("field", required=False)
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def command(field: str | None, yes: bool) -> None:
    """Show the change proposed for each broken field, or for FIELD alone, and make it in the template file."""
    workspace = current_workspace()
    proposals = proposed_repairs(workspace, field)
    if not proposals:
        warn("No repair is proposed.")
    for proposal in proposals:
        for line in (proposal.summary, *proposal.diff):
            say(line)
        if proposal.diff and (yes or click.confirm("Make this change?", err=True)):
            warn(f"Changed {apply_repair(workspace, proposal)}.")
