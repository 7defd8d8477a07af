"""Puts a report together: how a cohort used a group of pages."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from pagetrail.activity.tallies import TallyKind
from pagetrail.blocks.model import Block
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.pages.readings import load_blocks
from pagetrail.views.records.reader import record_title
from pagetrail.views.report.model import (
    BlockFigures,
    ClickFigures,
    Cohort,
    FieldFigures,
    FormFigures,
    PageGroup,
    PathFigures,
    RecordFigures,
    Report,
    SelectedPassage,
)
from pagetrail.views.report.names import name_in_report
from pagetrail.views.report.totals import ItemCount, count_items, sum_attention

MOST_ROWS = 200
_MOST_PASSAGES = 3
_MOST_PATHS = 15
_NAMING_VISITS = 8


class ReportReader:
    def __init__(self, views: Database, pages: PageGroup, cohort: Cohort, most_rows: int = MOST_ROWS) -> None:
        self._views = views
        self._pages = pages
        self._cohort = cohort
        self._most_rows = most_rows
        self._blocks_of = cache(lambda version: {block.id: block for block in load_blocks(views, version)})
        self._showings = cache(self._read_showings)

    def report(self) -> Report:
        visits = self._count("visit")
        return Report(
            site=self._pages.site,
            pages=self._pages.name,
            key=self._pages.key,
            selection=self._cohort.in_words(),
            visitors=sum(count.visitors for count in visits),
            visits=sum(count.times for count in visits),
            blocks=self._blocks(),
            records=self._records(),
            forms=self._forms(),
            rage_clicks=self._clicks("rage"),
            dead_clicks=self._clicks("dead"),
            block_paths=self._paths("step", self._block_name),
            page_paths=self._paths("way", str),
        )

    def layout(self) -> list[Block]:
        """The blocks of the latest page version, on which a heat map is drawn."""
        latest = "SELECT page FROM tallies WHERE item = ? AND page NOTNULL ORDER BY time DESC LIMIT 1"
        version = scalar(self._views, latest, self._pages.item)
        return list(self._blocks_of(version).values()) if version else []

    def _blocks(self) -> list[BlockFigures]:
        """In the order of the page."""
        passages = defaultdict(list)
        for count in self._count("passage"):
            passages[count.place].append(SelectedPassage(count.text, count.item, count.visitors, count.times))
        order = {block.id: position for position, block in enumerate(self.layout())}
        attention = sum_attention(self._views, self._pages, self._cohort, "block", self._most_rows)
        rows = []
        for block_id in sorted(attention, key=lambda block_id: order.get(block_id, len(order))):
            latest = next(iter(self._showings(block_id).values()), None)
            rows.append(
                BlockFigures(
                    id=block_id,
                    name=self._block_name(block_id),
                    role=latest.role if latest else None,
                    level=latest.level if latest else None,
                    passages=passages[block_id][:_MOST_PASSAGES],
                    parent=latest.parent if latest else None,
                    **vars(attention[block_id]),
                )
            )
        return _as_tree(rows)

    def _records(self) -> list[RecordFigures]:
        attention = sum_attention(self._views, self._pages, self._cohort, "record", self._most_rows)
        return [RecordFigures(iri, record_title(self._views, iri), **vars(each)) for iri, each in attention.items()]

    def _forms(self) -> list[FormFigures]:
        stops = {(count.place, count.text): count for count in self._count("stop")}
        forms = {each.place: FormFigures(each.place, each.visitors, each.item, []) for each in self._count("submit")}
        for field in sorted(self._count("field"), key=lambda count: (-count.visitors, self._first_filled(count))):
            form = forms.setdefault(field.place, FormFigures(field.place, submitted=0, item=None, fields=[]))
            stop = stops.get((field.place, field.text))
            stopped, stop_item = (stop.visitors, stop.item) if stop else (0, None)
            form.fields.append(FieldFigures(field.text, field.visitors, stopped, field.item, stop_item))
        return list(forms.values())

    def _clicks(self, kind: TallyKind) -> list[ClickFigures]:
        return [
            ClickFigures(count.text, self._block_name(count.place), count.item, count.visitors, count.times)
            for count in self._count(kind, self._most_rows)
        ]

    def _paths(self, kind: TallyKind, name: Callable[[str], str]) -> list[PathFigures]:
        return [
            PathFigures(name(count.place), name(count.text), count.item, count.visitors, count.times)
            for count in self._count(kind, _MOST_PATHS)
        ]

    def _count(self, kind: TallyKind, limit: int = -1) -> list[ItemCount]:
        return count_items(self._views, self._pages, self._cohort, kind, limit)

    def _first_filled(self, field: ItemCount) -> tuple[int, int]:
        """Puts fields in the order in which they were met, however the views were built."""
        query = """
            SELECT time, number FROM entries WHERE (action, form, label) = ('fill', :place, :text)
                AND visit = (SELECT visit FROM tallies WHERE item = :item ORDER BY time LIMIT 1) ORDER BY time"""
        return self._views.execute(query, field._asdict()).fetchone() or (0, 0)

    def _block_name(self, block_id: str) -> str:
        return name_in_report(self._views, self._showings(block_id))

    def _read_showings(self, block_id: str) -> dict[int, Block]:
        """The block as its latest visits showed it, by page version."""
        query = """
            SELECT page FROM items JOIN tallies ON item = number
            WHERE (site, page_group, kind, place, text) = (?, ?, 'block', ?, '') ORDER BY time DESC LIMIT ?"""
        versions = self._views.execute(query, [self._pages.site, self._pages.key, block_id, _NAMING_VISITS]).fetchall()
        return {version: block for (version,) in versions if (block := self._blocks_of(version).get(block_id))}


def _as_tree(rows: list[BlockFigures]) -> list[BlockFigures]:
    """Each after its parent, even one that the latest page lacks."""
    levels = {row.id: row.level or 0 for row in rows}
    inside: defaultdict[str | None, list[BlockFigures]] = defaultdict(list)
    for row in rows:
        # Blocks are read from different pages, where two may each lie inside the other.
        is_inside = row.parent in levels and levels[row.parent] < levels[row.id]
        inside[row.parent if is_inside else None].append(row)
    ordered, pending = [], inside[None][::-1]
    while pending:
        ordered.append(row := pending.pop())
        pending += reversed(inside[row.id])
    return ordered
