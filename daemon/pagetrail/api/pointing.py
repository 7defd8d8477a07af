"""Answers the picker: learns from what was pointed at, shows what the template gives, and saves it."""

import re
from itertools import count
from pathlib import Path

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.own_snapshots import find_own_snapshot
from pagetrail.facts.pages import load_page
from pagetrail.facts.similar_pages import similar_pages
from pagetrail.page.tree import PageTree
from pagetrail.protocol.tools import Mark, Pick, Pointing, Preview
from pagetrail.records.model import Record
from pagetrail.records.names import name_key
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.pointing import learn_from_picks
from pagetrail.templates.learn.suggest import suggest_picks
from pagetrail.templates.learn.writing import Sketch, checked_name, new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import scan_templates
from pagetrail.templates.resolve.library import Library

_SHOWN_RECORDS = 50
_SHOWN_CHARACTERS = 120


def answer_pointing(workspace: Workspace, visitor: str, pointing: Pointing) -> Preview:
    """What a template learned from the picks gives on the visitor's snapshot. The step `save` also writes it."""
    with workspace.views() as views:
        page = load_page(views, find_own_snapshot(views, visitor, pointing.snapshot).version)
        similar = similar_pages(views, page)
    outline, picks, in_rows = TextOutline(page), pointing.picks, pointing.in_rows
    if pointing.step == "suggest":
        picks, in_rows = suggest_picks(outline, similar)
        if not picks:
            raise PagetrailError("nothing here repeats or has a label; click the values that you want")
    _check_picks(picks, page)
    sketch = learn_from_picks(outline, checked_name(pointing.concept), picks, similar, in_rows=in_rows)
    preview = _preview(page, sketch, picks)
    if pointing.step == "save":
        if not preview.records:
            raise PagetrailError("the template gives nothing yet; click a value first")
        preview.file = str(_save(sketch, workspace.home.templates))
    return preview


def _check_picks(picks: list[Pick], page: PageTree) -> None:
    if any(element >= len(page) for pick in picks for element in (*pick.elements, *pick.rejected)):
        raise PagetrailError("the page has changed; point again")
    if len({name_key(pick.name) for pick in picks}) < len(picks):
        raise PagetrailError("two fields have the same name")


def _preview(page: PageTree, sketch: Sketch, picks: list[Pick]) -> Preview:
    """Applies the very file that would be saved."""
    library = Library([read_template_file("", new_file(sketch))])
    records = extract(page, library, use=sketch.name).records
    names = [checked_name(pick.name) for pick in picks]
    marks = [Mark(name, level=0, elements=_elements_of(name, records)) for name in names]
    table = [[_cell(record, name) for name in names] for record in records[:_SHOWN_RECORDS]]
    return Preview(picks, marks, bool(sketch.rows), len(records), table, sketch.patterns)


def _elements_of(name: str, records: list[Record]) -> list[int]:
    return [element for record in records if name in record.fields for element in record.fields[name].elements]


def _cell(record: Record, name: str) -> str:
    if name in record.fields:
        return " | ".join(record.fields[name].values)[:_SHOWN_CHARACTERS]
    if name_key(name) == "id" and record.id:
        return record.id[:_SHOWN_CHARACTERS]
    return ""


def _save(sketch: Sketch, folder: Path) -> Path:
    """Writes the template, under a file name and a template name that are not yet taken."""
    files = (read_template_file(name, data) for name, data in scan_templates(folder).items() if isinstance(data, bytes))
    taken = {name_key(template.name) for file in files if file.host == sketch.host for template in file.templates}
    wanted = sketch.name
    for number in count(1):
        sketch.name = wanted if number == 1 else f"{wanted} {number}"
        path = folder / (re.sub(r"[^\w.-]+", "-", f"{sketch.host}-{sketch.name}") + ".icdl")
        if name_key(sketch.name) not in taken and not path.exists():
            break
    with path.open("xb") as file:
        file.write(new_file(sketch))
    return path
