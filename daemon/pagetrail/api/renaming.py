"""Giving a block a name of one's own. It is saved as a template's label, so it reaches past visits."""

import re

from pagetrail.api.template_folder import notice_templates
from pagetrail.api.workspace import Workspace
from pagetrail.blocks import apply_labels
from pagetrail.blocks.wording import MAX_NAME_LENGTH
from pagetrail.errors import NotFoundError, PagetrailError
from pagetrail.facts.own_snapshots import find_own_snapshot
from pagetrail.facts.pages import load_page
from pagetrail.page.text import collapse
from pagetrail.printable import printable
from pagetrail.protocol.tools import Renaming
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.learn.labelling import label_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library
from pagetrail.views.pages.readings import load_blocks
from pagetrail.views.report.showings import showings_of

_FOLDER = "block-names"
_MOST_ADDRESSES = 200


def rename_shown_block(workspace: Workspace, visitor: str, renaming: Renaming) -> None:
    """Renames a block of the page that the visitor's browser is showing."""
    with workspace.facts() as facts:
        version, site = find_own_snapshot(facts, visitor, renaming.snapshot)
    rename_block(workspace, site, renaming.block, renaming.name, version)


def rename_block(workspace: Workspace, site: str, block_id: str, name: str, version: int | None = None) -> None:
    """Each block's name has a file of its own, which a later name replaces. No name gives the block its own back.

    The label is learned from that page version, or else from the latest that shows the block.
    """
    path = workspace.home.templates / _FOLDER / (re.sub(r"[^\w.-]+", "-", f"{site}-{block_id}") + ".icdl")
    if name := collapse(printable(name)):
        content = _checked_file(workspace, site, block_id, name, version)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    else:
        path.unlink(missing_ok=True)
    notice_templates(workspace.home)


def _checked_file(workspace: Workspace, site: str, block_id: str, name: str, version: int | None) -> bytes:
    if len(name) > MAX_NAME_LENGTH:
        raise PagetrailError(f"a block's name has at most {MAX_NAME_LENGTH} characters")
    with workspace.views() as views:
        showings = showings_of(views, site, block_id, _MOST_ADDRESSES)
        if version is None and showings:
            version = showings[0].version
        blocks = load_blocks(views, version) if version else []
        if not version or (block := next((block for block in blocks if block.id == block_id), None)) is None:
            raise NotFoundError("no stored page shows this block; visit one, and try again")
        page = load_page(views, version)
    addresses = [showing.url for showing in showings]
    content = label_file(page, page.elements[block.elements[0]], name, f"Name of block {block_id}", addresses)
    labels = extract(page, Library([read_template_file("", content)])).labels
    if not any(each.id == block_id and each.name == name for each in apply_labels(page, blocks, labels)):
        raise PagetrailError("a template cannot name this block alone; rename the one inside it, or around it")
    return content
