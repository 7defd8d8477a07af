"""Which records are one, as their pages' canonical addresses say and their contents bear out."""

import json
from collections.abc import Sequence

import msgspec

from pagetrail.records.model import Identity, SameAs
from pagetrail.storage.sqlite import Database, column
from pagetrail.templates.apply.canonical import agreed
from pagetrail.views.work import enqueue

_claim = msgspec.msgpack.Decoder(SameAs).decode


def aliases_of(views: Database, iris: Sequence[str]) -> dict[str, Identity]:
    """An address that has shown two things in its time stands for neither."""
    query = """
        SELECT iri, canonical, id FROM aliases WHERE iri IN (SELECT value FROM json_each(?))
        GROUP BY iri HAVING count(*) = 1"""
    return {iri: Identity(canonical, id) for iri, canonical, id in views.execute(query, [json.dumps(iris)])}


def replace_claims(views: Database, version: int, claims: list[SameAs]) -> None:
    """Stores what a page version claims, and queues the page versions whose records that joins or parts."""
    before = set(map(_claim, column(views, "DELETE FROM claims WHERE page = ? RETURNING claim", version)))
    rows = [(version, each.iri, each.canonical.iri, msgspec.msgpack.encode(each)) for each in claims]
    views.executemany("INSERT OR IGNORE INTO claims (page, iri, canonical, claim) VALUES (?, ?, ?, ?)", rows)
    # A record's own page is a witness, whatever it declares.
    for iri in {iri for claim in before ^ set(claims) for iri in (claim.iri, claim.canonical.iri)}:
        _settle(views, iri)


def _settle(views: Database, canonical: str) -> None:
    query = "SELECT DISTINCT claim FROM claims WHERE canonical = ? AND iri != canonical"
    claims = list(map(_claim, column(views, query, canonical)))
    before = set(column(views, "SELECT iri FROM aliases WHERE canonical = ?", canonical))
    if not claims and not before:
        return
    own = list(map(_claim, column(views, "SELECT DISTINCT claim FROM claims WHERE iri = ?", canonical)))
    after = agreed(claims, own)
    views.executemany(
        "DELETE FROM aliases WHERE iri = ? AND canonical = ?", [(iri, canonical) for iri in before - after]
    )
    rows = [(iri, canonical, claims[0].canonical.id) for iri in after - before]
    views.executemany("INSERT INTO aliases (iri, canonical, id) VALUES (?, ?, ?)", rows)
    sighting = """
        SELECT page, time FROM records JOIN sightings ON record = number JOIN readings USING (page) WHERE iri = ?"""
    # Until their pages are read again, their records may be under any of these.
    query = "SELECT canonical FROM aliases WHERE iri = ? AND canonical != ?"
    others = {other for iri in before ^ after for other in column(views, query, iri, canonical)}
    for iri in (before ^ after) | others | ({canonical} if before - after else set()):
        enqueue(views, "page", views.execute(sighting, [iri]).fetchall())
