"""Drops page versions' content: to save space, or because they are erased.

Other versions may be compressed against it. These dependents are first stored anew.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pagetrail.facts.frames import note_frames
from pagetrail.facts.pages import Packed, pack_against, pack_alone, unpack
from pagetrail.facts.revisions import last_revision, note_revised
from pagetrail.page.frames import Frame, frames_in
from pagetrail.storage.sqlite import Database, column, scalar, transaction

# A site's first page can have thousands of dependents, and acknowledgements wait while they are written.
_DEPENDENTS_A_PLAN = 200


class DropPlan(NamedTuple):
    """All that takes time in dropping content to save space, by page version, as the facts stood at `revision`."""

    revision: int
    kept: dict[int, bytes]
    unlisted_frames: dict[int, list[Frame]]
    dependents: list[tuple[int, Packed]]


def excess_bytes(facts: Database, cap: int) -> int:
    """By how much the stored snapshots pass the cap."""
    return int(scalar(facts, "SELECT total(snapshot_bytes) FROM site_totals")) - cap


def oldest_versions(facts: Database, limit: int) -> list[tuple[int, int]]:
    """The number and stored size of those that have gone unseen the longest."""
    query = """
        SELECT number, length(content) FROM pages WHERE content NOTNULL
        ORDER BY (SELECT max(time) FROM snapshots WHERE page = pages.number) LIMIT ?"""
    return facts.execute(query, [limit]).fetchall()


def plan_drop(facts: Database, kept: dict[int, bytes]) -> DropPlan:
    """Takes what is to be kept of each version. It only reads, in the caller's transaction."""
    unlisted = [each for each in kept if scalar(facts, "SELECT 1 FROM unlisted_pages WHERE page = ?", each)]
    frames = {version: frames_in(unpack(facts, version)) for version in unlisted}
    dependents = list(islice(_repacked_dependents(facts, kept), _DEPENDENTS_A_PLAN))
    return DropPlan(last_revision(facts), kept, frames, dependents)


def carry_out(facts: Database, plan: DropPlan) -> None:
    """Holds the lock only to write. The content stays while it has dependents left, for a later plan to drop."""
    with transaction(facts):
        if last_revision(facts) != plan.revision:
            # Some of what was read may have been erased since.
            return
        for version, frames in plan.unlisted_frames.items():
            note_frames(facts, version, frames)
        _store_anew(facts, plan.dependents)
        if not _dependents(facts, plan.kept):
            drop = "UPDATE pages SET kept = ?, content = NULL, base = NULL, depth = 0 WHERE number = ?"
            facts.executemany(drop, [(kept, version) for version, kept in plan.kept.items()])
    facts.executescript("PRAGMA incremental_vacuum")


def drop_unshown(facts: Database, versions: Iterable[int]) -> None:
    """Deletes those of the versions that no snapshot holds any more. The views of all of them are built again."""
    versions = set(versions)
    note_revised(facts, "page", versions)
    unshown = {each for each in versions if not scalar(facts, "SELECT 1 FROM snapshots WHERE page = ?", each)}
    _store_anew(facts, _repacked_dependents(facts, unshown))
    # Emptied first, since the trigger that keeps each site's size follows updates alone.
    facts.executemany("UPDATE pages SET content = NULL WHERE number = ?", zip(unshown))
    facts.executemany("DELETE FROM pages WHERE number = ?", zip(unshown))


def _dependents(facts: Database, versions: Collection[int]) -> list[int]:
    """The other versions that are compressed against these, oldest first."""
    found = (each for base in versions for each in column(facts, "SELECT number FROM pages WHERE base = ?", base))
    return sorted(each for each in found if each not in versions)


def _repacked_dependents(facts: Database, versions: Collection[int]) -> Iterator[tuple[int, Packed]]:
    """The first of a site's dependents stands alone, and the rest are compressed against it."""
    new_bases: dict[str, int] = {}
    for dependent in _dependents(facts, versions):
        site = scalar(facts, "SELECT site FROM pages WHERE number = ?", dependent)
        data, base = unpack(facts, dependent), new_bases.setdefault(site, dependent)
        yield dependent, pack_alone(data) if base == dependent else pack_against(facts, data, base, base_depth=0)


def _store_anew(facts: Database, repacked: Iterable[tuple[int, Packed]]) -> None:
    query = "UPDATE pages SET content = ?, base = ?, depth = ? WHERE number = ?"
    for version, packed in repacked:
        facts.execute(query, [packed.content, packed.base, packed.depth, version])
