"""The ids, classes and attributes by which an element can be known, leaving out those that a build tool made up."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pagetrail.page.tree import Element

# Written for machines, so they outlast a restyling.
NAMING_ATTRIBUTES = ("itemprop", "property", "data-testid", "data-test", "data-qa", "data-field", "slot", "part")
# Stands for classes that say nothing lasting.
SOME_CLASS = ".*"

_STEM_LENGTH = 6
_PLAIN = re.compile(r"[^\W\d][\w-]{0,59}")
# A framework's prefix, a run of digits, digits among letters, or a run of consonants.
_GENERATED = re.compile(
    r"^(css|sc|jsx|jss|svelte|astro|emotion|ng|ember|radix|mui|react|headlessui|yui)([-_]|\d)|^_|\d{3}"
    r"|\d[A-Za-z]+\d|\d[A-Za-z]{2}|[-_]\d+[A-Za-z]|^[A-Za-z]\d+[A-Za-z]|^c[a-f]{3,}\d*$"
    r"|(^|[-_])[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{5,}\d*($|[-_])"
)
# Such as `kXpQrs`.
_RANDOM_CASE = re.compile(r"(?=[A-Za-z\d]{5,8}$)(.*[a-z][A-Z][a-z]?[A-Z\d]|[a-z]{1,2}[A-Z]{2}|[a-z]{1,2}[A-Z][a-z]$)")
# Such as `Card-bFycXm` and `top_OOvCaqUpUN`, where no word ends the name.
_RANDOM_ENDING = re.compile(
    r"[-_](?=[A-Za-z]{5,10}$)([a-z]{1,2}[A-Z][a-z]{0,2}[A-Z]|.*[a-z][A-Z][a-z]?[A-Z][a-z]?[A-Z])"
)
# A CSS module's class, such as `Price_amount__x8Kq2`.
_MODULE = re.compile(r"([A-Za-z][\w-]*?[A-Za-z]__)(?=[\w-]*[A-Z\d])[\w-]{5,6}")
_STATE = re.compile(r"(is|has)-.*|active|selected|current|open|hover|focus|odd|even|alt|first|last|clearfix|on|off")
_STYLING = re.compile(
    r"([mp][trblxyse]?|[wh]|gap|col|text|font|bg|border|rounded|flex|grid|items|justify|leading|tracking|space|d|fs|fw"
    r"|float|pull|align|shadow|min|max|overflow|line)-.*|span\d+|flex|grid|block|inline|relative|absolute|truncate"
    r"|left|right|center|bold|small|large|big|red|row|col|container|wrapper|inner|clear|border|rounded|shadow"
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")


@lru_cache(maxsize=8192)
def is_stable(name: str) -> bool:
    """Whether a person chose the name, so that it outlasts the site's next build."""
    is_random = _RANDOM_CASE.match(name) or _RANDOM_ENDING.search(name)
    return bool(_PLAIN.fullmatch(name)) and not is_random and not _GENERATED.search(name)


def is_state(name: str) -> bool:
    """Whether a class comes and goes, as `selected` does."""
    return bool(_STATE.fullmatch(name))


@lru_cache(maxsize=8192)
def is_styling(name: str) -> bool:
    """Whether a class says how the element looks rather than what it is."""
    return name[0] == "." and bool(_STYLING.fullmatch(name[1:]))


def is_telling(name: str) -> bool:
    """Whether a name says what its element is."""
    return name != SOME_CLASS and not is_styling(name)


def has_class(names: Iterable[str]) -> bool:
    return any(name.startswith(".") for name in names)


@lru_cache(maxsize=8192)
def class_names(classes: str) -> tuple[str, ...]:
    """The lasting names in a `class`, the telling ones first. A CSS module's is known by its start."""
    names = []
    for name in classes.split():
        module = _MODULE.fullmatch(name)
        if module and not name[module.end(1) :].istitle():
            names.append(f".{module[1]}")
        elif is_stable(name) and not is_state(name):
            names.append(f".{name}")
    if not names and classes.strip():
        return (SOME_CLASS,)
    return tuple(sorted(names, key=is_styling))


def names_of(element: Element) -> tuple[str, ...]:
    """The element's lasting names, each as `@itemprop=price`, `#price` or `.price`."""
    names: tuple[str, ...] = ()
    for attribute, value in element.items():
        if attribute == "class":
            names += class_names(value)
        elif attribute == "id" and is_stable(value):
            names = (f"#{value}", *names)
        elif attribute in NAMING_ATTRIBUTES and is_stable(value):
            names = (f"@{attribute}={value}", *names)
    return names


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(name))


@lru_cache(maxsize=8192)
def resemblance(one: str, other: str) -> float:
    """The share of their words that two names or labels have in common, endings aside."""
    return overlap(stems_of(one), stems_of(other))


def stems_of(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:_STEM_LENGTH] for word in words_of(name))


def overlap[Member](one: frozenset[Member], other: frozenset[Member]) -> float:
    """The share of their members that two sets have in common, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)
