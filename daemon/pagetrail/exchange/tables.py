"""Records and reports as spreadsheets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec import to_builtins

from pagetrail.spreadsheet import csv_lines
from pagetrail.times import local_time
from pagetrail.views.records.reader import StoredRecord
from pagetrail.views.report.model import FormFigures, Report

REPORT_TABLES = ("blocks", "records", "forms", "rage_clicks", "dead_clicks", "block_paths", "page_paths")
_STANDARD_COLUMNS = {"money": "amount", "date": "ISO", "datetime": "ISO"}
_RECORD_DETAILS = ("seconds_in_view", "first_seen", "last_seen", "site", "url", "source", "repaired")


@dataclass
class SheetField:
    """A field's columns. A price or a date also gets its standard spelling, and a changed field its history."""

    name: str
    spelt_as: str = ""
    has_changed: bool = False

    def headings(self) -> Iterator[str]:
        yield self.name
        if self.spelt_as:
            yield f"{self.name} {self.spelt_as}"
        if self.has_changed:
            yield f"{self.name} changes"

    def cells(self, record: StoredRecord) -> Iterator[str]:
        field = record.fields.get(self.name)
        yield " | ".join(field.values) if field else ""
        if self.spelt_as:
            yield next((typed.value for typed in field.typed if typed), "") if field else ""
        if self.has_changed:
            changes = record.history.get(self.name, [])
            steps = (f"{local_time(time):%Y-%m-%d}: {' | '.join(values)}" for time, values in changes)
            yield " → ".join(steps) if len(changes) > 1 else ""


def sheet_fields(records: Iterable[StoredRecord]) -> list[SheetField]:
    fields: dict[str, SheetField] = {}
    for record in records:
        for name, field in record.fields.items():
            known = fields.setdefault(name, SheetField(name))
            for typed in filter(None, field.typed):
                known.spelt_as = known.spelt_as or _STANDARD_COLUMNS.get(typed.type, "")
            known.has_changed |= len(record.history[name]) > 1
    return list(fields.values())


def records_csv(fields: list[SheetField], records: Iterable[StoredRecord]) -> Iterator[bytes]:
    """A row a record."""

    def row(record: StoredRecord) -> list[object]:
        times = (f"{local_time(time):%Y-%m-%d %H:%M:%S}" for time in (record.first_seen, record.last_seen))
        details = [record.in_view / 1000, *times, record.site, record.url, record.source, ", ".join(record.repaired)]
        return [record.concept, record.id, *(cell for field in fields for cell in field.cells(record)), *details]

    heading = ["concept", "id", *(heading for field in fields for heading in field.headings())]
    heading += [f"record {name}" if name in heading else name for name in _RECORD_DETAILS]
    return csv_lines(heading, map(row, records))


def report_csv(reports: Iterable[Report], table: str) -> Iterator[bytes]:
    rows = [
        {"site": report.site, "pages": report.pages, "selection": report.selection} | row
        for report in reports
        for row in (_form_rows(report.forms) if table == "forms" else _figure_rows(getattr(report, table)))
    ]
    heading = [key for key in (rows[0] if rows else ("site", "pages")) if key not in ("item", "parent")]
    return csv_lines(heading, ([row[key] for key in heading] for row in rows))


def _form_rows(forms: list[FormFigures]) -> Iterator[dict[str, object]]:
    """A row a field, or one empty one for a form that was only submitted."""
    for form in forms:
        for name, reached, stopped in [(each.name, each.reached, each.stopped) for each in form.fields] or [("", 0, 0)]:
            yield {"form": form.name, "name": name, "reached": reached, "stopped": stopped, "submitted": form.submitted}


def _figure_rows(figures: list[object]) -> Iterator[dict[str, object]]:
    for row in to_builtins(figures):
        row |= {f"{level}_interest": visitors for level, visitors in row.pop("interest", {}).items()}
        if "passages" in row:
            row["passages"] = " | ".join(f"{passage['text']} ({passage['visitors']})" for passage in row["passages"])
        yield row
