import sys

import click

from pagetrail.api.records import (
    SOURCES,
    RecordFilter,
    StoredRecord,
    list_records,
    records_as_csv,
    write_records_as_parquet,
)
from pagetrail.cli.output import say, say_json
from pagetrail.cli.shared import current_workspace, since_option, site_option, until_option

_SHOWN_EARLIER_VALUES = 3
_ORDERS = {"recent": "last_seen", "in-view": "in_view"}


@click.command()
@click.argument("concept", required=False)
@click.option("--format", "form", type=click.Choice(["text", "json", "jsonl", "csv", "parquet"]), default="text")
@site_option
@since_option
@until_option
@click.option("--source", type=click.Choice(SOURCES), help="By default, a template's records hide the page's own.")
@click.option("--sort", type=click.Choice(list(_ORDERS)), default="recent", help="By last sight, or by time in view.")
@click.option("-n", "--limit", type=click.IntRange(0, 2**62), metavar="N", help="Only the first N records.")
def command(
    concept: str | None,
    form: str,
    site: str | None,
    since: int | None,
    until: int | None,
    source: str | None,
    sort: str,
    limit: int | None,
) -> None:
    """List stored records. `json` and `jsonl` both print an object a line."""
    if form == "parquet" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text; add `> records.parquet`")
    workspace, most = current_workspace(), -1 if limit is None else limit
    only = RecordFilter(concept, site, since, until, source, order=_ORDERS[sort])
    if form == "csv":
        sys.stdout.buffer.writelines(records_as_csv(workspace, only, most))
    elif form == "parquet":
        write_records_as_parquet(workspace, only, sys.stdout.buffer, most)
    else:
        for record in list_records(workspace, only, most):
            _print(record) if form == "text" else say_json(record.described())


def _print(record: StoredRecord) -> None:
    say(f"{record.concept} {record.id or ''}".rstrip() + f"  {record.url}  ({record.in_view / 1000:.0f} s in view)")
    for name, field in record.fields.items():
        earlier = [" | ".join(values) for _, values in reversed(record.history[name][:-1])][:_SHOWN_EARLIER_VALUES]
        remarks = [f"was {', '.join(earlier)}"] if earlier else []
        remarks += [f"about {value.value}" for value in field.typed if value and value.between]
        if field.origin != "found":
            remarks.append(field.origin)
        line = f"  {name}: {' | '.join(field.values)}"
        say(f"{line}  ({'; '.join(remarks)})" if remarks else line)
