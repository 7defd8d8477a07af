"""Chooses the few blocks of a visit that were read or used, which are those that its log tells of."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pagetrail.activity import sentences
from pagetrail.activity.attention import MEDIUM_INTEREST, SEEN, Attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.reading import Reading
from pagetrail.blocks.model import Block
from pagetrail.protocol.messages import View

MOST_TOLD = 3
_TELLING_WORDS = 3
# These stand beside whatever is read, so their time in view says nothing.
_BYSTANDERS = frozenset({"Header", "Footer", "Menu", "Logo", "Advertisement", "Sidebar"})


class BlockKey(NamedTuple):
    """A block as a person knows it. Tabs may show different things in one place, which the name tells apart.

    Only its first words count, since its numbers and its end may change while it stays the same thing.
    """

    block_id: str
    name: str

    @classmethod
    def of(cls, block: Block) -> BlockKey:
        return cls(block.id, " ".join(re.findall(r"[^\W\d]+", block.name)[:_TELLING_WORDS]))


@dataclass
class Noticed:
    """A block as it last showed, in page version `page`. `around` has the blocks that hold it.

    `first` is an entry's time and place in the log, from when interest first showed.
    """

    page: int
    block: Block
    parent: Block | None
    around: list[BlockKey]
    record: str | None
    is_bystander: bool
    total: Attention = field(default_factory=Attention)
    pointed: int = 0
    first: Entry | None = None

    @property
    def is_worth_telling(self) -> bool:
        """A few seconds spent on a click are told by the click."""
        total = self.total
        if total.quoted:
            return True
        is_followed = self.pointed >= SEEN
        if total.interest == "low":
            return is_followed and not total.actions and not self.is_bystander
        return total.interest is not None and (is_followed or not self.is_bystander)


class Interests:
    def __init__(self) -> None:
        self.noticed: dict[BlockKey, Noticed] = {}

    def add_view(self, moment: Entry, page: int, reading: Reading, view: View, shares: dict[int, float]) -> None:
        """`shares` has the attention of each block in view, by position."""
        regions = reading.segmentation.regions
        pointed = [] if view.pointer is None else list(regions.outwards(regions.owner(view.pointer)))
        for position, share in shares.items():
            noticed = self._notice(page, reading, position)
            noticed.total.in_view += view.duration
            noticed.total.attention += share
            noticed.total.characters = noticed.block.characters
            if position in pointed:
                noticed.pointed += view.pointer_duration
            if noticed.total.interest:
                noticed.first = noticed.first or moment

    def add_action(self, action: Entry, page: int, reading: Reading, position: int) -> None:
        noticed = self._notice(page, reading, position)
        noticed.total.actions += 1
        if action.quote:
            noticed.total.quoted = True
            noticed.first = noticed.first or action

    def entries(self) -> list[Entry]:
        told: dict[str, Entry] = {}
        for noticed in self._chief():
            block, first, level = noticed.block, noticed.first, noticed.total.interest
            if first is None or level is None:
                continue
            entry_id = f"interest-{block.id}"
            if entry_id in told:
                entry_id += f"-{len(told)}"
            text = sentences.showed_interest(level, block, noticed.parent)
            entry = Entry(entry_id, first.number, first.time, first.offset, first.url, "interest", text, noticed.page)
            told[entry_id] = entry._replace(
                block_id=block.id, block_name=block.name, record=noticed.record, label=level
            )
        return list(told.values())

    def _chief(self) -> list[Noticed]:
        """A block is not told of for the attention that the blocks inside it account for."""
        explained: defaultdict[BlockKey, float] = defaultdict(float)
        ranked: list[tuple[float, Noticed]] = []
        for key, noticed in sorted(self.noticed.items(), key=lambda item: -len(item[1].around)):
            total = noticed.total
            own = total.attention - explained.get(key, 0)
            is_explained = key in explained and own < max(MEDIUM_INTEREST, total.attention / 2)
            if noticed.is_worth_telling and (total.quoted or not is_explained):
                ranked.append((own, noticed))
                for outer in noticed.around:
                    explained[outer] += own
        ranked.sort(key=lambda item: (not item[1].total.quoted, -item[0]))
        return [noticed for _, noticed in ranked[:MOST_TOLD]]

    def _notice(self, page: int, reading: Reading, position: int) -> Noticed:
        blocks = reading.segmentation.blocks
        block = blocks[position]
        known = self.noticed.get(key := BlockKey.of(block))
        if known and known.page == page:
            return known
        outwards = [blocks[at] for at in reading.segmentation.regions.outwards(position)]
        # A region that is named after its main part would only repeat that name.
        parent = next((outer for outer in outwards if outer.name != block.name), None)
        record = reading.record_at(block.elements[0])
        is_bystander = any(outer.role in _BYSTANDERS for outer in outwards)
        around = [BlockKey.of(outer) for outer in outwards[1:]]
        fresh = Noticed(page, block, parent, around, record.iri if record else None, is_bystander)
        if known:
            fresh.total, fresh.pointed, fresh.first = known.total, known.pointed, known.first
        self.noticed[key] = fresh
        return fresh
