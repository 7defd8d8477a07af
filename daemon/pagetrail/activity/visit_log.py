"""Turns one visit's actions, in order, into log entries and totals for its blocks and records."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

from pagetrail.activity import sentences
from pagetrail.activity.attention import Attention, share_attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.interests import Interests
from pagetrail.activity.moves import TitledAddress, went
from pagetrail.activity.reading import NOBODY, Reading
from pagetrail.activity.titles import own_title
from pagetrail.blocks.model import Block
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
    """`seen_in` looks up a snapshot by its id, and `place_of` another visit. Either may be gone.

    `site_titles` are those of some of the site's other pages.
    """

    def __init__(
        self,
        title: str,
        site_titles: Collection[str],
        seen_in: Callable[[str], Seen | None],
        place_of: Callable[[str], TitledAddress | None],
    ) -> None:
        self.title = title
        self.interests = Interests()
        self.blocks: defaultdict[str, Attention] = defaultdict(Attention)
        self.records: defaultdict[str, Attention] = defaultdict(Attention)
        self.present = 0
        self.missing_snapshots: set[str] = set()
        self._seen_in = seen_in
        self._place_of = place_of
        self._site_titles = site_titles
        self._deeds: dict[str, Entry] = {}

    @property
    def entries(self) -> dict[str, Entry]:
        return self._deeds | {entry.id: entry for entry in self.interests.entries()}

    def add(self, number: int, action: AnyAction) -> None:
        entry = Entry(action.id, number, action.time, action.offset, action.url, type(action).__name__.lower(), "")
        match action:
            case Arrive():
                title = own_title(self.title, action.url, self._site_titles)
                self._write(entry, text=sentences.arrived(action, title), label=action.search)
            case Navigate():
                self._add_move(entry, action)
            case Leave():
                self._write(entry, text=sentences.left(action))
            case Unanswered():
                if click := self._deeds.get(action.click):
                    self._write(click, unanswered=not action.withdrawn)
            case View():
                self._add_view(entry._replace(time=action.time + action.duration), action)
            case Select() | Click() | Fill() | Submit():
                self._add_targeted(entry, action)

    def _add_move(self, entry: Entry, action: Navigate) -> None:
        origin, destination = self._place_of(action.previous), TitledAddress(self.title, action.url)
        titles = [*self._site_titles, self.title, *([origin.title] if origin else [])]

        def shortened(place: TitledAddress) -> TitledAddress:
            return place._replace(title=own_title(place.title, place.url, titles))

        text = went(shortened(origin) if origin else None, shortened(destination))
        self._write(entry, text=text, label=origin.title if origin else "", previous=action.previous)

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

        form = _form_name(action, block) if isinstance(action, Fill | Submit) else ""
        entry = self._write(entry, text=sentences.acted(action, block, form), label=target.label, form=form)
        if isinstance(action, Select) and action.text:
            entry = self._write(entry, quote=action.text, prefix=action.prefix, suffix=action.suffix)
            if entry.record:
                self.records[entry.record].quoted = True
            if block:
                self.blocks[block.id].quoted = True
        if seen and block:
            self.interests.add_action(entry, *seen, position)

    def _add_view(self, moment: Entry, view: View) -> None:
        self.present += view.duration
        if not (seen := self._find(view.snapshot)):
            return
        page, reading = seen
        block_shares = share_attention(view, reading.segmentation.regions)
        self.interests.add_view(moment, page, reading, view, block_shares)
        for position, share in block_shares.items():
            block = reading.segmentation.blocks[position]
            total = self.blocks[block.id]
            total.in_view += view.duration
            total.attention += share
            total.characters = block.characters
        records = reading.findings.extraction.records
        shares = {record.iri: float(view.duration) for record in reading.subjects()}
        for position, share in share_attention(view, reading.findings.regions).items():
            if position < len(records):
                shares[records[position].iri] = share
        for iri, share in shares.items():
            self.records[iri].in_view += view.duration
            self.records[iri].attention += share

    def _find(self, snapshot: str | None) -> Seen | None:
        seen = self._seen_in(snapshot) if snapshot else None
        if snapshot and not seen:
            self.missing_snapshots.add(snapshot)
        return seen

    def _write(self, entry: Entry, **details: Any) -> Entry:
        self._deeds[entry.id] = written = entry._replace(**details)
        return written


def _form_name(action: Fill | Submit, block: Block | None) -> str:
    """Loose fields may lie in a block that is named after one of them, so the heading above them says more."""
    block_name = block.name if block else ""
    return action.form or (block_name if sentences.is_form(block) else "") or action.target.heading or block_name
