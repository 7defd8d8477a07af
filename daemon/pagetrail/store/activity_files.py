"""The activity folder: a text file and a JSON Lines file for each local day."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import BinaryIO

from pagetrail.activity.entry import DAY, LogLine, local_time
from pagetrail.home import Home
from pagetrail.printable import printable_json
from pagetrail.store.database import Database, scalar
from pagetrail.store.files import replacing, size_of
from pagetrail.store.log import select_lines

_ON_DAY = f"(entries.time + offset * 60000) / {DAY} = ?"
_encode = json.JSONEncoder(ensure_ascii=False).encode


def day_paths(home: Home, day: int) -> tuple[Path, Path]:
    name = (date(1970, 1, 1) + timedelta(days=day)).isoformat()
    return home.activity / f"{name}.txt", home.activity / f"{name}.jsonl"


def write_day(views: Database, home: Home, day: int) -> None:
    """Appends where the files are as they were left and only later entries were added; otherwise writes them anew."""
    text_path, json_path = paths = day_paths(home, day)
    known = views.execute("SELECT size, last_time, last_arrival FROM days WHERE day = ?", [day]).fetchone()
    size, last_time, last_arrival = known or (-1, 0, 0)
    added = f"arrival > ? AND {_ON_DAY}"
    if size == sum(map(size_of, paths)) and not scalar(
        views, f"SELECT 1 FROM entries WHERE {added} AND +time <= ?", last_arrival, day, last_time
    ):
        lines = select_lines(views, added, [last_arrival, day], order="+entries.time, entries.visitor, entries.number")
        with text_path.open("ab") as text_file, json_path.open("ab") as json_file:
            last_time = _write_lines(lines, text_file, json_file) or last_time
    else:
        near = f"entries.time BETWEEN ? AND ? AND {_ON_DAY}"
        lines = select_lines(views, near, [(day - 1) * DAY, (day + 2) * DAY, day])
        with replacing(home, text_path) as text_file, replacing(home, json_path) as json_file:
            last_time = _write_lines(lines, text_file, json_file)

    if size := sum(map(size_of, paths)):
        row = [day, size, last_time, scalar(views, "SELECT max(arrival) FROM entries")]
        views.execute("INSERT OR REPLACE INTO days VALUES (?, ?, ?, ?)", row)
    else:
        views.execute("DELETE FROM days WHERE day = ?", [day])
        text_path.unlink()
        json_path.unlink()


def forbid_appending(views: Database, day: int) -> None:
    views.execute("UPDATE days SET size = -1 WHERE day = ?", [day])


def _write_lines(lines: Iterable[LogLine], text_file: BinaryIO, json_file: BinaryIO) -> int:
    """The time of the last line, or 0."""
    time = 0
    for line in lines:
        time = line.entry.time
        text_file.write(f"{line.as_text(f'{local_time(time, line.entry.offset):%H:%M:%S}')}\n".encode())
        json_file.write(f"{printable_json(_encode(line.as_json()))}\n".encode())
    return time
