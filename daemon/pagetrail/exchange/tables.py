"""Records and reports as flat tables."""

from collections.abc import Iterable, Iterator
from typing import Any

from pagetrail.spreadsheet import csv_lines
from pagetrail.storage.sqlite import Database
from pagetrail.times import local_time
from pagetrail.views.records.reader import RecordFilter, StoredRecord, field_columns, select_records

REPORT_TABLES = ("blocks", "records", "forms", "rage_clicks", "dead_clicks", "block_paths", "page_paths")


def records_csv(views: Database, only: RecordFilter, records: Iterable[StoredRecord] | None = None) -> Iterator[bytes]:
    """A row a record. A price also gets its bare amount, and a field that has ever changed gets its history."""
    columns = field_columns(views, only)
    heading = ["concept", "id"]
    for name, is_money, has_changed in columns:
        heading += [name, *[f"{name} amount"] * is_money, *[f"{name} changes"] * has_changed]

    def row(record: StoredRecord) -> list[object]:
        cells: list[object] = [record.concept, record.id]
        for name, is_money, has_changed in columns:
            field = record.fields.get(name)
            cells.append(field and " | ".join(field.values))
            cells += [next((typed.value for typed in field.typed if typed), "") if field else ""] * is_money
            cells += [_changes(record, name)] * has_changed
        times = (f"{local_time(time):%Y-%m-%d %H:%M:%S}" for time in (record.first_seen, record.last_seen))
        repaired = ", ".join(name for name, field in record.fields.items() if field.origin == "repaired")
        return [*cells, record.in_view / 1000, *times, record.site, record.url, record.source, repaired]

    ending = ["seconds_in_view", "first_seen", "last_seen", "site", "url", "source", "repaired"]
    ending = [f"record {name}" if name in heading else name for name in ending]
    return csv_lines(heading + ending, map(row, select_records(views, only) if records is None else records))


def report_csv(reports: Iterable[dict[str, Any]], table: str) -> Iterator[bytes]:
    rows = [
        {key: report[key] for key in ("site", "pages", "selection") if key in report} | row
        for report in reports
        for row in _flat_rows(report, table)
    ]
    heading = [key for key in (rows[0] if rows else ("site", "pages")) if key not in ("item", "stop")]
    return csv_lines(heading, ([row[key] for key in heading] for row in rows))


def _flat_rows(report: dict[str, Any], table: str) -> Iterator[dict[str, Any]]:
    for row in map(dict, report[table]):
        if table == "forms":
            fields = row["fields"] or [{"name": "", "reached": 0, "stopped": 0}]
            yield from ({"form": row["name"], **field, "submitted": row["submitted"]} for field in fields)
            continue
        row |= {f"{level}_interest": visitors for level, visitors in row.pop("interest", {}).items()}
        if "passages" in row:
            row["passages"] = " | ".join(f"{passage['text']} ({passage['visitors']})" for passage in row["passages"])
        yield row


def _changes(record: StoredRecord, name: str) -> str:
    changes = record.history.get(name, [])
    steps = (f"{local_time(time):%Y-%m-%d}: {' | '.join(values)}" for time, values in changes)
    return " → ".join(steps) if len(changes) > 1 else ""
