"""Finds a snapshot for the browser that sent it. No browser may ask about another visitor's."""

from typing import NamedTuple

from pagetrail.errors import NotFoundError
from pagetrail.storage.sqlite import Database


class OwnSnapshot(NamedTuple):
    version: int
    site: str


def find_own_snapshot(facts: Database, visitor: str, snapshot: str) -> OwnSnapshot:
    query = """
        SELECT page, site FROM snapshots JOIN visits ON visits.number = visit WHERE snapshots.id = ? AND visitor = ?"""
    if (row := facts.execute(query, [snapshot, visitor]).fetchone()) is None:
        raise NotFoundError("the daemon has not received this page yet")
    version, site = row
    return OwnSnapshot(version, site)
