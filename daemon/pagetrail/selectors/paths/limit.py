"""Stops a selector or regex that runs away.

lxml cannot be interrupted from outside, but an extension function that raises ends the evaluation. So wherever
a path's work can multiply, it is given a predicate that always holds and that looks at the clock.
"""

import threading
import time
from dataclasses import replace

from pagetrail.selectors.paths.syntax import SELF, Expression, LocationPath, LocationStep, parse, transform

RULE_SECONDS = 1.0
PAGE_SECONDS = 10.0

_GRACE_SECONDS = 0.02
_NEAR_AXES = ("child", "attribute", "self")
_IN_TIME: Expression = ("in-time()",)
# Asks once for each node that a step starts from, not for each that it finds.
_FIRST_IN_TIME: Expression = (*parse("position() > 1"), "or", *_IN_TIME)
_clock = threading.local()


class RunawayError(Exception):
    """A selector or regex has used up its time."""


class Budget:
    """An allowance of the thread's own processor time, so that a busy machine stops nothing.

    That clock is slow to read, so counting starts only once the work has lasted a moment.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds, self._grace_ends = seconds, time.monotonic() + _GRACE_SECONDS
        self._deadline: float | None = None

    def is_spent(self) -> bool:
        if time.monotonic() < self._grace_ends:
            return False
        self._deadline = self._deadline or time.thread_time() + self._seconds
        return time.thread_time() > self._deadline


def start_clock() -> None:
    """Gives the rule that this thread is about to run its time."""
    _clock.budget = Budget(RULE_SECONDS)


def in_time(context: object = None) -> bool:
    if _clock.budget.is_spent():
        raise RunawayError
    return True


EXTENSIONS = {(None, "in-time"): in_time}


def with_time_checks(expression: Expression) -> Expression:
    return transform(expression, _checked)


def _checked(path: LocationPath, nested: bool) -> LocationPath:
    steps = list(path.steps)
    far = [index for index, step in enumerate(steps) if step.axis not in _NEAR_AXES]
    for index in far:
        # Merging what a step finds from many nodes is quadratic. A first step starts from only one.
        if (index or not isinstance(path.start, str)) and not _takes_one(steps[index]):
            steps[index] = replace(steps[index], predicates=(*steps[index].predicates, _FIRST_IN_TIME))
    if nested and isinstance(path.start, str) and (far or path.start):
        steps.insert(0, replace(SELF, predicates=(_IN_TIME,)))
    return LocationPath(path.start, tuple(steps))


def _takes_one(step: LocationStep) -> bool:
    """Whether the step stops at its first match, which a predicate after its number would prevent."""
    last = step.predicates[-1] if step.predicates else ()
    return step.axis == "parent" or (len(last) == 1 and isinstance(last[0], str) and last[0].isdigit())
