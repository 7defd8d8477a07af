"""Adds snapshots and actions to the facts. Adding one twice changes nothing. Callers hold the transaction."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import msgspec

from pagetrail.errors import PagetrailError
from pagetrail.facts.frames import note_frames
from pagetrail.facts.pages import Packed, digest_of, pack, pack_alone
from pagetrail.facts.revisions import note_revised
from pagetrail.page.checking import checked
from pagetrail.page.frames import Frame, frames_in
from pagetrail.protocol.messages import AnyAction
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar

_action_decoder: msgspec.json.Decoder[AnyAction] = msgspec.json.Decoder(AnyAction)


class PreparedVersion(NamedTuple):
    """A page version, checked and ready to store.

    `data` is its JSON, and is empty if only `kept` is left of it. `packed` is None then, or if it is stored already.
    """

    data: bytes
    digest: str
    url: str
    title: str
    packed: Packed | None
    kept: bytes | None = None
    frames: Sequence[Frame] = ()


def decode_action(message: bytes | str | msgspec.Raw) -> AnyAction:
    try:
        return _action_decoder.decode(message)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PagetrailError(f"not an action: {error}") from None


def prepare_page(facts: Database, data: bytes) -> PreparedVersion:
    """Checks and compresses a page version's JSON: the slow half of adding a snapshot, which only reads the facts."""
    digest = digest_of(data)
    if known := facts.execute("SELECT url, title FROM pages WHERE digest = ? AND content NOTNULL", [digest]).fetchone():
        url, title = known
        return PreparedVersion(data, digest, url, title, None, frames=frames_in(data))
    url, title = checked(data)
    return PreparedVersion(data, digest, url, title, pack(facts, site_of(url), url, data), frames=frames_in(data))


def store_snapshot(
    facts: Database, visitor: str, snapshot_id: str, visit_id: str, time: int, version: PreparedVersion
) -> bool:
    """Stores a snapshot with its page version, and says whether it is new."""
    if scalar(facts, "SELECT 1 FROM snapshots WHERE id = ?", snapshot_id):
        return False
    visit = _visit_number(facts, visitor, visit_id, version.url, time)
    row = [snapshot_id, visit, time, store_page(facts, version)]
    facts.execute("INSERT INTO snapshots (id, visit, time, page) VALUES (?, ?, ?, ?)", row)
    return True


def restore_content(facts: Database, version: PreparedVersion) -> bool:
    """Gives a page version back the content that the size cap dropped, and says whether it had lacked it."""
    if not version.data or not scalar(facts, "SELECT 1 FROM pages WHERE digest = ? AND kept NOTNULL", version.digest):
        return False
    note_revised(facts, "page", [store_page(facts, version)])
    return True


def store_actions(facts: Database, visitor: str, actions: list[AnyAction]) -> int:
    """Stores the actions, and says how many are new."""
    stored = 0
    for run in runs_of(actions):
        visit = _visit_number(facts, visitor, run[0].visit, run[0].url, min(action.time for action in run))
        rows = [(action.id, visit, action.time, msgspec.json.encode(action).decode()) for action in run]
        query = "INSERT OR IGNORE INTO actions (id, visit, time, message) VALUES (?, ?, ?, ?)"
        stored += facts.executemany(query, rows).rowcount
    return stored


def actions_of(facts: Database, visit: int) -> list[AnyAction]:
    rows = facts.execute("SELECT message FROM actions WHERE visit = ? ORDER BY number", [visit])
    return [decode_action(message) for (message,) in rows]


def last_action_number(facts: Database) -> int:
    return scalar(facts, "SELECT max(number) FROM actions") or 0


def runs_of(actions: list[AnyAction]) -> Iterator[list[AnyAction]]:
    """Neighbours with one visit and address, which are stored or refused together."""
    return (list(run) for _, run in groupby(actions, lambda action: (action.visit, action.url)))


def _visit_number(facts: Database, visitor: str, visit_id: str, url: str, time: int) -> int:
    """Finds or adds the visit. It has the time and address of its earliest fact, in whatever order they come."""
    known = facts.execute("SELECT number, visitor, site, time FROM visits WHERE id = ?", [visit_id]).fetchone()
    if known is None:
        query = "INSERT INTO visits (id, visitor, site, url, time) VALUES (?, ?, ?, ?, ?) RETURNING number"
        return int(scalar(facts, query, visit_id, visitor, site_of(url), url, time))
    number, owner, site, began = known
    if (owner, site) != (visitor, site_of(url)):
        raise PagetrailError("the visit belongs to another visitor or site")
    if time < began:
        facts.execute("UPDATE visits SET time = ?, url = ? WHERE number = ?", [time, url, number])
    return int(number)


def store_page(facts: Database, version: PreparedVersion) -> int:
    """Finds or adds the page version, and returns its number. The caller gives it a snapshot."""
    if number := scalar(facts, "SELECT number FROM pages WHERE digest = ? AND content NOTNULL", version.digest):
        return int(number)
    return _store_content(facts, version) if version.data else _store_kept(facts, version)


def _store_content(facts: Database, version: PreparedVersion) -> int:
    packed = version.packed
    # What it was packed against, or what it was found to repeat, may have been erased since.
    if packed is None or (packed.base and not _has_content(facts, packed.base)):
        packed = pack_alone(version.data)
    query = """
        INSERT INTO pages (digest, site, url, title, content, base, depth) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (digest) DO UPDATE SET content = excluded.content, base = excluded.base, depth = excluded.depth,
            kept = NULL
        RETURNING number"""
    row = [version.digest, site_of(version.url), version.url, version.title, packed.content, packed.base, packed.depth]
    number = int(scalar(facts, query, *row))
    note_frames(facts, number, version.frames)
    return number


def _store_kept(facts: Database, version: PreparedVersion) -> int:
    query = "INSERT OR IGNORE INTO pages (digest, site, url, title, kept) VALUES (?, ?, ?, ?, ?)"
    if facts.execute(query, [version.digest, site_of(version.url), version.url, version.title, version.kept]).rowcount:
        facts.execute("INSERT INTO unlisted_pages (page) SELECT number FROM pages WHERE digest = ?", [version.digest])
    return int(scalar(facts, "SELECT number FROM pages WHERE digest = ?", version.digest))


def _has_content(facts: Database, number: int) -> bool:
    return bool(scalar(facts, "SELECT 1 FROM pages WHERE number = ? AND content NOTNULL", number))
