"""A table a concept, and one record with its history."""

from collections import Counter
from collections.abc import Iterator

import msgspec
from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.exchange.tables import records_csv
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, download, screen
from pagetrail.views.records.reader import RecordFilter, concept_counts, select_records

routes = web.RouteTableDef()
_ROWS = 100
_COLUMNS = 12


@routes.get("/records")
@screen("records")
def table(asked: Asked) -> Context:
    only, start = _chosen(asked), asked.number("start") or 0
    records = list(select_records(asked.views, only, _ROWS + 1, start))
    names = Counter(name for record in records for name in record.fields)
    commonest = {name for name, _ in names.most_common(_COLUMNS)}
    sites = asked.views.execute("SELECT DISTINCT site FROM concepts WHERE concept = ?", [only.concept])
    return {
        "concepts": concept_counts(asked.views),
        "only": only,
        "sites": [site for (site,) in sites],
        "columns": [name for name in names if name in commonest],
        "records": records[:_ROWS],
        "more": start + _ROWS if records[_ROWS:] else None,
    }


@routes.get("/records.{format:csv|jsonl}")
@download
def whole_table(asked: Asked) -> tuple[str, Iterator[bytes]]:
    only = _chosen(asked)
    if asked.text("format") == "csv":
        return f"{only.concept}.csv", records_csv(asked.views, only)
    lines = (msgspec.json.encode(record.as_json()) + b"\n" for record in select_records(asked.views, only))
    return f"{only.concept}.jsonl", lines


@routes.get("/record")
@screen("record")
def one_record(asked: Asked) -> Context:
    if (record := next(select_records(asked.views, RecordFilter(iri=asked.text("iri") or "")), None)) is None:
        raise PagetrailError("this record is not stored")
    query = """
        SELECT visit, title, url, visits.time, coalesce(in_view, 0) FROM (
            SELECT DISTINCT visit FROM sightings JOIN snapshots USING (page) WHERE record = ?
            ORDER BY visit DESC LIMIT ?
        ) JOIN visits ON number = visit JOIN visit_summaries USING (visit)
        LEFT JOIN (SELECT * FROM record_attention WHERE record = ?) USING (visit) ORDER BY visits.time DESC"""
    return {"record": record, "visits": asked.views.execute(query, [record.number, _ROWS, record.iri]).fetchall()}


def _chosen(asked: Asked) -> RecordFilter:
    concept = asked.text("concept") or next(iter(concept_counts(asked.views)), "")
    only = RecordFilter(concept, asked.site(), asked.midnight("since"), text=asked.text("words"))
    return only._replace(order=asked.text("sort") or only.order, ascending=bool(asked.text("up")))
