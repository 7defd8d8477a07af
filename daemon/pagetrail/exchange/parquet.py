"""Records, activity and attention as Parquet, written a batch at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from pagetrail.activity.tallies import INTEREST_LEVELS
from pagetrail.errors import PagetrailError
from pagetrail.storage.sqlite import Database
from pagetrail.times import local_time
from pagetrail.views.log.reader import LogFilter, read_log
from pagetrail.views.records.reader import RecordFilter, StoredRecord, select_records

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise PagetrailError("Parquet needs pyarrow. Install it with `pip install 'pagetrail[parquet]'`.") from None

Row = dict[str, Any]
_BATCH = 20_000
_TIME, _TEXT, _COUNT = pa.timestamp("ms", "UTC"), pa.string(), pa.int64()
_VALUES = pa.list_(_TEXT)
_RECORDS = pa.schema(
    dict.fromkeys(("concept", "id", "iri", "url", "source"), _TEXT)
    | {"first_seen": _TIME, "last_seen": _TIME, "in_view_ms": _COUNT, "fields": pa.map_(_TEXT, _VALUES)}
    | {"history": pa.list_(pa.struct({"field": _TEXT, "time": _TIME, "values": _VALUES}))}
)
_ENTRY_TEXTS = ("url", "action", "text", "block_id", "block_name", "record", "label", "form", "quote")
_ACTIVITY = pa.schema({"time": _TIME, "visitor": _TEXT, "visit": _TEXT} | dict.fromkeys(_ENTRY_TEXTS, _TEXT))
_ATTENTION = pa.schema(
    {"time": _TIME}
    | dict.fromkeys(("visitor", "visit", "pages", "kind", "id", "interest"), _TEXT)
    | dict.fromkeys(("in_view_ms", "attention_ms", "actions", "clicks"), _COUNT)
)


def write_records(records: Iterable[StoredRecord], output: IO[bytes]) -> None:
    schema, rows = _RECORDS.append(pa.field("site", _TEXT)), map(_record_row, records)
    with pq.ParquetWriter(output, schema) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, schema))


def write_dataset(views: Database, folder: Path, only: LogFilter, show_progress: Callable[[str], None]) -> None:
    """Three tables, each in `day=…/site=…` folders. A record is filed under the day on which it was last seen."""
    if folder.exists() and any(folder.iterdir()):
        raise PagetrailError(f"{folder} is not empty; choose a new folder")
    records = select_records(views, RecordFilter(site=only.site, since=only.since, until=only.until, source="all"))
    for name, schema, rows in (
        ("activity", _ACTIVITY, _entry_rows(views, only)),
        ("attention", _ATTENTION, _attention_rows(views, only)),
        ("records", _RECORDS, map(_record_row, records)),
    ):
        for day, days_rows in groupby(rows, lambda row: local_time(row["time"]).date()):
            show_progress(f"Writing {name} of {day}")
            _write_day(folder / name / f"day={day}", schema, days_rows)


def _write_day(folder: Path, schema: Any, rows: Iterator[Row]) -> None:
    while batch := list(islice(rows, _BATCH)):
        by_site = defaultdict(list)
        for row in batch:
            by_site[row["site"]].append(row)
        for site, its_rows in by_site.items():
            (part := folder / f"site={quote(site, safe='')}").mkdir(parents=True, exist_ok=True)
            pq.write_table(pa.Table.from_pylist(its_rows, schema), part / f"{len([*part.iterdir()])}.parquet")


def _record_row(record: StoredRecord) -> Row:
    changes = ((name, change) for name, history in record.history.items() for change in history)
    return record._asdict() | {
        "time": record.last_seen,
        "in_view_ms": record.in_view,
        "fields": [(name, field.values) for name, field in record.fields.items()],
        "history": [{"field": name, "time": time, "values": values} for name, (time, values) in changes],
    }


def _entry_rows(views: Database, only: LogFilter) -> Iterator[Row]:
    for line in read_log(views, only):
        yield line.entry._asdict() | {"visitor": line.visitor, "visit": line.visit_id, "site": line.site}


def _attention_rows(views: Database, only: LogFilter) -> Iterator[Row]:
    """A row for each block and record that a visit loaded."""
    condition, values = only.condition(views)
    query = f"""
        SELECT entries.time, name, entries.id, page_group, kind, place, interest, in_view, attention, actions, clicks,
            entries.site
        FROM visits entries CROSS JOIN visitors ON visitors.id = entries.visitor
            CROSS JOIN tallies ON visit = entries.number CROSS JOIN items ON items.number = item
        WHERE kind IN ('block', 'record') AND {condition} ORDER BY entries.time"""
    for columns in views.execute(query, values):
        row = dict(zip([*_ATTENTION.names, "site"], columns, strict=True))
        yield row | {"interest": INTEREST_LEVELS[row["interest"]]}
