"""What was read from a page version: all that is needed to name an action without the snapshot."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice

from msgspec import Struct

from pagetrail.blocks.model import Block
from pagetrail.errors import PagetrailError
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import MAX_DEPTH
from pagetrail.records.model import Extraction, Record

NOBODY = -1
_FURNITURE = frozenset({"Header", "Footer", "Menu", "Logo", "Advertisement", "Sidebar", "Dialog"})


class Regions(Struct):
    """Nested parts of a page, known by position. The elements from `starts[i]` on are in part `owners[i]`."""

    starts: list[int]
    owners: list[int]
    parents: list[int]
    areas: list[int]

    @classmethod
    def of(cls, owner_by_element: Sequence[int], parents: list[int], areas: list[int]) -> Regions:
        runs = [(owner, len(list(run))) for owner, run in groupby(owner_by_element)]
        starts = [0, *accumulate(length for _, length in runs)]
        return cls(starts, [*(owner for owner, _ in runs), NOBODY], parents, areas)

    def owner(self, element: int) -> int:
        return self.owners[bisect_right(self.starts, element) - 1]

    def outwards(self, position: int) -> Iterator[int]:
        while position != NOBODY:
            yield position
            position = self.parents[position]


class Segmentation(Struct):
    """`paths` has each block's XPath, and `layout` is the same for pages that share a layout."""

    blocks: list[Block]
    regions: Regions
    paths: list[str]
    layout: str


class Findings(Struct):
    """`regions` has a part for each record, and then one for the whole page."""

    extraction: Extraction
    regions: Regions


class Reading(Struct):
    segmentation: Segmentation
    findings: Findings

    def check(self) -> None:
        """Refuses one from outside in which a part lies inside itself, or is not there."""
        blocks, records = self.segmentation.blocks, self.findings.extraction.records
        for regions, count in ((self.segmentation.regions, len(blocks)), (self.findings.regions, len(records) + 1)):
            is_whole = len(regions.parents) == len(regions.areas) == count and len(regions.starts) == len(
                regions.owners
            )
            if not is_whole or not all(NOBODY <= part < count for part in (*regions.parents, *regions.owners)):
                raise PagetrailError("the parts of a page do not fit together")
            if any(next(islice(regions.outwards(part), MAX_DEPTH, None), None) is not None for part in range(count)):
                raise PagetrailError("a part of a page lies inside itself")

    def subjects(self) -> list[Record]:
        """The records that the page as a whole is about. Of many that a script merely lists, none is."""
        placeless = [record for record in self.findings.extraction.records if not record.elements]
        kinds = Counter((record.source, record.concept) for record in placeless)
        return [record for record in placeless if kinds[record.source, record.concept] == 1]

    def record_at(self, element: int) -> Record | None:
        """The repetition around the element or, away from the page's furniture, the page's subject."""
        records = self.findings.extraction.records
        if 0 <= (position := self.findings.regions.owner(element)) < len(records):
            return records[position]
        blocks, regions = self.segmentation.blocks, self.segmentation.regions
        if any(blocks[position].role in _FURNITURE for position in regions.outwards(regions.owner(element))):
            return None
        subjects = self.subjects()
        return min(subjects, key=lambda record: (record.source != "template", -len(record.fields)), default=None)


def block_regions(blocks: list[Block], owner_by_element: list[int]) -> Regions:
    positions = {block.id: position for position, block in enumerate(blocks)}
    parents = [NOBODY if block.parent is None else positions[block.parent] for block in blocks]
    return Regions.of(
        owner_by_element, parents, [width * height for *_, width, height in (block.box for block in blocks)]
    )


def record_regions(page: PageTree, records: list[Record]) -> Regions:
    whole_page = len(records)
    parents, areas = [whole_page] * whole_page + [NOBODY], [0] * (whole_page + 1)
    # Where a template and the page's own data describe one element, the template's record is the inner one.
    roots = sorted((n, record.source == "template", at) for at, record in enumerate(records) for n in record.elements)
    if not roots:
        return Regions([0], [whole_page], parents, areas)
    owners, placed = [whole_page] * len(page), set()
    inner_trees = _inner_ranges(page)
    for root, _, position in roots:
        while inner_trees and inner_trees[-1][1] <= root:
            _inherit(owners, *inner_trees.pop())
        if position not in placed:
            placed.add(position)
            parents[position] = owners[root]
        size = len(list(page.elements[root].iter()))
        owners[root : root + size] = [position] * size
        areas[position] += max(page.snapshot.width[root], 0) * page.snapshot.height[root]
    while inner_trees:
        _inherit(owners, *inner_trees.pop())
    return Regions.of(owners, parents, areas)


def _inner_ranges(page: PageTree) -> list[tuple[int, int, int]]:
    """Each shadow root's and frame's host, first element and size, last first."""
    ranges, end = [], len(page)
    for tree, root in zip(reversed(page.snapshot.inner), reversed(page.inner_roots), strict=True):
        # A shadow root is no element, so it has no number.
        size = len(list(root.iterdescendants() if tree.kind == "shadow" else root.iter()))
        ranges.append((tree.host, end := end - size, size))
    return ranges


def _inherit(owners: list[int], host: int, start: int, size: int) -> None:
    owners[start : start + size] = [owners[host]] * size
