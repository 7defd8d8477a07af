import sys
from collections.abc import Iterator

import click

from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import current_home, current_views, progress_line, since_option, site_option, until_option
from pagetrail.views.records.reader import RecordFilter, StoredRecord, concept_counts, select_records

_SOURCES = ["all", "template", "json-ld", "microdata", "rdfa", "opengraph"]
_ORDERS = {"recent": "last_seen", "in-view": "in_view"}


@click.command()
@click.argument("concept", required=False)
@click.option("--format", "form", type=click.Choice(["text", "json", "jsonl", "csv", "parquet"]), default="text")
@site_option
@since_option
@until_option
@click.option("--source", type=click.Choice(_SOURCES), help="By default, a template's records hide the page's own.")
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
    views = current_views(current_home())
    known = concept_counts(views)
    spelt = {"".join(name.casefold().split()): name for name in known}
    concept = concept and spelt.get("".join(concept.casefold().split()), concept)
    if not known or (concept and concept not in known):
        warn(f"There are no such records. Concepts: {', '.join(list(known)[:20]) or 'none yet'}")
    only = RecordFilter(concept, site, since, until, source, order=_ORDERS[sort])
    # One transaction, so that a table's columns fit its rows.
    views.execute("BEGIN")
    records = _with_progress(select_records(views, only, -1 if limit is None else limit))
    if form == "csv":
        from pagetrail.exchange.tables import records_csv

        sys.stdout.buffer.writelines(records_csv(views, only, records))
    elif form == "parquet":
        from pagetrail.exchange.parquet import write_records

        write_records(records, sys.stdout.buffer)
    else:
        for record in records:
            _print(record) if form == "text" else say_json(record.as_json())


def _with_progress(records: Iterator[StoredRecord]) -> Iterator[StoredRecord]:
    with progress_line() as show:
        for count, record in enumerate(records, 1):
            if count % 5000 == 0 and not sys.stdout.isatty():
                show(f"{count:,} records written")
            yield record


def _print(record: StoredRecord) -> None:
    say(f"{record.concept} {record.id or ''}".rstrip() + f"  {record.url}  ({record.in_view / 1000:.0f} s in view)")
    for name, field in record.fields.items():
        earlier = [" | ".join(values) for _, values in record.history[name][-4:-1]]
        remarks = [f"was {', '.join(reversed(earlier))}"] * bool(earlier) + [field.origin] * (field.origin != "found")
        say(f"  {name}: {' | '.join(field.values)}" + f"  ({'; '.join(remarks)})" * bool(remarks))
