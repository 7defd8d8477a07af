"""A table a concept, and one record with its history."""

from collections import Counter
from collections.abc import Iterator

from aiohttp import web

from pagetrail.api.records import (
    RecordFilter,
    list_concepts,
    list_records,
    record_details,
    records_as_csv,
    sites_of_concept,
)
from pagetrail.printable import json_line
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, download, screen

routes = web.RouteTableDef()
_ROWS = 100
_COLUMNS = 12


@routes.get("/records")
@screen("records")
def table(asked: Asked) -> Context:
    only, start = _chosen(asked), asked.number("start") or 0
    records = list(list_records(asked.workspace, only, _ROWS + 1, start))
    names = Counter(name for record in records for name in record.fields)
    commonest = {name for name, _ in names.most_common(_COLUMNS)}
    return {
        "concepts": list_concepts(asked.workspace),
        "only": only,
        "sites": sites_of_concept(asked.workspace, only.concept or ""),
        "columns": [name for name in names if name in commonest],
        "records": records[:_ROWS],
        "more": start + _ROWS if records[_ROWS:] else None,
    }


@routes.get("/records.{format:csv|jsonl}")
@download
def whole_table(asked: Asked) -> tuple[str, Iterator[bytes]]:
    only = _chosen(asked)
    if asked.text("format") == "csv":
        return f"{only.concept}.csv", records_as_csv(asked.workspace, only)
    lines = (f"{json_line(record.described())}\n".encode() for record in list_records(asked.workspace, only))
    return f"{only.concept}.jsonl", lines


@routes.get("/record")
@screen("record")
def one_record(asked: Asked) -> Context:
    return record_details(asked.workspace, asked.text("iri") or "", _ROWS)._asdict()


def _chosen(asked: Asked) -> RecordFilter:
    concept = asked.text("concept") or next(iter(list_concepts(asked.workspace)), "")
    only = RecordFilter(concept, asked.site(), asked.midnight("since"), text=asked.text("words"))
    return only._replace(order=asked.text("sort") or only.order, ascending=bool(asked.text("up")))
