"""The stored records as a flat table."""

from collections.abc import Iterable, Iterator

from pagetrail.facts.template_history import TemplateHistory
from pagetrail.records.table import ColumnType, FieldType, Table, TableRow, fields_of
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database
from pagetrail.times import local_time
from pagetrail.views.records.reader import RecordFilter, StoredRecord, select_records

_DETAILS: dict[str, ColumnType] = {
    "url": "text",
    "site": "text",
    "first_seen": "time",
    "last_seen": "time",
    "seconds_in_view": "decimal",
}


def stored_table(
    views: Database, only: RecordFilter, limit: int = -1
) -> tuple[dict[str, ColumnType], Iterator[TableRow]]:
    """The columns and the rows. The records are read twice, so that they need not fit in memory."""
    table = Table(_declared_and_found(views, select_records(views, only, limit)), _DETAILS)
    # In UTC, since a column whose offset changes with the season is no column of times to pandas.
    rows = (
        table.row(
            record,
            url=record.url,
            site=record.site,
            first_seen=local_time(record.first_seen, offset=0),
            last_seen=local_time(record.last_seen, offset=0),
            seconds_in_view=record.in_view / 1000,
        )
        for record in select_records(views, only, limit)
    )
    return table.columns, rows


def _declared_and_found(views: Database, records: Iterable[StoredRecord]) -> Iterator[FieldType]:
    """A template's fields have their columns and types, even where no value could be found or read."""
    templates, described = TemplateHistory(views), set()
    for record in records:
        if record.source == "template" and (kind := (record.site, record.concept)) not in described:
            described.add(kind)
            yield from templates.current(host_of(record.site)).fields_of(record.concept)
        yield from fields_of([record])
