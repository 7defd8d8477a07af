"""Takes frames out of what was kept of a page version, when its content is gone."""

import re

from msgspec.structs import replace

from pagetrail.activity.reading import NOBODY, Findings, Reading, Regions
from pagetrail.page.frames import Frame
from pagetrail.records.model import Record

# A block inside a frame has the frame element's path.
_FRAME_PATH = re.compile(r"/i?frame\[\d+\]( |$)")
_PLAIN_NAME = "Main content"


def frames_in_reading(reading: Reading) -> list[Frame]:
    """The blocks that lie in frames. A reading does not say whose those were."""
    regions, paths = reading.segmentation.regions, reading.segmentation.paths
    runs = zip(regions.starts, regions.starts[1:], regions.owners, strict=False)
    return [Frame("", start, end) for start, end, block in runs if block != NOBODY and _FRAME_PATH.search(paths[block])]


def reading_without(reading: Reading, elements: set[int], title: str) -> Reading:
    """The reading, less what came from the elements.

    A block that holds any of them may be named after them, so it loses its name unless the page's `title` has it too.
    """
    segmentation = reading.segmentation
    owners = set(map(segmentation.regions.owner, elements))
    holders = {position for owner in owners for position in segmentation.regions.outwards(owner)}
    blocks = [
        replace(block, name=block.role)
        if position in holders and block.name != _PLAIN_NAME and block.name not in title
        else block
        for position, block in enumerate(segmentation.blocks)
    ]
    return Reading(replace(segmentation, blocks=blocks), _findings_without(reading.findings, elements))


def _findings_without(findings: Findings, elements: set[int]) -> Findings:
    extraction = findings.extraction
    staying = [position for position, record in enumerate(extraction.records) if elements.isdisjoint(record.elements)]
    gone = {record.iri for record in extraction.records} - {extraction.records[position].iri for position in staying}
    records = [_record_without(extraction.records[position], elements, gone) for position in staying]
    if records == extraction.records:
        return findings
    # These are made of the records' values, and do not say of which.
    extraction = replace(extraction, records=records, statements=[], referrals=[], drifts=[], claims=[])
    whole_page = len(findings.extraction.records)
    return Findings(extraction, _only(findings.regions, [*staying, whole_page]))


def _record_without(record: Record, elements: set[int], gone: set[str]) -> Record:
    fields = {name: field for name, field in record.fields.items() if elements.isdisjoint(field.elements)}
    return replace(record, fields=fields, links=[link for link in record.links if link.record not in gone])


def _only(regions: Regions, parts: list[int]) -> Regions:
    """The regions of these parts alone. What lay in another part now lies in the nearest of these around it."""
    positions = {part: position for position, part in enumerate(parts)}

    def nearest(part: int) -> int:
        return next((positions[outer] for outer in regions.outwards(part) if outer in positions), NOBODY)

    parents = [nearest(regions.parents[part]) for part in parts]
    return Regions(regions.starts, list(map(nearest, regions.owners)), parents, [regions.areas[part] for part in parts])
