"""Gathers the evidence of a value from one page or row."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from pagetrail.page.marks import is_struck
from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.bounds import bound_mark
from pagetrail.templates.evidence.digests import COMPARED_LENGTH, names_field
from pagetrail.templates.evidence.model import (
    GAP,
    MOST_SHAPES,
    NEAR_STEPS,
    REACH,
    Evidence,
    read_step,
    without_last_gaps,
)
from pagetrail.templates.evidence.names import is_telling, names_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.evidence.roles.reading import role_marks
from pagetrail.templates.evidence.shapes import shape_of

_MOST_SIBLINGS_COUNTED = 50
_BOLD_ABOVE = 500
_SHORTEST_TITLED = 4
_OWN_NAMES_KEPT = 3
_NAMED_ANCESTORS_KEPT = 2


def describe(
    outline: TextOutline,
    scope: Element,
    spots: Sequence[Spot],
    values: Sequence[str],
    varying: Collection[str] = (),
    field: str = "",
) -> Evidence:
    """The evidence of one page or row. `varying` are texts known not to be fixed, such as other fields' values."""
    first, last, (start, end) = spots[0], spots[-1], outline.span(scope)
    inline = _inline_label(outline, first, values[0], field)
    label, is_marked = (inline, True) if inline else labels.label_of(outline, first)
    # Cards may stand in a table's cells, as on a calendar, and then no heading names their fields.
    if label in varying or label == labels.column_of(scope) or (is_headline(outline, label) and not is_marked):
        label = ""

    def landmarks(texts: Iterable[str]) -> tuple[str, ...]:
        return without_last_gaps(
            text if labels.is_wording(text[:COMPARED_LENGTH]) and text not in varying and text != label else GAP
            for text in texts
        )

    marks = {
        "several": len(set(values)) > 1,
        "composite": not first.part and first.size > 1,
        "hidden": not outline.shown(first.element),
        "titled": scope is outline.page.root and is_titled(outline, values[0]),
        "struck": is_struck(outline.page, first.element),
        "inline": bool(inline and label),
    }
    if scope is outline.page.root:
        marks[bound_mark(outline.page, (spot.element for spot in spots))] = True
    return Evidence(
        path=_path_to(outline, scope, first.element),
        part=first.part,
        label=label,
        after=landmarks(reversed(outline.texts[max(first.start - REACH, start) : first.start])),
        before=landmarks(outline.texts[last.end : min(last.end + REACH, end)]),
        like=tuple(dict.fromkeys(map(shape_of, values)))[:MOST_SHAPES],
        font=font_of(outline, first.element),
        place=place_of(first.element),
        at=first.start - start + 1,
        marks=(*(mark for mark, holds in marks.items() if holds), *role_marks(outline, scope, values, field)),
    )


def _inline_label(outline: TextOutline, spot: Spot, value: str, field: str) -> str:
    """The `Weight:` of `Weight: 285 g`. A title can have a colon too, so something must show that it is a label."""
    label = "" if spot.is_attribute or not spot.size else labels.inline_label(outline, spot.start)
    if not label or names_field(label, field) or labels.bare(label) not in value.casefold():
        return label
    lines = spot.element.xpath("preceding-sibling::*[1] | following-sibling::*[1]")
    is_among_labels = any(
        line.tag == spot.element.tag and labels.inline_label(outline, outline.start(line)) for line in lines
    )
    return label if is_among_labels else ""


def place_of(element: Element) -> int:
    """The element's position among the siblings of its tag, from 1."""
    earlier = element.itersiblings(str(element.tag), preceding=True)
    return 1 + sum(1 for _ in islice(earlier, _MOST_SIBLINGS_COUNTED))


def font_of(outline: TextOutline, element: Element) -> str:
    """Such as `16` or `24 bold`."""
    style = outline.page.style(outline.page.numbers.get(element, 0))
    size = f"{style.font_size:.0f}"
    return f"{size} bold" if style.font_weight > _BOLD_ABOVE else size


def is_titled(outline: TextOutline, text: str) -> bool:
    """Whether the page's title holds the text."""
    return len(text) >= _SHORTEST_TITLED and text[:COMPARED_LENGTH].casefold() in outline.page.title.casefold()


def is_headline(outline: TextOutline, text: str) -> bool:
    """Whether the page's title begins with the text, which is then this page's own and no label."""
    return is_titled(outline, text) and outline.page.title.casefold().startswith(text[:COMPARED_LENGTH].casefold())


def _path_to(outline: TextOutline, scope: Element, element: Element) -> tuple[str, ...]:
    """The nearest steps and, if too few of those have a name, the nearest named ones above them."""
    way = [each for each in outline.way(scope, element) if each.tag != "tbody"] or [element]
    steps = [_step(outline, each, is_own=each is element) for each in way]
    near = steps[-NEAR_STEPS:]
    far = [step for step in steps[:-NEAR_STEPS] if read_step(step).names]
    wanted = _NAMED_ANCESTORS_KEPT - sum(1 for step in near[:-1] if read_step(step).names)
    return (*far[-wanted:], GAP, *near) if far and wanted > 0 else tuple(near)


def _step(outline: TextOutline, element: Element, *, is_own: bool) -> str:
    names = [name for name in names_of(element) if not names_someone(outline, name)]
    kept = names[:_OWN_NAMES_KEPT] if is_own else islice(filter(is_telling, names), 1)
    return str(element.tag) + "".join(kept)
