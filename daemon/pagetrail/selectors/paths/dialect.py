"""Rewrites a path as an author writes it into one that finds the same in a snapshot, and finds it sooner."""

import re
from dataclasses import replace
from itertools import pairwise

from pagetrail.selectors.paths.syntax import ANYWHERE, Call, Expression, LocationPath, LocationStep, calls, transform

_ROW_GROUPS = ("tbody", "thead", "tfoot")
_BOOLEAN_OPERATORS = frozenset(("=", "!=", "<", "<=", ">", ">=", "and", "or"))
_NOT_NUMBERS = frozenset(("contains", "starts-with", "not", "boolean", "lang", "normalize-space", "string"))


def readings(expression: Expression) -> list[Expression]:
    """What the author may have meant, in the order to try: the first that finds something stands."""
    spellings = [expression, transform(expression, _lower_case)]
    tables = [reading for spelling in spellings for reading in (spelling, transform(spelling, _with_tbody))]
    return [transform(_escape_names(reading), _snapshot_path) for reading in dict.fromkeys(tables)]


def snapshot_name(name: str) -> str:
    """The name as the capture script escapes it, so that `@click` and `o:p` are XML names."""
    return re.sub(r"^[^A-Za-z_]|[^A-Za-z0-9_.-]", lambda found: f"_x{ord(found[0]):04X}_", name)


def _lower_case(path: LocationPath, nested: bool) -> LocationPath:
    """The path with its names in lower case. It is only a second reading, since SVG's names keep their case."""
    return LocationPath(path.start, tuple(replace(step, test=step.test.lower()) for step in path.steps))


def _with_tbody(path: LocationPath, nested: bool) -> LocationPath:
    """Adds the `tbody` that a browser puts between a table and its rows."""
    steps: list[LocationStep] = []
    for step in path.steps:
        in_group = steps and steps[-1].test in (*_ROW_GROUPS, "node()") and steps[-1].axis not in ("self", "parent")
        if (step.axis, step.test) == ("child", "tr") and not in_group:
            steps.append(LocationStep("child", "tbody"))
        steps.append(step)
    return LocationPath(path.start, tuple(steps))


def _escape_names(expression: Expression) -> Expression:
    """Escapes the text in `name() = 'o:p'`."""
    terms = list(expression)
    for index, (before, operator) in enumerate(pairwise(expression[:-1])):
        is_name = isinstance(before, LocationPath) and isinstance(before.start, Call) and before.start.name == "name"
        if is_name and operator in ("=", "!=") and isinstance(text := terms[index + 2], str) and text[0] in "'\"":
            terms[index + 2] = f"'{snapshot_name(text[1:-1])}'"
    return tuple(terms)


def _snapshot_path(path: LocationPath, nested: bool) -> LocationPath:
    """The path with a snapshot's names, and with quicker steps that find the same."""
    steps: list[LocationStep] = []
    for step in path.steps:
        test = step.test if step.test.endswith(("*", ")")) else snapshot_name(step.test)
        step = LocationStep(step.axis, test, tuple(map(_escape_names, step.predicates)))
        # `//a[@id]` visits the children of every node in turn, where `descendant::a[@id]` makes one pass.
        if steps and steps[-1] == ANYWHERE and step.axis == "child" and not any(map(is_positional, step.predicates)):
            steps.pop()
            step = replace(step, axis="descendant")
        steps.append(step)
    start = path.start
    if isinstance(start, Call):
        start = Call(start.name, _escape_names(start.arguments), tuple(map(_escape_names, start.predicates)))
    return LocationPath(start, tuple(steps))


def is_positional(predicate: Expression) -> bool:
    """Whether the predicate may depend on a node's position, as a number does."""
    if not {"position", "last"}.isdisjoint(calls(predicate)):
        return True
    if not _BOOLEAN_OPERATORS.isdisjoint(term for term in predicate if isinstance(term, str)):
        return False
    only = predicate[0]
    if predicate[1:] or isinstance(only, str):
        return True
    return isinstance(only.start, Call) and not only.steps and only.start.name not in _NOT_NUMBERS
