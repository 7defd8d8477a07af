"""Moves an absolute path onto a repetition, or onto a container."""

from pagetrail.selectors.paths.dialect import is_positional
from pagetrail.selectors.paths.syntax import ANYWHERE, PARENT, SELF, LocationPath, LocationStep

# The steps from the root to a scope. Empty where its selector is not one plain path.
Anchor = tuple[LocationStep, ...]
_TBODY = (LocationStep("child", "tbody"), LocationStep("child", "tbody", (("1",),)))


def rebased(path: LocationPath, anchor: Anchor) -> LocationPath | None:
    """The path relative to the anchor's element, if it runs through that element or beside it in its row."""
    own = [(index, step) for index, step in enumerate(path.steps) if step not in _TBODY]
    other = [step for step in anchor if step not in _TBODY]
    shared = 0
    while shared < min(len(own), len(other)) and own[shared][1] == other[shared]:
        shared += 1
    if not shared or other[shared - 1] == ANYWHERE or anchor[-1] in _TBODY:
        return None
    # A block such as `tr/td[4]` repeats by its row, so `tr/td[2]` is the cell beside it.
    beyond = other[shared:]
    if not all(step.axis == "child" and step.test != "tr" and _is_indexed(step) for step in beyond):
        return None
    return LocationPath("", (SELF, *[PARENT] * len(beyond), *path.steps[own[shared - 1][0] + 1 :]))


def inside(path: LocationPath) -> LocationPath:
    return LocationPath("", (SELF, *path.steps) if path.steps[:1] != (ANYWHERE,) else path.steps)


def pinned_step(path: LocationPath, anchor: Anchor) -> LocationStep | None:
    """The step that has an index where the anchor repeats, as in a path copied from one row."""
    own, other = ([step for step in steps if step not in _TBODY] for steps in (path.steps, anchor))
    if not other or len(own) < len(other) or own[: len(other) - 1] != other[:-1]:
        return None
    step = own[len(other) - 1]
    return step if step.test == other[-1].test and _is_indexed(step) and not _is_indexed(other[-1]) else None


def _is_indexed(step: LocationStep) -> bool:
    return any(map(is_positional, step.predicates))
