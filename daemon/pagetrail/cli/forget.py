from contextlib import closing

import click

from pagetrail.activity.wording import counted
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, since_option, site_option, task_progress, until_option, visitor_option
from pagetrail.store.database import open_facts
from pagetrail.store.erasures import END_OF_TIME, Scope
from pagetrail.store.forgetting import Loss, find_loss
from pagetrail.store.visitors import find_visitor
from pagetrail.views.forgetting import forget

_NAMED_SITES = 8


@click.command()
@site_option
@since_option
@until_option
@visitor_option
@click.option("--all", "everything", is_flag=True, help="Every visit. Templates and settings stay.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def command(
    site: str | None, since: int | None, until: int | None, visitor: str | None, everything: bool, yes: bool
) -> None:
    """Erase visits for good, with their snapshots, records, log and RDF. Options given together narrow the choice."""
    if everything == any(option is not None for option in (site, since, until, visitor)):
        raise click.UsageError("say what to erase: --site, --since, --until or --visitor, or else --all")
    home = current_home()
    with closing(open_facts(home)) as facts:
        visitor_id = None if visitor is None else find_visitor(facts, visitor).id
        scope = Scope(site, visitor_id, since or 0, END_OF_TIME if until is None else until)
        loss = find_loss(facts, scope)
    warn(f"This erases {_in_words(loss)}." if loss.visits else "No stored visit matches.")
    if home.browser.exists():
        warn("The browser that `start --browser` opens loses its history and sign-ins, once it is closed.")
    if not yes:
        click.confirm(
            "Erase for good?" if loss.visits else "Erase any that a browser still holds?", abort=True, err=True
        )
    with task_progress() as show:
        loss = forget(home, scope, show)
    if not visitor and home.demo.facts.exists():
        forget(home.demo, scope)
    say(f"Erased {_in_words(loss)}.")
    if site:
        warn(f"Your templates and your choice to record {site} stay. To stop recording: pagetrail sites block {site}")


def _in_words(loss: Loss) -> str:
    others = [counted(len(loss.sites) - _NAMED_SITES, "other site")] if loss.sites[_NAMED_SITES:] else []
    where = f" on {', '.join(loss.sites[:_NAMED_SITES] + others)}" if loss.sites else ""
    parts = f"{counted(loss.actions, 'action')}, {counted(loss.snapshots, 'snapshot')}"
    return f"{counted(loss.visits, 'visit')}{where} ({parts})"
