"""Keeps a page's own field in the page's own part, since the next page may add comments or other products."""

import re
from collections.abc import Iterator

from pagetrail.page.tree import Element
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.steps import CostedPath, dressed_steps, named_steps, placed_step

# What a comment, a review or another product's card has too.
_COMMON = re.compile(
    r"(price|pricing|amount|money|cost|sale|author|byline|by|user|time|timestamp|date|published|posted|updated|title"
    r"|headline|name|meta|rating|star|image|img|thumbnail|brand|vendor|category|description|excerpt)s?"
)
# A name made only of these may be a card's, or that of a wrapper around everything.
_VAGUE = frozenset(words_of("main content page site product post entry article item card body text info wrapper value"))
_NAME = re.compile(r"'([^']*\w[^']*)'")
_MOST_HEADINGS = 5
_DEEPEST_HEADING = 3
_UNNAMED_PART = 2.5
_ANY_CHILD, _ANY_VALUE = 1.0, 3.0


def is_common(name: str) -> bool:
    return any(map(_COMMON.fullmatch, words_of(name)))


def is_distinctive(step: str) -> bool:
    """Whether a step of XPath names something that a page has only once."""
    name = " ".join(_NAME.findall(step))
    return not _VAGUE.issuperset(words_of(name)) and ("@id=" in step or not is_common(name))


def part_with_heading(outline: TextOutline, element: Element) -> Element | None:
    """The innermost element that holds both this one and the page's heading."""
    headings = [each for each in outline.page.root.iter("h1") if outline.size(each)][:_MOST_HEADINGS]
    parts = {outline.meeting(heading, element) for heading in headings if outline.shown(heading)}
    return next((step for step in outline.lineage(element) if step in parts), None)


def entrances(
    outline: TextOutline, part: Element, child: Element, field: str, *, is_last: bool
) -> Iterator[CostedPath]:
    """Paths to a child of the part. What another page adds to the part will be another child."""
    steps = [*named_steps(outline, child, field)[:2], *dressed_steps(outline, child)]
    steps = [CostedPath(cost / 4, "/" + xpath) for cost, xpath in steps]
    # Whatever is added may have the same tag, so a name must follow.
    steps.append(CostedPath(_ANY_CHILD + _ANY_VALUE * is_last, f"/{child.tag!s}"))
    if (placed := placed_step(child)).cost:
        steps.append(CostedPath(_ANY_CHILD + _ANY_VALUE * is_last, "").then(placed))
    for path in _paths_to_part(outline, part):
        yield from map(path.then, steps)


def _paths_to_part(outline: TextOutline, part: Element) -> Iterator[CostedPath]:
    for cost, step in named_steps(outline, part, "")[:2]:
        yield CostedPath(cost / 2, f"//{step}" if is_distinctive(step) else f"//{step}[.//h1]")
    way = outline.way(part, next(part.iter("h1")))
    if len(way) <= _DEEPEST_HEADING:
        yield CostedPath(_UNNAMED_PART, f"//{part.tag!s}[{'/'.join(str(step.tag) for step in way)}]")
