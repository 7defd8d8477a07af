"""Takes an erased site's frames out of other sites' pages, and their words out of the actions made inside them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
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
_PAGES_A_TRANSACTION = 200


class Showing(NamedTuple):
    """A snapshot that holds a frame."""

    id: str
    visit: int
    time: int
    page: int


class Framed(NamedTuple):
    """What other sites' visits hold of a site's frames. `actions` are already blanked, and come with their visits."""

    snapshots: list[Showing]
    actions: list[tuple[int, AnyAction]]

    @property
    def visits(self) -> set[int]:
        return {snapshot.visit for snapshot in self.snapshots} | {visit for visit, _ in self.actions}


def list_unlisted_pages(facts: Database) -> None:
    """Pages from before frames were listed are read once, at the first erasure that needs it."""
    query = "SELECT page, kept FROM unlisted_pages JOIN pages ON number = page LIMIT ?"
    while scalar(facts, query, 1):
        with transaction(facts):
            for page, kept in facts.execute(query, [_PAGES_A_TRANSACTION]).fetchall():
                note_frames(
                    facts, page, frames_in_reading(decode_kept(kept)) if kept else frames_in(unpack(facts, page))
                )


def find_framed(facts: Database, scope: ErasureScope) -> Framed:
    if scope.site is None:
        return Framed([], [])
    site_mark = mark(salt_of(facts), scope.site)
    query = f"""
        SELECT snapshots.id, visit, snapshots.time, page, site, min(emptied)
        FROM frames CROSS JOIN snapshots USING (page) CROSS JOIN visits ON visits.number = visit
        WHERE {IS_MARKED} AND coalesce(visitor = :visitor, 1) GROUP BY snapshots.number"""
    snapshots, visits = [], set()
    for *columns, site, emptied in facts.execute(query, {"mark": site_mark, "visitor": scope.visitor}):
        if not covers(scope.site, site, subdomains=True):
            visits.add((snapshot := Showing._make(columns)).visit)
            if scope.since <= snapshot.time < scope.until and not emptied:
                snapshots.append(snapshot)
    actions = [
        (visit, blank)
        for visit in sorted(visits)
        for action in actions_of(facts, visit)
        if scope.since <= action.time < scope.until and (blank := outside_frames(facts, action, [site_mark])) != action
    ]
    return Framed(snapshots, actions)


def erase_framed(facts: Database, site: str, framed: Framed) -> None:
    """A page version can be shared with snapshots that stay as they are, so each gets an emptied copy."""
    by_page = defaultdict(list)
    for snapshot in framed.snapshots:
        by_page[snapshot.page].append(snapshot)
    for page, snapshots in by_page.items():
        copy = _emptied_copy(facts, page, site)
        # Under a new number, the views take a snapshot in anew.
        rows = [(snapshot.id, snapshot.visit, snapshot.time, copy) for snapshot in snapshots]
        facts.executemany("INSERT OR REPLACE INTO snapshots (id, visit, time, page) VALUES (?, ?, ?, ?)", rows)
    drop_unshown(facts, by_page)
    rewrite_actions(facts, (action for _, action in framed.actions))
    note_revised(facts, "visit", framed.visits)


def emptied_version(facts: Database, data: bytes, is_erased: Callable[[str], bool]) -> tuple[PreparedVersion, set[int]]:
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
    words = {name: "" for name in ("text", "prefix", "suffix", "form") if hasattr(action, name)}
    return replace(action, target=replace(target, label="", heading=""), **words)


def rewrite_actions(facts: Database, actions: Iterable[AnyAction]) -> None:
    rows = [(msgspec.json.encode(action).decode(), action.id) for action in actions]
    facts.executemany("UPDATE actions SET message = ? WHERE id = ?", rows)


def _emptied_copy(facts: Database, page: int, site: str) -> int:
    url, title, digest, kept = facts.execute(
        "SELECT url, title, digest, kept FROM pages WHERE number = ?", [page]
    ).fetchone()
    ranges = f"SELECT start, end FROM frames WHERE page = :page AND (emptied OR {IS_MARKED})"
    rows = facts.execute(ranges, {"page": page, "mark": mark(salt_of(facts), site)})
    emptied = {element for start, end in rows for element in range(start, end)}
    if kept:
        kept = encode_kept(reading_without(decode_kept(kept), emptied, title))
        version = PreparedVersion(b"", digest_of(digest.encode() + kept), url, title, None, kept)
    else:
        version, inside = emptied_version(facts, unpack(facts, page), lambda each: covers(site, each, subdomains=True))
        emptied |= inside
    copy = store_page(facts, version)
    note_emptied(facts, copy, stored_frames(facts, page), emptied)
    add_samples(facts, version.digest, samples_of(facts, page))
    return copy
