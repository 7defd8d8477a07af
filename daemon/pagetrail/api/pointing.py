"""Answers the picker: loads the page's template, shows what the picks make of it, and saves it."""

from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import get_args

from msgspec.structs import replace

from pagetrail.api.failures import file_failures_explained
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.own_snapshots import find_own_snapshot
from pagetrail.facts.pages import load_page
from pagetrail.facts.similar_pages import similar_pages
from pagetrail.facts.visited_pages import visited_pages
from pagetrail.protocol.tools import Pointing, Preview
from pagetrail.records.model import ValueType
from pagetrail.storage.files import content_of, rewrite_file
from pagetrail.storage.sqlite import Database
from pagetrail.templates.point.pointed import PointedTemplate, StoredPages
from pagetrail.templates.point.preview import Previewer
from pagetrail.templates.point.saved import template_for
from pagetrail.templates.point.site_files import SiteFiles, version_of
from pagetrail.templates.read.folder import scan_templates
from pagetrail.views.pages.readings import load_reading

# A save that is sent twice must see what the first wrote.
_answering = Lock()


def answer_pointing(workspace: Workspace, visitor: str, pointing: Pointing) -> Preview:
    """What the template gives on the visitor's snapshot, with the picks made. The step `save` also writes it."""
    if wrong := {pick.type for pick in pointing.picks} - {"", "text", *get_args(ValueType)}:
        raise PagetrailError(f"{wrong.pop()!r} is not a type")
    with _answering, workspace.views() as views:
        load = cache(partial(load_page, views))
        version, site = find_own_snapshot(views, visitor, pointing.snapshot)
        page, shown = (
            load(version),
            load(find_own_snapshot(views, visitor, pointing.shown or pointing.snapshot).version),
        )
        stored: StoredPages = {url: partial(load, number) for url, number in visited_pages(views, visitor, site)}
        files = SiteFiles(scan_templates(workspace.home.templates), page.url)
        if pointing.step == "open" and pointing.template is None:
            pointing = replace(pointing, template=template_for(page, files, _applied(views, version)))
        template = PointedTemplate(page, files, pointing, similar_pages(views, page), stored)
        preview = Previewer(template, shown).preview(pointing, stored)
        if pointing.step == "save":
            template.check_saveable()
            _save(template, path := workspace.home.templates / template.file)
            preview = replace(preview, template=template.name, version=version_of(template.content), file=str(path))
        return preview


def _applied(views: Database, version: int) -> list[str]:
    """The templates that the page got, which may be by another page's reference."""
    reading = load_reading(views, version)
    return [each.template for each in reading.findings.extraction.outcomes if each.matched] if reading else []


def _save(template: PointedTemplate, path: Path) -> None:
    before = template.files.contents.get(template.file)
    with file_failures_explained():
        if before is None:
            with path.open("xb") as file:
                file.write(template.content)
        elif content_of(path) != before:
            raise PagetrailError(f"the file {template.file} has been changed meanwhile; press Load again")
        elif template.content != before:
            rewrite_file(path, template.content)
