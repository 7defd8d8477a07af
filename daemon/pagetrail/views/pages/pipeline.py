"""The steps that read a tree. They do no I/O: `PageViews.update` runs them and stores what they find."""

from collections.abc import Iterable, Sequence

from pagetrail.activity.reading import Findings, Segmentation, block_regions, record_regions
from pagetrail.blocks import Method, apply_labels, block_texts, layout_key, owners, segment
from pagetrail.page.paths import Paths
from pagetrail.page.tree import PageTree
from pagetrail.records.model import Label, Referral
from pagetrail.templates.apply.canonical import Aliases
from pagetrail.templates.apply.corrections import Precedents
from pagetrail.templates.apply.extract import page_records
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library


def find_records(
    page: PageTree,
    library: Library,
    referrals: Sequence[Referral],
    earlier: Iterable[Library],
    memory: Memory,
    aliases: Aliases | None = None,
    precedents: Precedents | None = None,
) -> Findings:
    """The records, and the part of the page that each describes."""
    extraction = page_records(
        page, library, referrals=referrals, earlier=earlier, memory=memory, aliases=aliases, precedents=precedents
    )
    return Findings(extraction, record_regions(page, extraction.records))


def find_blocks(page: PageTree, method: Method, labels: list[Label]) -> Segmentation:
    """The named blocks, of which the templates' labels rename some."""
    unlabelled = segment(page, method)
    blocks = apply_labels(page, unlabelled, labels)
    paths = Paths(page)
    regions = block_regions(blocks, owners(page, blocks))
    return Segmentation(blocks, regions, [paths.of(block.elements) for block in blocks], layout_key(page))


def find_passages(page: PageTree, segmentation: Segmentation) -> Iterable[tuple[str, str]]:
    """Each block's name and text, for searching."""
    names = [block.name for block in segmentation.blocks]
    return zip(names, block_texts(page, segmentation.blocks), strict=True)
