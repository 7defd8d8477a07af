"""Joins what page versions say of a record into its latest values and their history."""

import msgspec
from msgspec import Struct

from pagetrail.records.changes import has_changed, holds_money, restated
from pagetrail.records.model import Field, Record
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.records.reader import History, decode_fields, decode_history
from pagetrail.views.work import Priority, enqueue, enqueue_later

# A record on more pages than this waits until they have all been read again, so that it is joined once.
_FEW_PAGES = 20
_COLUMNS = "url, opened, first_seen, last_seen, fields, history"


class Sighting(Struct, array_like=True):
    """What one page version says. `opened` is true if the record is the page's subject."""

    opened: bool
    fields: dict[str, Field]
    lacking: list[str] = []

    def withdrawn(self, known: dict[str, Field]) -> list[str]:
        """The amounts that have gone, as the old price does after a sale. With no amount at all it may be loading."""
        gone = [name for name in self.lacking if name in known and holds_money(known[name])]
        return gone if gone and any(map(holds_money, self.fields.values())) else []


class Joined(Struct):
    url: str = ""
    opened: bool = False
    first_seen: int = 0
    last_seen: int = 0
    fields: dict[str, Field] = {}
    history: History = {}

    def add(self, statement: Sighting, url: str, time: int) -> None:
        """Statements come oldest first. A field that a page neither gives nor withdraws keeps its last known values."""
        self.first_seen, self.last_seen = self.first_seen or time, time
        if statement.opened or not self.opened:
            self.url, self.opened = url, statement.opened
        for name, field in statement.fields.items():
            if name not in self.fields or has_changed(name, self.fields[name], field):
                self.history.setdefault(name, []).append((time, field.values))
                self.fields[name] = field
            else:
                self.fields[name] = restated(self.fields[name], field)
        for name in statement.withdrawn(self.fields):
            self.history[name].append((time, []))
            self.fields[name] = Field([], iri=self.fields[name].iri)

    def already_holds(self, statement: Sighting, time: int) -> bool:
        """Whether an earlier sighting adds nothing, as when several tabs are read newest first."""
        return (
            time >= self.first_seen
            and not statement.withdrawn(self.fields)
            and (self.opened or not statement.opened)
            and all(self.fields.get(name) == field for name, field in statement.fields.items())
            and all(self.history[name][-1][0] <= time for name in statement.fields)
        )


_statements = msgspec.msgpack.Decoder(Sighting)


def replace_sightings(views: Database, page: int, site: str, time: int, records: list[Record], *, fresh: bool) -> None:
    """A `fresh` page's records are joined as its snapshots are taken in; those of a page read again are queued."""
    before = dict(views.execute("SELECT record, statement FROM sightings WHERE page = ?", [page]))
    after = {_record_number(views, site, record): _statement(record) for record in records}
    gone = [(number, page) for number in before.keys() - after.keys()]
    changed = [(number, page, statement) for number, statement in after.items() if before.get(number) != statement]
    views.executemany("DELETE FROM sightings WHERE record = ? AND page = ?", gone)
    views.executemany("INSERT OR REPLACE INTO sightings VALUES (?, ?, ?)", changed)
    if not fresh:
        for number in [number for number, _ in gone] + [number for number, _, _ in changed]:
            enqueue_record(views, number, time)


def see_records(views: Database, page: int, url: str, time: int) -> None:
    """Takes in one snapshot of the page."""
    query = f"SELECT number, statement, {_COLUMNS} FROM sightings JOIN records ON number = record WHERE page = ?"
    for number, stored, own_url, opened, first, last, fields, history in views.execute(query, [page]).fetchall():
        joined = Joined(own_url, opened, first, last, decode_fields(fields), decode_history(history))
        statement = _statements.decode(stored)
        if time >= joined.last_seen:
            joined.add(statement, url, time)
            _save(views, number, joined)
        elif not joined.already_holds(statement, time):
            enqueue_record(views, number, time)


def join_record(views: Database, number: int) -> None:
    query = """
        SELECT statement, url, snapshots.time FROM sightings
            JOIN snapshots USING (page) JOIN pages ON pages.number = page
        WHERE record = ? ORDER BY snapshots.time, snapshots.id"""
    joined = Joined()
    for stored, url, time in views.execute(query, [number]):
        joined.add(_statements.decode(stored), url, time)
    if joined.url:
        _save(views, number, joined)
    else:
        views.execute("DELETE FROM records WHERE number = ?", [number])


def enqueue_record(views: Database, number: int, time: int) -> None:
    if scalar(views, "SELECT 1 FROM sightings WHERE record = ? LIMIT 1 OFFSET ?", number, _FEW_PAGES):
        enqueue_later(views, "record", [number], Priority.DEFERRED)
    else:
        enqueue(views, "record", [(number, time)])


def _statement(record: Record) -> bytes:
    fields = {name: msgspec.structs.replace(field, elements=[]) for name, field in record.fields.items()}
    return msgspec.msgpack.encode(Sighting(not record.elements, fields, record.lacking))


def _record_number(views: Database, site: str, record: Record) -> int:
    identity = (record.concept, record.id, record.source)
    unchanged = """
        SELECT number FROM records WHERE iri = ? AND concept = ? COLLATE BINARY
            AND id IS ? COLLATE BINARY AND source = ?"""
    if known := scalar(views, unchanged, record.iri, *identity):
        return int(known)
    query = """
        INSERT INTO records (iri, site, concept, id, source) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (iri) DO UPDATE SET concept = excluded.concept, id = coalesce(excluded.id, id) RETURNING number"""
    return int(scalar(views, query, record.iri, site, *identity))


def _save(views: Database, number: int, joined: Joined) -> None:
    *columns, fields, history = msgspec.structs.astuple(joined)
    row = [*columns, msgspec.json.encode(fields).decode(), msgspec.json.encode(history).decode(), number]
    views.execute(f"UPDATE records SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE number = ?", row)
