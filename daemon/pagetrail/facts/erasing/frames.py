"""Takes an erased site's frames out of other sites' pages, and their words out of the actions made inside them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pagetrail.facts.dropping import drop_unshown
from pagetrail.facts.erasing.erasures import ErasureScope
from pagetrail.facts.erasing.kept_frames import frames_in_reading, reading_without
from pagetrail.facts.frames import IS_MARKED, note_emptied, note_frames, stored_frames
from pagetrail.facts.intake import PreparedVersion, actions_of, prepare_page, store_page
from pagetrail.facts.kept import decode_kept, encode_kept
from pagetrail.facts.marks import mark, salt_of
from pagetrail.facts.pages import digest_of, unpack
from pagetrail.facts.revisions import note_revised
from pagetrail.facts.samples import add_samples, samples_of
from pagetrail.page.frames import empty_frames, frames_in
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.protocol.messages import AnyAction, Click, Fill, Select, Submit
from pagetrail.sites import covers
from pagetrail.storage.sqlite import Database, scalar, transaction

# Few, so that a running daemon gets its turn to store.
_VERSIONS_A_TRANSACTION = 200


class FramingSnapshot(NamedTuple):
    """A snapshot that holds a frame."""

    id: str
    visit: int
    time: int
    version: int


class Framed(NamedTuple):
    """What other sites' visits hold of a site's frames. `actions` are already blanked, and come with their visits."""

    snapshots: list[FramingSnapshot]
    actions: list[tuple[int, AnyAction]]

    @property
    def visits(self) -> set[int]:
        return {snapshot.visit for snapshot in self.snapshots} | {visit for visit, _ in self.actions}


def list_unlisted_pages(facts: Database) -> None:
    """Lists the frames of the page versions from before frames were listed. The first erasure of a site needs it."""
    query = "SELECT page, kept FROM unlisted_pages JOIN pages ON number = page LIMIT ?"
    while scalar(facts, query, 1):
        with transaction(facts):
            for version, kept in facts.execute(query, [_VERSIONS_A_TRANSACTION]).fetchall():
                frames = frames_in_reading(decode_kept(kept)) if kept else frames_in(unpack(facts, version))
                note_frames(facts, version, frames)


def find_framed(facts: Database, scope: ErasureScope) -> Framed:
    """What other sites' visits hold of the scope's site, in frames."""
    if scope.site is None:
        return Framed([], [])
    site_mark = mark(salt_of(facts), scope.site)
    query = f"""
        SELECT snapshots.id, visit, snapshots.time, page, site, min(emptied)
        FROM frames CROSS JOIN snapshots USING (page) CROSS JOIN visits ON visits.number = visit
        WHERE {IS_MARKED} AND (:visitor ISNULL OR visitor = :visitor) GROUP BY snapshots.number"""
    snapshots, visits = [], set()
    rows = facts.execute(query, {"mark": site_mark, "visitor": scope.visitor})
    for snapshot_id, visit, time, version, site, is_emptied in rows:
        if not covers(scope.site, site, subdomains=True):
            visits.add(visit)
            if scope.since <= time < scope.until and not is_emptied:
                snapshots.append(FramingSnapshot(snapshot_id, visit, time, version))
    actions = [
        (visit, blank)
        for visit in sorted(visits)
        for action in actions_of(facts, visit)
        if scope.since <= action.time < scope.until and (blank := outside_frames(facts, action, [site_mark])) != action
    ]
    return Framed(snapshots, actions)


def erase_framed(facts: Database, site: str, framed: Framed) -> None:
    """Moves the snapshots to emptied copies of their page versions, which other snapshots may share and keep."""
    by_version = defaultdict(list)
    for snapshot in framed.snapshots:
        by_version[snapshot.version].append(snapshot)
    for version, snapshots in by_version.items():
        copy = _emptied_copy(facts, version, site)
        # Under a new number, the views take a snapshot in anew.
        rows = [(snapshot.id, snapshot.visit, snapshot.time, copy) for snapshot in snapshots]
        facts.executemany("INSERT OR REPLACE INTO snapshots (id, visit, time, page) VALUES (?, ?, ?, ?)", rows)
    drop_unshown(facts, by_version)
    rewrite_actions(facts, (action for _, action in framed.actions))
    note_revised(facts, "visit", framed.visits)


def emptied_version(facts: Database, data: bytes, is_erased: Callable[[str], bool]) -> tuple[PreparedVersion, set[int]]:
    """A page version's JSON without the erased sites' frames, and the elements that were in them."""
    snapshot, emptied = empty_frames(PageTree(decode_snapshot(data)), is_erased)
    return prepare_page(facts, msgspec.json.encode(snapshot)), emptied


def outside_frames(facts: Database, action: AnyAction, marks: Iterable[str]) -> AnyAction:
    """The action, without its words if it was made in a frame of a site with one of these marks.

    One that names no stored element may have been made in any frame that its visit showed.
    """
    if not isinstance(action, Select | Click | Fill | Submit):
        return action
    target = action.target
    if target.element is not None and scalar(facts, "SELECT 1 FROM snapshots WHERE id = ?", target.snapshot):
        place = "snapshots.id = :snapshot AND start <= :element AND :element < end"
    else:
        place = "visit = (SELECT number FROM visits WHERE id = :visit)"
    query = f"SELECT 1 FROM snapshots CROSS JOIN frames USING (page) WHERE {place} AND {IS_MARKED}"
    values = {"snapshot": target.snapshot, "element": target.element, "visit": action.visit}
    if not any(facts.execute(query, {**values, "mark": each}).fetchone() for each in marks):
        return action
    words = {name: "" for name in ("text", "prefix", "suffix", "form", "row") if hasattr(action, name)}
    return replace(action, target=replace(target, label="", heading=""), **words)


def rewrite_actions(facts: Database, actions: Iterable[AnyAction]) -> None:
    rows = [(msgspec.json.encode(action).decode(), action.id) for action in actions]
    facts.executemany("UPDATE actions SET message = ? WHERE id = ?", rows)


def _emptied_copy(facts: Database, version: int, site: str) -> int:
    """Stores the page version again without the site's frames, and returns the copy's number."""
    query = "SELECT url, title, digest, kept FROM pages WHERE number = ?"
    url, title, digest, kept = facts.execute(query, [version]).fetchone()
    ranges = f"SELECT start, end FROM frames WHERE page = :version AND (emptied OR {IS_MARKED})"
    rows = facts.execute(ranges, {"version": version, "mark": mark(salt_of(facts), site)})
    emptied = {element for start, end in rows for element in range(start, end)}
    if kept:
        kept = encode_kept(reading_without(decode_kept(kept), emptied, title))
        prepared = PreparedVersion(b"", digest_of(digest.encode() + kept), url, title, None, kept)
    else:
        prepared, inside = emptied_version(facts, unpack(facts, version), partial(covers, site, subdomains=True))
        emptied |= inside
    copy = store_page(facts, prepared)
    note_emptied(facts, copy, stored_frames(facts, version), emptied)
    # The values that a sample knows may have stood in an erased frame.
    samples = [(key, time, replace(each, known=())) for key, time, each in samples_of(facts, version)]
    add_samples(facts, prepared.digest, samples)
    return copy
