"""The names that a block's author gave it, other than by a heading."""

import re
from collections.abc import Iterator

from pagetrail.blocks.model import Role
from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import capitalised
from pagetrail.blocks.wording import opening

_CAPTION_TAGS = frozenset({"legend", "caption", "summary", "figcaption"})
_CAPTION_PLACES_READ = 2
_IDENTIFIER = re.compile(r"[a-z]+([-_][a-z0-9]+){2,}")
_TWO_JOINED_WORDS = re.compile(r"[a-z]+[-_][a-z]+")
_WHICH_MENU = re.compile(r"main|primary|secondary|global|site|top|utility|mobile|desktop|user", re.IGNORECASE)
_TITLE_BAR = re.compile(r"\b(card|panel|box|widget|portlet)[-_]+(header|heading|title)(?![\w-])")
# In characters.
_LONGEST_ACCESSIBLE_NAME = 50
_LONGEST_TITLE_BAR = 50


def given_names(subject: Subject) -> Iterator[str]:
    """Its accessible name or its caption. A long accessible name is an instruction, and some are a programmer's."""
    for name in subject.accessible_names():
        if len(name) <= _LONGEST_ACCESSIBLE_NAME and not _IDENTIFIER.fullmatch(name):
            yield _spelled_out(name, subject.part.role)
    if subject.wrappers:
        yield from _captions(subject)


def _captions(subject: Subject) -> Iterator[str]:
    outline, children = subject.outline, subject.survey.content(subject.wrappers[-1])
    for child in children[:_CAPTION_PLACES_READ]:
        if outline.tags[child] in _CAPTION_TAGS:
            yield subject.text_of(child)
    for child in children[:1]:
        if _TITLE_BAR.search(outline.elements[child].get("class", "")) and outline.length(child) <= _LONGEST_TITLE_BAR:
            yield next(subject.lines(child), "")
    # Where a table's cell shows a group's name, its legend is kept for screen readers.
    for node in subject.wrappers:
        if outline.tags[node : node + 2] == ["fieldset", "legend"] and not outline.length(node + 1):
            yield opening(outline.pieces(node + 1, hidden_too=True))


def _spelled_out(name: str, role: Role) -> str:
    """Authors leave "menu" out of a menu's label, since a screen reader adds it."""
    if _TWO_JOINED_WORDS.fullmatch(name):
        name = re.sub("[-_]", " ", name)
    return capitalised(f"{name} menu" if role == "Menu" and _WHICH_MENU.fullmatch(name) else name)
