"""Writes a pattern so that a backtracking engine, as browsers have, cannot run away on it.

A pattern with few ways to match is written as it stands. Any other becomes a deterministic automaton, and is
written back as an expression that can read each text in only one way.
"""

from collections import defaultdict

from pagetrail.selectors.urls.nodes import (
    PRINTABLE,
    Alternation,
    Characters,
    PatternNode,
    Repeat,
    Sequence,
    characters_source,
    source,
)

_MOST_WAYS = 64
_MOST_OPEN_REPEATS = 2
_MOST_STATES = 1_000
_MOST_RAW_STATES = 10_000
_MOST_LENGTH = 20_000
# The states that come before the start, and after every end.
_ENTRY, _EXIT = -1, -2

# From each state to others, the expression that leads there.
Edges = dict[int, dict[int, str]]


class _TooLargeError(Exception):
    pass


def safe_source(node: PatternNode) -> str | None:
    """An expression for the node that cannot run away, or None if that would be too large."""
    if _is_tame(node):
        return source(node)
    try:
        return _expression(_Automaton(node).deterministic())
    except _TooLargeError:
        return None


def _is_tame(node: PatternNode) -> bool:
    """Whether the work is at most quadratic: few choices, and at most two repeats whose end is open to doubt."""
    ways, open_repeats = 1, 0
    pending = [node]
    while pending:
        current = pending.pop()
        if isinstance(current, Sequence):
            pending += reversed(current.items)
        elif isinstance(current, Alternation):
            ways *= len(current.options)
            # Anything may follow an option, so what comes next in this walk must not seem to delimit it.
            pending += (item for option in current.options for item in (PRINTABLE, option))
        elif isinstance(current, Repeat) and current.most == 1:
            ways *= 2
            pending += (PRINTABLE, current.item)
        elif isinstance(current, Repeat):
            if not isinstance(current.item, frozenset):
                return False
            following = pending[-1] if pending else PRINTABLE
            delimited = isinstance(following, frozenset) and not following & current.item
            if not delimited and current.least != current.most:
                open_repeats += 1
    return ways <= _MOST_WAYS and open_repeats <= _MOST_OPEN_REPEATS


class _Automaton:
    """A pattern as a nondeterministic automaton, by Thompson's construction. State 0 is the start."""

    def __init__(self, node: PatternNode) -> None:
        self.jumps: list[list[int]] = []
        self.steps: dict[int, tuple[Characters, int]] = {}
        self.end = self._add(node, self._state())

    def _state(self, *before: int) -> int:
        if len(self.jumps) > _MOST_RAW_STATES:
            raise _TooLargeError
        for state in before:
            self.jumps[state].append(len(self.jumps))
        self.jumps.append([])
        return len(self.jumps) - 1

    def _add(self, node: PatternNode, start: int) -> int:
        if isinstance(node, frozenset):
            entry, end = self._state(start), self._state()
            self.steps[entry] = (node, end)
            return end
        if isinstance(node, Alternation):
            return self._state(*[self._add(option, start) for option in node.options])
        for item in node.items if isinstance(node, Sequence) else [node.item] * node.least:
            start = self._add(item, start)
        if isinstance(node, Sequence):
            return start
        if node.most is None:
            loop = self._state(start)
            self.jumps[self._add(node.item, loop)].append(loop)
            return self._state(loop)
        ends = [start]
        for _ in range(node.most - node.least):
            ends.append(self._add(node.item, ends[-1]))
        return self._state(*ends)

    def _closure(self, states: frozenset[int]) -> frozenset[int]:
        reached = set(states)
        pending = list(reached)
        while pending:
            new = set(self.jumps[pending.pop()]) - reached
            reached |= new
            pending += new
        return frozenset(state for state in reached if state in self.steps or state == self.end)

    def deterministic(self) -> Edges:
        """The same automaton with one way to read each text, by the subset construction."""
        subsets = [self._closure(frozenset([0]))]
        numbers = {subsets[0]: 0}
        edges: Edges = {_ENTRY: {0: ""}}
        for number, subset in enumerate(subsets):
            if number > _MOST_STATES:
                raise _TooLargeError
            steps = [self.steps[state] for state in subset if state in self.steps]
            moves: dict[frozenset[int], set[str]] = defaultdict(set)
            for character in sorted({character for characters, _ in steps for character in characters}):
                moves[frozenset(end for characters, end in steps if character in characters)].add(character)
            targets: dict[int, set[str]] = defaultdict(set)
            for ends, members in moves.items():
                target = self._closure(ends)
                if target not in numbers:
                    numbers[target] = len(subsets)
                    subsets.append(target)
                targets[numbers[target]] |= members
            edges[number] = {target: characters_source(frozenset(members)) for target, members in targets.items()}
            if self.end in subset:
                edges[number][_EXIT] = ""
        return edges


def _expression(edges: Edges) -> str:
    """Removes the states one by one, those with the fewest paths through them first."""
    sources: dict[int, set[int]] = defaultdict(set)
    for state, targets in edges.items():
        for target in targets:
            sources[target].add(state)
    while len(edges) > 1:
        state = min((state for state in edges if state != _ENTRY), key=lambda s: len(sources[s]) * len(edges[s]))
        leaving = edges.pop(state)
        loop = f"(?:{leaving.pop(state)})*" if state in leaving else ""
        for before in sorted(sources[state] - {state}):
            entering = edges[before].pop(state) + loop
            for after, text in leaving.items():
                other = edges[before].get(after)
                edges[before][after] = entering + text if other is None else f"(?:{other}|{entering}{text})"
                sources[after].add(before)
                if len(edges[before][after]) > _MOST_LENGTH:
                    raise _TooLargeError
        for after in leaving:
            sources[after].discard(state)
    return edges[_ENTRY].get(_EXIT, characters_source(frozenset()))
