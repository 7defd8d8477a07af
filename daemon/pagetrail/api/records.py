"""The stored records: one by one, as a table and as files."""

from collections.abc import Iterator
from typing import IO, NamedTuple

from pagetrail.api.workspace import Workspace
from pagetrail.errors import NotFoundError
from pagetrail.storage.sqlite import Database
from pagetrail.views.records.reader import RecordFilter as RecordFilter
from pagetrail.views.records.reader import (
    RecordVisit,
    concept_counts,
    concept_sites,
    record_visits,
    select_records,
)
from pagetrail.views.records.reader import StoredRecord as StoredRecord
lazy from pagetrail.exchange.tables import records_csv, sheet_fields
lazy from pagetrail.records.parquet import write_parquet
lazy from pagetrail.records.table import TableRow
lazy from pagetrail.views.records.table import stored_table

SOURCES = ("all", "template", "json-ld", "microdata", "rdfa", "opengraph")
_NAMED_CONCEPTS = 20


class RecordDetails(NamedTuple):
    record: StoredRecord
    visits: list[RecordVisit]


def list_concepts(workspace: Workspace) -> dict[str, int]:
    """Each concept's number of records. Templates' concepts come first, and then the most numerous."""
    with workspace.views() as views:
        return concept_counts(views)


def sites_of_concept(workspace: Workspace, concept: str) -> list[str]:
    with workspace.views() as views:
        return concept_sites(views, concept)


def list_records(workspace: Workspace, only: RecordFilter, limit: int = -1, start: int = 0) -> Iterator[StoredRecord]:
    with workspace.views() as views:
        yield from workspace.notices.counting(select_records(views, _spelt(workspace, views, only), limit, start))


def record_details(workspace: Workspace, iri: str, most_visits: int) -> RecordDetails:
    with workspace.views() as views:
        if (record := next(select_records(views, RecordFilter(iri=iri)), None)) is None:
            raise NotFoundError("this record is not stored")
        return RecordDetails(record, record_visits(views, record, most_visits))


def table_rows(workspace: Workspace, only: RecordFilter, limit: int = -1) -> list[TableRow]:
    with workspace.views() as views:
        _, rows = stored_table(views, _spelt(workspace, views, only), limit)
        return list(rows)


def records_as_csv(workspace: Workspace, only: RecordFilter, limit: int = -1) -> Iterator[bytes]:
    with workspace.views() as views:
        only = _spelt(workspace, views, only)
        fields = sheet_fields(select_records(views, only))
        yield from records_csv(fields, workspace.notices.counting(select_records(views, only, limit)))


def write_records_as_parquet(workspace: Workspace, only: RecordFilter, output: IO[bytes], limit: int = -1) -> None:
    with workspace.views() as views:
        columns, rows = stored_table(views, _spelt(workspace, views, only), limit)
        write_parquet(columns, workspace.notices.counting(rows), output)


def _spelt(workspace: Workspace, views: Database, only: RecordFilter) -> RecordFilter:
    """With the concept as it is stored: case and spaces do not count."""
    known = concept_counts(views)
    spellings = {"".join(name.casefold().split()): name for name in known}
    concept = only.concept and spellings.get("".join(only.concept.casefold().split()), only.concept)
    if not known or (concept and concept not in known):
        names = ", ".join(list(known)[:_NAMED_CONCEPTS]) or "none yet"
        workspace.notices.remark(f"There are no such records. Concepts: {names}")
    return only._replace(concept=concept)
