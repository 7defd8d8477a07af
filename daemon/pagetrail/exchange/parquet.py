"""Activity, attention, records and their changes as a folder of Parquet tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from pagetrail.activity.tallies import INTEREST_LEVELS
from pagetrail.errors import PagetrailError
from pagetrail.records.parquet import Columns, in_batches, write_parquet
from pagetrail.records.table import SEPARATOR, TableRow
from pagetrail.storage.sqlite import Database
from pagetrail.times import local_time
from pagetrail.views.log.reader import LogFilter, read_log
from pagetrail.views.records.reader import RecordFilter, select_records
from pagetrail.views.records.table import stored_table
from pagetrail.views.report.loadings import read_loadings

_VISIT: Columns = {"time": "time", "visitor": "text", "visit": "text"}
_ENTRY_TEXTS = ("url", "action", "text", "block_id", "block_name", "record", "label", "form", "quote")
_ACTIVITY: Columns = {**_VISIT, **dict.fromkeys(_ENTRY_TEXTS, "text")}
_ATTENTION: Columns = {
    **_VISIT,
    **dict.fromkeys(("pages", "kind", "id", "interest"), "text"),
    **dict.fromkeys(("in_view_ms", "attention_ms", "actions", "clicks"), "integer"),
}
_HISTORY: Columns = {"iri": "text", "field": "text", "time": "time", "value": "text"}


def write_dataset(views: Database, folder: Path, only: LogFilter, show_progress: Callable[[str], None]) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise PagetrailError(f"{folder} is not empty; choose a new folder")
    for name, columns, rows in (
        ("activity", _ACTIVITY, _entry_rows(views, only)),
        ("attention", _ATTENTION, _attention_rows(views, only)),
    ):
        for day, days_rows in groupby(rows, _day_of):
            show_progress(f"Writing {name} of {day}")
            _write_by_site(folder / name / f"day={day}", columns, days_rows)
    show_progress("Writing records")
    # One file each: records can have hundreds of columns, which every small file would describe again.
    records = RecordFilter(site=only.site, since=only.since, until=only.until, source="all")
    write_parquet(*stored_table(views, records), _next_file(folder / "records"))
    write_parquet(_HISTORY, _history_rows(views, records), _next_file(folder / "history"))


def _write_by_site(folder: Path, columns: Columns, rows: Iterator[TableRow]) -> None:
    for batch in in_batches(columns, rows):
        by_site = defaultdict(list)
        for row in batch:
            by_site[str(row["site"])].append(row)
        for site, its_rows in by_site.items():
            write_parquet(columns, its_rows, _next_file(folder / f"site={quote(site, safe='')}"))


def _next_file(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{len([*folder.iterdir()])}.parquet"


def _day_of(row: TableRow) -> date:
    assert isinstance(row["time"], int)
    return local_time(row["time"]).date()


def _entry_rows(views: Database, only: LogFilter) -> Iterator[TableRow]:
    for line in read_log(views, only):
        yield line.entry._asdict() | {"visitor": line.visitor, "visit": line.visit_id, "site": line.site}


def _attention_rows(views: Database, only: LogFilter) -> Iterator[TableRow]:
    for loading in read_loadings(views, only):
        yield loading._asdict() | {"interest": INTEREST_LEVELS[loading.interest]}


def _history_rows(views: Database, only: RecordFilter) -> Iterator[TableRow]:
    for record in select_records(views, only):
        for name, changes in record.history.items():
            for time, values in changes:
                yield {"iri": record.iri, "field": name, "time": time, "value": SEPARATOR.join(values)}
