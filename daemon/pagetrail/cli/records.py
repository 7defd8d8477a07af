import click

from pagetrail.cli.output import say_json
from pagetrail.cli.shared import current_home, current_views
from pagetrail.store.records import select_records


@click.command()
@click.argument("concept", required=False)
@click.option("--format", "format_name", type=click.Choice(["json"]), default="json")
def command(concept: str | None, format_name: str) -> None:
    """List stored records, the most recently seen first."""
    condition, values = ("concept = ? COLLATE NOCASE", (concept,)) if concept else ("1", ())
    for record in select_records(current_views(current_home()), condition, values):
        say_json(record.as_json())
