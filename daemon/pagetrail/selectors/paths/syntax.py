"""Just enough of XPath 1.0's grammar to find the location paths in an expression, and their steps."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pagetrail.errors import PagetrailError
from pagetrail.records.names import suggestion

_MOST_NESTING = 40
_NAME = r"[^\s\d()\[\]@,/|+=!<>*$'\".:-][^\s()\[\]@,/|+=!<>*$'\":]*"
_STEP = re.compile(
    rf"""\s*(?:(?P<dots>\.\.?)(?!\d)|(?:(?P<axis>[a-z-]+)\s*::\s*|(?P<at>@)\s*)?
    (?P<test>(?:node|text|comment|processing-instruction)\s*\(\s*\)|\*|(?(at)[@:]?)(?>{_NAME}(?::{_NAME})*)(?!\s*\()))""",
    re.VERBOSE,
)
_VALUE = re.compile(r"""\s*("[^"]*"|'[^']*'|\d+\.?\d*|\.\d+)""")
_CALL = re.compile(rf"\s*((?:{_NAME}(?::{_NAME})?)?)\s*\(")
_OPERATOR = re.compile(r"\s*(!=|<=|>=|[=<>|+*,-]|and|or|div|mod)")
_SLASHES = re.compile(r"\s*(//?)")
_SYMBOL = re.compile(r"\s*(.?)", re.DOTALL)
_AXES = (
    *("child", "attribute", "self", "parent", "namespace", "descendant", "descendant-or-self"),
    *("ancestor", "ancestor-or-self", "following", "following-sibling", "preceding", "preceding-sibling"),
)
# The numbers of arguments that each function takes.
_FUNCTIONS = {
    **dict.fromkeys(("last", "position", "true", "false"), range(1)),
    **dict.fromkeys(("local-name", "namespace-uri", "name", "string", "string-length"), range(2)),
    **dict.fromkeys(("normalize-space", "number"), range(2)),
    **dict.fromkeys(("count", "id", "boolean", "not", "lang", "sum", "floor", "ceiling", "round"), range(1, 2)),
    **dict.fromkeys(("starts-with", "contains", "substring-before", "substring-after"), range(2, 3)),
    "substring": range(2, 4),
    "translate": range(3, 4),
    "concat": range(2, 100),
    **dict.fromkeys(("column", "price", "old-price"), range(1, 2)),
}


@dataclass(frozen=True, slots=True)
class LocationStep:
    axis: str
    test: str
    predicates: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Call:
    """A function call or, without a name, parentheses."""

    name: str
    arguments: Expression
    predicates: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class LocationPath:
    """Starts at the root ("/"), at the context (""), or at the result of a call."""

    start: str | Call
    steps: tuple[LocationStep, ...]


# Operands and operators in turn. Literals, numbers and operators stay as they were written.
Expression = tuple[LocationPath | str, ...]
ANYWHERE = LocationStep("descendant-or-self", "node()")
SELF = LocationStep("self", "node()")
PARENT = LocationStep("parent", "node()")


def parse(text: str) -> Expression:
    parser = _Parser(text)
    expression = parser.expression(0)
    parser.expect("")
    return expression


def write(expression: Expression) -> str:
    return " ".join(term if isinstance(term, str) else _write_path(term) for term in expression)


def _write_path(path: LocationPath) -> str:
    steps = [f"{step.axis}::{step.test}{_write_predicates(step.predicates)}" for step in path.steps]
    if isinstance(start := path.start, Call):
        return "/".join([f"{start.name}({write(start.arguments)}){_write_predicates(start.predicates)}", *steps])
    return start + "/".join(steps) if steps else f"({start or '.'})"


def _write_predicates(predicates: tuple[Expression, ...]) -> str:
    return "".join(f"[{write(predicate)}]" for predicate in predicates)


def transform(
    expression: Expression, change: Callable[[LocationPath, bool], LocationPath], *, nested: bool = False
) -> Expression:
    """Changes every path, inner ones first. `change` is told whether its path stands in a predicate."""

    def filters(predicates: tuple[Expression, ...]) -> tuple[Expression, ...]:
        return tuple(transform(predicate, change, nested=True) for predicate in predicates)

    def changed(path: LocationPath) -> LocationPath:
        if isinstance(start := path.start, Call):
            start = Call(start.name, transform(start.arguments, change, nested=nested), filters(start.predicates))
        steps = (replace(step, predicates=filters(step.predicates)) if step.predicates else step for step in path.steps)
        return change(LocationPath(start, tuple(steps)), nested)

    return tuple(term if isinstance(term, str) else changed(term) for term in expression)


def calls(expression: Expression) -> Iterator[str]:
    """The names of the functions that are called outside predicates."""
    for term in expression:
        if isinstance(term, LocationPath) and isinstance(term.start, Call):
            yield term.start.name
            yield from calls(term.start.arguments)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def accept(self, symbol: str) -> bool:
        found = _SYMBOL.match(self.text, self.position)
        return bool(found and found[1] == symbol and self.take(_SYMBOL))

    def expect(self, symbol: str) -> None:
        if not self.accept(symbol):
            raise self.fault(f'"{symbol}"' if symbol else "the end")

    def fault(self, expected: str) -> PagetrailError:
        rest = self.text[self.position :].strip()
        return PagetrailError(f"expected {expected} " + (f'at "{rest[:20]}"' if rest else "at its end"))

    def expression(self, depth: int) -> Expression:
        if depth > _MOST_NESTING:
            raise PagetrailError(f"it is nested deeper than the limit of {_MOST_NESTING}")
        terms: list[LocationPath | str] = []
        while True:
            while self.accept("-"):
                terms.append("-")
            terms.append(value[1] if (value := self.take(_VALUE)) else self.path(depth))
            if not (operator := self.take(_OPERATOR)):
                return tuple(terms)
            terms.append(operator[1])

    def path(self, depth: int) -> LocationPath:
        start: str | Call = ""
        steps: list[LocationStep] = []
        if _SLASHES.match(self.text, self.position):
            start = "/"
        elif step := self.step(depth):
            steps.append(step)
        else:
            start = self.call(depth)
        while slashes := self.take(_SLASHES):
            if step := self.step(depth):
                steps += [ANYWHERE, step] if slashes[1] == "//" else [step]
            elif slashes[1] == "//" or steps or start != "/":
                raise self.fault("a name")
        return LocationPath(start, tuple(steps))

    def step(self, depth: int) -> LocationStep | None:
        if not (found := self.take(_STEP)):
            return None
        if found["dots"]:
            return replace(SELF if found["dots"] == "." else PARENT, predicates=self.predicates(depth))
        axis = found["axis"] or ("attribute" if found["at"] else "child")
        if axis not in _AXES:
            raise PagetrailError(f'"{axis}" is not an axis{suggestion(axis, _AXES)}')
        if curly := re.search("[‘’“”]", found["test"]):
            raise PagetrailError(f"{curly[0]} is a curly quote; use a straight one (')")
        return LocationStep(axis, "".join(found["test"].split()), self.predicates(depth))

    def call(self, depth: int) -> Call:
        if not (found := self.take(_CALL)):
            raise self.fault("a path or a value")
        name = found[1]
        if name and name not in _FUNCTIONS:
            raise PagetrailError(f"XPath 1.0 has no function {name}(){suggestion(name, _FUNCTIONS)}")
        arguments: Expression = ()
        if not self.accept(")"):
            arguments = self.expression(depth + 1)
            self.expect(")")
        count = arguments.count(",") + 1 if arguments else 0
        if count not in _FUNCTIONS.get(name, range(1, 2)):
            raise PagetrailError(f"{name}() cannot take {count} argument{'' if count == 1 else 's'}")
        return Call(name, arguments, self.predicates(depth))

    def predicates(self, depth: int) -> tuple[Expression, ...]:
        found = []
        while self.accept("["):
            found.append(self.expression(depth + 1))
            self.expect("]")
        return tuple(found)
