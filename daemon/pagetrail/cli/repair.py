import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, current_views
from pagetrail.views.outcomes.drifts import apply_proposal, current_proposals


@click.command()
@click.argument("field", required=False)
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def command(field: str | None, yes: bool) -> None:
    """Show the change proposed for each broken field, or for FIELD alone, and make it in the template file."""
    home = current_home()
    views = current_views(home)
    proposals = [each for each in current_proposals(views) if field in (None, each.drift["field"])]
    if not proposals:
        warn("No repair is proposed.")
    for proposal in proposals:
        for line in (proposal.summary, *proposal.diff):
            say(line)
        if proposal.diff and (yes or click.confirm("Make this change?", err=True)):
            apply_proposal(views, home, proposal.drift["key"])
            warn(f"Changed {home.templates / proposal.drift['file']}.")
