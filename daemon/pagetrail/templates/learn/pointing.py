"""Learns a template from elements that were pointed at."""

from collections.abc import Sequence
from functools import partial

from pagetrail.addresses import split_address
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick
from pagetrail.selectors.paths.query import Node, holder
from pagetrail.selectors.values import read_values
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.choose import SelectorChoice
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.listing_addresses import listing_patterns
from pagetrail.templates.learn.row_fields import by_row, find_rows, lesson_of, row_selectors
from pagetrail.templates.learn.running import run
from pagetrail.templates.learn.sources import sources_of
from pagetrail.templates.learn.writing import Sketch, checked_name


def learn_from_picks(
    outline: TextOutline,
    concept: str,
    picks: Sequence[Pick],
    similar: Sequence[PageTree] = (),
    *,
    in_rows: bool | None = None,
    rows: list[Element] | None = None,
) -> Sketch:
    """`similar` are other pages of this kind, as far as is known. Unless `in_rows` or `rows` say, the page decides."""
    page = outline.page
    chosen = [node for pick in picks for node in nodes_picked(outline, pick)]
    rows = rows_picked(outline, picks, in_rows) if rows is None else rows
    sketch = Sketch(split_address(page.url)[0], concept, concept)
    if rows:
        sketch.name, sketch.rows = f"{concept} list", rows_path(outline, page.root, rows)
    varying = {value.text for value in read_values(page, list(chosen))}
    for pick in picks:
        name, elements = checked_name(pick.name), nodes_picked(outline, pick)
        rejected = {page.elements[number] for number in pick.rejected}
        if shown := by_row(outline, rows, elements):
            sketch.row_fields[name] = row_selectors(outline, name, rows, shown, rejected, varying)
        elif elements:
            lesson = lesson_of(outline, page.root, elements, rejected)
            sketch.fields[name] = SelectorChoice(
                name, [lesson], [(other, other.root) for other in similar], varying
            ).selectors()
    probes = [sketch.rows] if rows else [each.xpath for field in sketch.fields.values() for each in field[:1]]
    fitting = [other.url for other in similar if 2 * sum(bool(run(other, other.root, x)) for x in probes) > len(probes)]
    addresses, is_personal = [page.url, *fitting], partial(names_someone, outline)
    if rows:
        sketch.patterns = listing_patterns(addresses, is_personal, outline, rows)
    else:
        has_id = any(name.casefold() == "id" for name in sketch.fields)
        unfit = [other.url for other in similar if other.url not in fitting]
        sketch.patterns = infer_patterns(addresses, None if has_id else concept, is_personal, unfit)
    return sketch


def nodes_picked(outline: TextOutline, pick: Pick) -> list[Node]:
    """What gives the pick's values. An element that lacks its source gives none."""
    elements = [outline.page.elements[number] for number in pick.elements]
    if not pick.source:
        return list(elements)
    nodes = (sources_of(outline, element).get(pick.source) for element in elements)
    return [node for node in nodes if node is not None]


def rows_picked(outline: TextOutline, picks: Sequence[Pick], in_rows: bool | None) -> list[Element]:
    holders = (holder(node) for pick in picks for node in nodes_picked(outline, pick))
    chosen = [element for element in holders if element is not None]
    return [] if in_rows is False else find_rows(outline, chosen, insist=bool(in_rows))
