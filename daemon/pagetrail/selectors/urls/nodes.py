"""Regular expressions over printable ASCII, as trees. RE2 and JavaScript read their source alike."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

PRINTABLE = frozenset(map(chr, range(0x21, 0x7F)))

Characters = frozenset[str]


@dataclass(frozen=True, slots=True)
class Sequence:
    """Items in a row. If it is a capture, `capture` is its number from 1."""

    items: tuple[PatternNode, ...]
    capture: int = 0


@dataclass(frozen=True, slots=True)
class Alternation:
    options: tuple[PatternNode, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    item: PatternNode
    least: int
    most: int | None


PatternNode = Characters | Sequence | Alternation | Repeat
SINGLE = {character: frozenset(character) for character in PRINTABLE}


def sequence(*items: PatternNode) -> Sequence:
    return Sequence(items)


def literal(text: str) -> Sequence:
    return Sequence(tuple(SINGLE[character] for character in text))


def optional(*items: PatternNode) -> Repeat:
    return Repeat(Sequence(items), 0, 1)


def any_but(excluded: str) -> Repeat:
    return Repeat(PRINTABLE.difference(excluded), 0, None)


def can_be_empty(node: PatternNode) -> bool:
    if isinstance(node, Sequence):
        return all(map(can_be_empty, node.items))
    if isinstance(node, Alternation):
        return any(map(can_be_empty, node.options))
    return isinstance(node, Repeat) and (node.least == 0 or can_be_empty(node.item))


def source(node: PatternNode, *, captures: bool = False) -> str:
    """The node as a regular expression."""
    if isinstance(node, frozenset):
        return characters_source(node)
    if isinstance(node, Sequence):
        text = "".join([source(item, captures=captures) for item in node.items])
        return f"({text})" if captures and node.capture else text
    if isinstance(node, Alternation):
        return f"(?:{'|'.join(source(option, captures=captures) for option in node.options)})"
    text = source(node.item, captures=captures)
    counts = {(0, 1): "?", (0, None): "*", (1, None): "+"}.get((node.least, node.most))
    counts = counts or f"{{{node.least},{'' if node.most is None else node.most}}}"
    return (text if isinstance(node.item, frozenset) else f"(?:{text})") + counts


@lru_cache(maxsize=1024)
def characters_source(characters: Characters) -> str:
    """The set as one character or a class of ranges."""

    def escaped(code: int) -> str:
        return f"\\{chr(code)}" if chr(code) in r"\^$.|?*+()[]{}-" else chr(code)

    codes = sorted(map(ord, characters))
    if len(codes) <= 1:
        return escaped(codes[0]) if codes else r"[^\s\S]"
    # Consecutive codes have the same distance from their places in the list.
    runs = ([code for _, code in run] for _, run in groupby(enumerate(codes), lambda pair: pair[1] - pair[0]))
    return f"[{''.join(escaped(run[0]) + (f'-{escaped(run[-1])}' if run[1:] else '') for run in runs)}]"
