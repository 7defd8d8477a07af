"""Says what a list or a table holds."""

import re
from collections.abc import Iterator

from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import listing, tidy
from pagetrail.blocks.stable.survey import within

_ITEMS = re.compile(
    r"\b(article|post|stor(?:y|ie)|product|result|issue|comment|review|event|job|release|commit|file|message"
    r"|topic|thread|video|recipe|course|project|order|user|member|plan|feature|service|question)s? (?:list|grid|feed)\b"
    r"|\b(article|post|storie|product|result|issue|event|job|release|commit|file|message"
    r"|topic|thread|video|recipe|course|project|order|member|plan|feature|service|question)s\b"
)
_TABLE_SHARE = 0.8
_HEADER_CELLS_READ = 12
_NODES_BEFORE_THE_HEADER = 300


def table_listing(subject: Subject) -> str:
    """A name from the headers of its columns, if it is a table and little else."""
    outline, survey = subject.outline, subject.survey
    tables = within(survey.tables, subject.start, subject.end)
    if not tables or outline.length(table := tables[0]) < _TABLE_SHARE * subject.length:
        return ""
    if outline.aria_roles.get(table) == "presentation":
        return ""
    return listing("Table", map(subject.label_of, _header_cells(subject, table)))


def row_details(rows: list[Subject]) -> dict[Subject, str]:
    """For rows of one name, their cells in the first column that tells them all apart, each after its header."""
    first = rows[0]
    outline, survey = first.outline, first.survey
    if any(outline.tags[row.start] != "tr" for row in rows) or not survey.is_in_data_table(first.start):
        return {}
    # Spanning cells upset a count of columns, so a cell's header is the one drawn above it.
    cells = [{outline.lefts[cell]: cell for cell in survey.content(row.start)} for row in rows]
    for header in _header_cells(first, within(survey.data_tables, 0, first.start)[-1]):
        column = [each.get(outline.lefts[header]) for each in cells]
        texts = [first.text_of(cell) for cell in column if cell is not None]
        if all(texts) and len(set(texts)) == len(rows):
            title = tidy(first.label_of(header))
            return {row: f"{title} {text}".strip() for row, text in zip(rows, texts, strict=True)}
    return {}


def list_names(subject: Subject) -> Iterator[str]:
    """For a block of cards: what its markup calls them, or else the first few."""
    cards = [part for part in subject.inner if part.card]
    if not cards:
        return
    if found := _ITEMS.search(subject.marks):
        item = (found[1] or found[2]).replace("story", "storie")
        yield f"{item.capitalize()}s"
    yield listing("List", (card.name for card in cards))


def _header_cells(subject: Subject, table: int) -> Iterator[int]:
    outline, found = subject.outline, 0
    for node in range(table, min(outline.ends[table], table + _NODES_BEFORE_THE_HEADER)):
        if (outline.tags[node] == "th" or outline.aria_roles.get(node) == "columnheader") and outline.length(node):
            yield node
            if (found := found + 1) == _HEADER_CELLS_READ:
                return
