"""Turns one visit's actions, in order, into log entries and totals for its blocks and records."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from pagetrail.activity import sentences
from pagetrail.activity.attention import Attention, share_attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.reading import NOBODY, Reading
from pagetrail.protocol.messages import (
    AnyAction,
    Arrive,
    Click,
    Fill,
    Leave,
    Navigate,
    Select,
    Submit,
    Unanswered,
    View,
)

# A page version's number and reading.
Seen = tuple[int, Reading]


class VisitLog:
    """`seen_in` looks up a snapshot by its id, and `title_of` another visit. Either may be gone."""

    def __init__(
        self, title: str, seen_in: Callable[[str], Seen | None], title_of: Callable[[str], str | None]
    ) -> None:
        self.title = title
        self.entries: dict[str, Entry] = {}
        self.blocks: defaultdict[str, Attention] = defaultdict(Attention)
        self.records: defaultdict[str, Attention] = defaultdict(Attention)
        self.present = 0
        self.missing_snapshots: set[str] = set()
        self._seen_in = seen_in
        self._title_of = title_of

    def add(self, number: int, action: AnyAction) -> None:
        entry = Entry(action.id, number, action.time, action.offset, action.url, type(action).__name__.lower(), "")
        match action:
            case Arrive():
                self._write(entry, text=sentences.arrived(action, self.title), label=action.search)
            case Navigate():
                origin = self._title_of(action.previous) or ""
                self._write(entry, text=sentences.navigated(origin, self.title), label=origin, previous=action.previous)
            case Leave():
                self._write(entry, text=sentences.left(action))
            case Unanswered():
                if click := self.entries.get(action.click):
                    self._write(click, unanswered=True)
            case View():
                self._add_view(entry._replace(time=action.time + action.duration), action)
            case Select() | Click() | Fill() | Submit():
                self._add_targeted(entry, action)

    def _add_targeted(self, entry: Entry, action: Select | Click | Fill | Submit) -> None:
        target, block, position = action.target, None, NOBODY
        seen = self._find(target.snapshot)
        if seen and target.element is not None:
            page, reading = seen
            blocks, regions = reading.segmentation.blocks, reading.segmentation.regions
            position, record = regions.owner(target.element), reading.record_at(target.element)
            entry = entry._replace(page=page, element=target.element, record=record.iri if record else None)
            if position != NOBODY:
                block = blocks[position]
                within = " ".join(blocks[outer].id for outer in regions.outwards(position))
                entry = entry._replace(block_id=block.id, block_name=block.name, within=within)
            totals = [self.blocks[blocks[outer].id] for outer in regions.outwards(position)]
            for total in totals + ([self.records[record.iri]] if record else []):
                total.actions += 1
                total.clicks += isinstance(action, Click)

        form = (action.form or entry.block_name or target.heading) if isinstance(action, Fill | Submit) else ""
        entry = self._write(entry, text=sentences.acted(action, block, form), label=target.label, form=form)
        if isinstance(action, Select) and action.text:
            self._write(entry, quote=action.text, prefix=action.prefix, suffix=action.suffix)
            if entry.record:
                self.records[entry.record].quoted = True
            if seen and block:
                self.blocks[block.id].quoted = True
                self._note_interest(entry, seen, position)

    def _add_view(self, moment: Entry, view: View) -> None:
        self.present += view.duration
        if not (seen := self._find(view.snapshot)):
            return
        reading = seen[1]
        for position, share in share_attention(view, reading.segmentation.regions).items():
            block = reading.segmentation.blocks[position]
            total = self.blocks[block.id]
            total.in_view += view.duration
            total.attention += share
            total.characters = block.characters
            self._note_interest(moment, seen, position)
        records = reading.findings.extraction.records
        shares = {record.iri: float(view.duration) for record in reading.subjects()}
        for position, share in share_attention(view, reading.findings.regions).items():
            if position < len(records):
                shares[records[position].iri] = share
        for iri, share in shares.items():
            self.records[iri].in_view += view.duration
            self.records[iri].attention += share

    def _note_interest(self, moment: Entry, seen: Seen, position: int) -> None:
        """A block's one entry stands where interest first showed, and has the level reached so far."""
        page, reading = seen
        blocks = reading.segmentation.blocks
        block, level = blocks[position], self.blocks[blocks[position].id].interest
        entry_id = f"interest-{block.id}"
        entry = self.entries.get(entry_id)
        # A region that is named after its main part would repeat that part's sentence.
        is_namesake = any(
            inner.parent == block.id and inner.name == block.name for inner in blocks[position + 1 : position + 4]
        )
        if level is None or is_namesake or (entry and entry.label == level):
            return
        record = reading.record_at(block.elements[0])
        outer = (blocks[at] for at in reading.segmentation.regions.outwards(position))
        parent = next((candidate for candidate in outer if candidate.name != block.name), None)
        self._write(
            entry or Entry(entry_id, moment.number, moment.time, moment.offset, moment.url, "interest", ""),
            text=sentences.showed_interest(level, block, parent),
            label=level,
            page=page,
            block_id=block.id,
            block_name=block.name,
            record=record and record.iri,
        )

    def _find(self, snapshot: str | None) -> Seen | None:
        seen = self._seen_in(snapshot) if snapshot else None
        if snapshot and not seen:
            self.missing_snapshots.add(snapshot)
        return seen

    def _write(self, entry: Entry, **details: Any) -> Entry:
        self.entries[entry.id] = written = entry._replace(**details)
        return written
