"""The ids, classes and attributes by which an element can be known, leaving out those that a build tool made up."""

import re
from functools import lru_cache

from pagetrail.page.tree import Element

# Written for machines, so they outlast a restyling.
NAMING_ATTRIBUTES = ("itemprop", "property", "data-testid", "data-test", "data-qa", "data-field", "slot", "part")
# Stands for classes that say nothing lasting.
SOME_CLASS = ".*"

_PLAIN = re.compile(r"[^\W\d][\w-]{0,59}")
_GENERATED = re.compile(
    r"^(css|sc|jsx|jss|svelte|astro|emotion|ng|ember|radix|mui|react|headlessui|yui)([-_]|\d)|^_|\d{3}"
    r"|\d[A-Za-z]+\d|\d[A-Za-z]{2}|[-_]\d+[A-Za-z]|^[A-Za-z]\d+[A-Za-z]|^c[a-f]{3,}\d*$"
    r"|(^|[-_])[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{5,}\d*($|[-_])"
)
_RANDOM_CASE = re.compile(r"(?=[A-Za-z\d]{5,8}$)(.*[a-z][A-Z][a-z]?[A-Z\d]|[a-z]{1,2}[A-Z]{2}|[a-z]{1,2}[A-Z][a-z]$)")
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
    return bool(_PLAIN.fullmatch(name)) and not (_GENERATED.search(name) or _RANDOM_CASE.match(name))


def is_state(name: str) -> bool:
    return bool(_STATE.fullmatch(name))


@lru_cache(maxsize=8192)
def is_styling(name: str) -> bool:
    """Whether a class says how the element looks rather than what it is."""
    return name[0] == "." and bool(_STYLING.fullmatch(name[1:]))


@lru_cache(maxsize=8192)
def class_names(classes: str) -> tuple[str, ...]:
    """The meaningful come first. A CSS module's `Price_amount__x8Kq2` is known by its lasting start."""
    names = []
    for name in classes.split():
        module = _MODULE.fullmatch(name)
        if module and not name[module.end(1) :].istitle():
            names.append(f".{module[1]}")
        elif is_stable(name) and not is_state(name):
            names.append(f".{name}")
    return tuple(sorted(names, key=is_styling)) or ((SOME_CLASS,) if classes.strip() else ())


def names_of(element: Element) -> tuple[str, ...]:
    """Each as `@itemprop=price`, `#price` or `.price`."""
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
    return frozenset(word.removesuffix("s")[:6] for word in words_of(name))


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
