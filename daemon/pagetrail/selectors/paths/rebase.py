"""Moves an absolute path onto a repetition, or onto a container."""

from pagetrail.selectors.paths.dialect import is_positional
from pagetrail.selectors.paths.syntax import ANYWHERE, PARENT, SELF, LocationPath, LocationStep

# The steps from the root to a scope. Empty where its selector is not one plain path.
Anchor = tuple[LocationStep, ...]
_TBODY = (LocationStep("child", "tbody"), LocationStep("child", "tbody", (("1",),)))


def rebased(path: LocationPath, anchor: Anchor) -> LocationPath | None:
    """The path relative to the anchor's element, if it runs through that element or beside it in its row."""
    places = [place for place, step in enumerate(path.steps) if step not in _TBODY]
    own, other = _without_tbody(path.steps), _without_tbody(anchor)
    shared = 0
    while shared < min(len(own), len(other)) and own[shared] == other[shared]:
        shared += 1
    if not shared or other[shared - 1] == ANYWHERE or anchor[-1] in _TBODY:
        return None
    # A repetition such as `tr/td[4]` repeats by its `tr`, so `tr/td[2]` is the cell beside it.
    beyond = other[shared:]
    if not all(step.axis == "child" and step.test != "tr" and _is_indexed(step) for step in beyond):
        return None
    rest = path.steps[places[shared - 1] + 1 :]
    return LocationPath("", (SELF, *[PARENT] * len(beyond), *rest))


def inside(path: LocationPath) -> LocationPath:
    """The absolute path as one that starts at the context."""
    return LocationPath("", (SELF, *path.steps) if path.steps[:1] != (ANYWHERE,) else path.steps)


def pinned_step(path: LocationPath, anchor: Anchor) -> LocationStep | None:
    """The step that has an index where the anchor repeats, as in a path copied from one row."""
    own, other = _without_tbody(path.steps), _without_tbody(anchor)
    if not other or len(own) < len(other) or own[: len(other) - 1] != other[:-1]:
        return None
    step = own[len(other) - 1]
    return step if step.test == other[-1].test and _is_indexed(step) and not _is_indexed(other[-1]) else None


def _without_tbody(steps: tuple[LocationStep, ...]) -> list[LocationStep]:
    """The steps to compare, since an author may write a table's `tbody` or leave it out."""
    return [step for step in steps if step not in _TBODY]


def _is_indexed(step: LocationStep) -> bool:
    return any(map(is_positional, step.predicates))
