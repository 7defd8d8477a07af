"""What a report calls a block, which each of its pages may name differently."""

from pagetrail.blocks.model import Block
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.views.pages.readings import load_reading

_SHOWN_NAMES = 2


def name_in_report(views: Database, by_version: dict[int, Block]) -> str:
    """A block that is named by its text has another name on each page, so a few are given."""
    names = list(dict.fromkeys(block.name for block in _still_named_so(views, by_version).values()))
    return " / ".join(names if len(names) <= _SHOWN_NAMES else [*names[:_SHOWN_NAMES], "…"])


def _still_named_so(views: Database, by_version: dict[int, Block]) -> dict[int, Block]:
    """A dropped page cannot be read again, so its names miss later labels and better rules.

    Beside whole pages, it counts only where names come from each page's own content, as a product's does.
    """
    is_whole = "SELECT kept ISNULL FROM pages WHERE number = ?"
    whole = {version: block for version, block in by_version.items() if scalar(views, is_whole, version)}
    if not whole or {block.name for block in whole.values()} == {block.name for block in by_version.values()}:
        return by_version
    is_own_text = all(_is_named_by_content(views, version, block) for version, block in by_version.items())
    return by_version if is_own_text else whole


def _is_named_by_content(views: Database, version: int, block: Block) -> bool:
    if block.role != "Content" or (reading := load_reading(views, version)) is None:
        return False
    return all(label.name != block.name for label in reading.findings.extraction.labels)
