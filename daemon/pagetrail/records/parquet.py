"""Flat tables as Parquet, written a batch at a time. Importing this needs the extra `parquet`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import IO

from pagetrail.errors import PagetrailError
from pagetrail.records.table import ColumnType, TableRow

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise PagetrailError("Parquet needs pyarrow. Install it with `pip install 'pagetrail[parquet]'`.") from None

Columns = Mapping[str, ColumnType]
_CELLS_A_BATCH = 400_000
_ARROW_TYPES = {
    "text": pa.string(),
    "integer": pa.int64(),
    "decimal": pa.float64(),
    "date": pa.timestamp("ms"),
    "time": pa.timestamp("ms", "UTC"),
}


def write_parquet(columns: Columns, rows: Iterable[TableRow], output: IO[bytes] | Path | str) -> None:
    """The file's schema follows from the columns alone, so it is the same whatever the rows hold, and with none."""
    schema = pa.schema({name: _ARROW_TYPES[kind] for name, kind in columns.items()})
    with pq.ParquetWriter(output, schema) as writer:
        for batch in in_batches(columns, rows):
            writer.write_table(pa.Table.from_pylist(batch, schema))


def write_parquet_file(columns: Columns, rows: Iterable[TableRow], path: Path) -> None:
    """A failure leaves the file as it was, and never a part of the table that would pass for the whole."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as output:
            write_parquet(columns, rows, output)
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def in_batches(columns: Columns, rows: Iterable[TableRow]) -> Iterator[list[TableRow]]:
    """As many rows at a time as are fit to hold in memory."""
    remaining, size = iter(rows), max(_CELLS_A_BATCH // len(columns), 1)
    while batch := list(islice(remaining, size)):
        yield batch
