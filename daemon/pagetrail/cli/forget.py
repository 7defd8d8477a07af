from contextlib import closing
from functools import partial

import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import SiteType, current_home, since_option, task_progress, until_option, visitor_option
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.erasing.erasures import END_OF_TIME, ErasureScope
from pagetrail.facts.erasing.visits import Loss, find_loss
from pagetrail.facts.erasing.wording import loss_details, loss_in_words, unwritable_in_words
from pagetrail.facts.visitors import find_visitor
from pagetrail.home import Home
from pagetrail.storage.space import with_room
from pagetrail.views.erasing.steps import forget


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
    home = current_home()
    with closing(open_facts(home)) as facts:
        visitor_id = None if visitor is None else find_visitor(facts, visitor).id
        scope = ErasureScope(site, visitor_id, since or 0, END_OF_TIME if until is None else until)
        preview = partial(with_room, home, lambda: find_loss(facts, scope))
        _show(home, scope, loss := preview())
        while not yes:
            question = "Erase for good?" if loss.names else "Erase any that a browser still holds?"
            click.confirm(question, abort=True, err=True)
            shown, loss = loss, preview()
            if set(loss.names) <= set(shown.names):
                break
            warn("More has been recorded meanwhile.")
            _show(home, scope, loss)
    with task_progress() as show:
        loss = forget(home, scope, show)
    say(f"Erased {loss_in_words(loss)}.")
    if site:
        warn(f"Your templates and your choice to record {site} stay. To stop recording: pagetrail sites block {site}")
    if loss.unwritable:
        raise PagetrailError(unwritable_in_words(loss))


def _show(home: Home, scope: ErasureScope, loss: Loss) -> None:
    warn(f"This erases {loss_in_words(loss)}." if loss.names else "No stored visit matches.")
    for line in loss_details(scope, loss):
        warn(f"  {line}")
    if not scope.visitor and home.demo.facts.exists():
        warn("What matches in the demo's data goes too.")
    if home.browser.exists():
        warn("The browser that `start --browser` opens loses its history and sign-ins, once it is closed.")
