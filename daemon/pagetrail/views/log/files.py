"""The activity folder: a text file and a JSON Lines file for each local day."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

from pagetrail.activity.entry import DAY, LogLine
from pagetrail.home import Home
from pagetrail.printable import printable_json
from pagetrail.storage.files import content_of, replacing, size_of
from pagetrail.storage.sqlite import Condition, Database, scalar
from pagetrail.times import local_time
from pagetrail.views.log.reader import select_lines
from pagetrail.views.unwritten import noting_failure

_ON_DAY = f"(entries.time + offset * 60000) / {DAY} = :day"
_encode = json.JSONEncoder(ensure_ascii=False).encode


def day_paths(home: Home, day: int) -> tuple[Path, Path]:
    name = (date(1970, 1, 1) + timedelta(days=day)).isoformat()
    return home.activity / f"{name}.txt", home.activity / f"{name}.jsonl"


class _Day(NamedTuple):
    """How a day's files were left. `size` is of both, and -1 if they must be written anew."""

    size: int = -1
    last_time: int = 0
    last_arrival: int = 0
    text_checksum: int = 0
    json_checksum: int = 0


def write_day(views: Database, home: Home, day: int) -> None:
    """Appends where the files are as they were left and only later entries were added; otherwise writes them anew."""
    text_path, json_path = paths = day_paths(home, day)
    known, added = _known_day(views, day), f"arrival > :last_arrival AND {_ON_DAY}"
    is_interleaved = f"SELECT 1 FROM entries WHERE {added} AND +time <= :last_time"
    values = {**known._asdict(), "day": day}
    forbid_appending(views, day)
    with noting_failure(views, home, "day", day, text_path):
        if known.size == sum(map(size_of, paths)) and not views.execute(is_interleaved, values).fetchone():
            order = "+entries.time, entries.visitor, entries.number"
            lines = select_lines(views, Condition(added, values), order)
            with text_path.open("ab") as text_file, json_path.open("ab") as json_file:
                known = _write_lines(known, lines, text_file, json_file)
        else:
            near = f"entries.time BETWEEN (:day - 1) * {DAY} AND (:day + 2) * {DAY} AND {_ON_DAY}"
            lines = select_lines(views, Condition(near, values))
            with replacing(home, text_path) as text_file, replacing(home, json_path) as json_file:
                known = _write_lines(_Day(), lines, text_file, json_file)

        if size := sum(map(size_of, paths)):
            row = [day, size, known.last_time, scalar(views, "SELECT max(arrival) FROM entries")]
            views.execute("INSERT OR REPLACE INTO days VALUES (?, ?, ?, ?)", row)
            checksums = [day, known.text_checksum, known.json_checksum]
            views.execute("INSERT OR REPLACE INTO day_checksums VALUES (?, ?, ?)", checksums)
        else:
            text_path.unlink()
            json_path.unlink()
            views.execute("DELETE FROM days WHERE day = ?", [day])
            views.execute("DELETE FROM day_checksums WHERE day = ?", [day])


def forbid_appending(views: Database, day: int) -> None:
    views.execute("UPDATE days SET size = -1 WHERE day = ?", [day])


def day_is_intact(views: Database, home: Home, day: int) -> bool:
    known = _known_day(views, day)
    checksums = [crc32(content_of(path)) for path in day_paths(home, day)]
    return checksums == [known.text_checksum, known.json_checksum] and known.size >= 0


def _known_day(views: Database, day: int) -> _Day:
    query = """
        SELECT size, last_time, last_arrival, text_file, json_file FROM days JOIN day_checksums USING (day)
        WHERE day = ?"""
    return _Day(*views.execute(query, [day]).fetchone() or ())


def _write_lines(before: _Day, lines: Iterable[LogLine], text_file: BinaryIO, json_file: BinaryIO) -> _Day:
    time, text_checksum, json_checksum = before.last_time, before.text_checksum, before.json_checksum
    for line in lines:
        time = line.entry.time
        text_file.write(text := f"{line.as_text(f'{local_time(time, line.entry.offset):%H:%M:%S}')}\n".encode())
        json_file.write(data := f"{printable_json(_encode(line.described().as_json()))}\n".encode())
        text_checksum, json_checksum = crc32(text, text_checksum), crc32(data, json_checksum)
    return before._replace(last_time=time, text_checksum=text_checksum, json_checksum=json_checksum)
