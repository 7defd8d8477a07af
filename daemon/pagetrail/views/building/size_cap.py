"""Keeps stored snapshots under the user's cap, by dropping the oldest and keeping what was read from them."""

from pagetrail.facts.kept import encode_kept
from pagetrail.facts.pages import release
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.views.pages.readings import load_reading

_PAGES_A_STEP = 500


def drop_oldest_snapshots(facts: Database, views: Database, cap: int) -> bool:
    """Drops some, if they take more than `cap` bytes, and says whether it did. The views must be up to date."""
    excess = scalar(facts, "SELECT total(snapshot_bytes) FROM site_totals") - cap
    if excess <= 0:
        return False
    oldest = """
        SELECT number, length(content) FROM pages WHERE content NOTNULL
        ORDER BY (SELECT max(time) FROM snapshots WHERE page = pages.number) LIMIT ?"""
    kept: dict[int, bytes] = {}
    with transaction(views), transaction(facts):
        for page, size in facts.execute(oldest, [_PAGES_A_STEP]).fetchall():
            if excess > 0 and (reading := load_reading(views, page)):
                kept[page], excess = encode_kept(reading), excess - size
        release(facts, set(kept))
        facts.executemany("UPDATE pages SET kept = ?2 WHERE number = ?1", kept.items())
    facts.executescript("PRAGMA incremental_vacuum")
    return bool(kept)
