"""What a visit showed, over all its snapshots."""

from functools import cache
from typing import NamedTuple

from pagetrail.activity.interests import BlockKey, Noticed
from pagetrail.activity.reading import Reading
from pagetrail.activity.visit_log import Seen, VisitLog
from pagetrail.blocks.model import Block
from pagetrail.facts.intake import actions_of
from pagetrail.protocol.messages import Select, View
from pagetrail.storage.sqlite import Database
from pagetrail.views.pages.readings import load_reading

_MOST_PICTURES = 4


class Shown(NamedTuple):
    """`readings` are by page version, in the order in which they showed. `noticed` has what came into view."""

    readings: dict[int, Reading]
    noticed: dict[BlockKey, Noticed]

    def in_outline_order(self) -> list[BlockKey]:
        """Each under the blocks that hold it, however late it came into view."""
        ranks: dict[BlockKey, int] = {}
        for reading in self.readings.values():
            for block in reading.segmentation.blocks:
                ranks.setdefault(BlockKey.of(block), len(ranks))

        def path(key: BlockKey) -> list[int]:
            return [ranks[step] for step in (*reversed(self.noticed[key].around), key)]

        return sorted(self.noticed, key=path)

    def pictures(self) -> list[list[Block]]:
        """The blocks of a few page versions, which between them hold all that drew interest."""
        versions = {page: reading.segmentation.blocks for page, reading in self.readings.items()}
        holds = {page: set(map(BlockKey.of, blocks)) for page, blocks in versions.items()}
        unpictured = {key for key, noticed in self.noticed.items() if noticed.total.interest}
        chosen: set[int] = set()

        def gain(page: int) -> float:
            return sum(self.noticed[key].total.attention for key in holds[page] & unpictured)

        while versions and len(chosen) < _MOST_PICTURES and (unpictured or not chosen):
            chosen.add(best := max(reversed(versions), key=gain))
            unpictured -= holds[best]
        return [blocks for page, blocks in versions.items() if page in chosen]


def shown_in_visit(views: Database, visit: int) -> Shown:
    query = "SELECT id, page FROM snapshots WHERE visit = ? ORDER BY time, id"
    pages: dict[str, int] = dict(views.execute(query, [visit]).fetchall())
    readings: dict[int, Reading] = {}

    @cache
    def seen_in(snapshot: str) -> Seen | None:
        page = pages.get(snapshot)
        if page is None or (reading := readings.get(page) or load_reading(views, page)) is None:
            return None
        readings[page] = reading
        return page, reading

    log = VisitLog("", (), seen_in, lambda _: None)
    for number, action in enumerate(actions_of(views, visit)):
        if isinstance(action, View | Select):
            log.add(number, action)
    if pages:
        seen_in(next(reversed(pages)))
    return Shown(readings, log.interests.noticed)
