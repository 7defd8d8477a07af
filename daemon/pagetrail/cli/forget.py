import click

from pagetrail.api.erasing import ErasurePreview, choose_scope, erase, preview_erasure
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import SiteType, current_workspace, since_option, until_option, visitor_option
from pagetrail.errors import PagetrailError


@click.command()
@click.option("--site", "sites", type=SiteType(), multiple=True, help="Only this site and its subdomains.")
@since_option
@until_option
@visitor_option
@click.option("--all", "everything", is_flag=True, help="Every visit. Templates and settings stay.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def command(
    sites: tuple[str, ...], since: int | None, until: int | None, visitor: str | None, everything: bool, yes: bool
) -> None:
    """Erase visits for good, with their snapshots, records, log and RDF. Options given together narrow the choice."""
    site, *other_sites = sites or [None]
    if other_sites:
        raise click.UsageError("give one --site at a time")
    if everything == any(option is not None for option in (site, since, until, visitor)):
        raise click.UsageError("say what to erase: --site, --since, --until or --visitor, or else --all")
    workspace = current_workspace()
    scope = choose_scope(workspace, site, visitor, since, until)
    shown = preview_erasure(workspace, scope)
    _show(shown)
    while not yes:
        click.confirm(
            "Erase for good?" if shown.names else "Erase any that a browser still holds?", abort=True, err=True
        )
        latest = preview_erasure(workspace, scope)
        if latest.agreement == shown.agreement:
            break
        warn("More has been recorded meanwhile.")
        shown = latest
        _show(shown)
    result = erase(workspace, scope)
    say(f"Erased {result.summary}.")
    if site:
        warn(f"Your templates and your choice to record {site} stay. To stop recording: pagetrail sites block {site}")
    if result.problem:
        raise PagetrailError(result.problem)


def _show(preview: ErasurePreview) -> None:
    warn(f"This erases {preview.summary}." if preview.names else "No stored visit matches.")
    for line in preview.details:
        warn(f"  {line}")
    if preview.reaches_demo:
        warn("What matches in the demo's data goes too.")
    if preview.clears_browser:
        warn("The browser that `start --browser` opens loses its history and sign-ins, once it is closed.")
