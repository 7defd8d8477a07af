"""The names that a block might have, best first."""

import re
from collections.abc import Iterator

from pagetrail.blocks.parts import box_of
from pagetrail.blocks.stable.calendars import is_calendar
from pagetrail.blocks.stable.naming.bars import bar_names
from pagetrail.blocks.stable.naming.captions import given_names
from pagetrail.blocks.stable.naming.forms import form_listing, form_purposes, question
from pagetrail.blocks.stable.naming.kinds import marked_kinds, worded_kinds
from pagetrail.blocks.stable.naming.lists import list_names, table_listing
from pagetrail.blocks.stable.naming.menus import menu_kinds, menu_listing, menu_title, opener_name
from pagetrail.blocks.stable.naming.prominence import (
    card_titles,
    lead_in,
    own_headings,
    picture_names,
    stressed_texts,
)
from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import is_telling, listing, tidy
from pagetrail.blocks.stable.survey import count
from pagetrail.blocks.wording import opening, shorten

MAIN_CONTENT = "Main content"

_MOST_CONTROLS_BESIDE_A_FIELD = 4
_MOST_CONTROLS_IN_A_BANNER = 2
_LOGO = re.compile(r"\b(logo|brand|branding)\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{3})[.](?= [A-Z])|(?<=[?!。])(?= |$)")
# In characters.
_OPENING_LENGTH = 50
_LONGEST_LOGO = 40
_SHORTEST_LINE_TO_STAND_ALONE = 12
_MOST_TEXT_BEFORE_AN_INTRODUCTION = 500
_LEAST_INTRODUCTION = 80
# In pixels.
_WIDEST_COLUMN = 400
_BANNER_HEIGHT = 200
_BAR_HEIGHT = 60


def candidate_names(subject: Subject) -> Iterator[str]:
    part = subject.part
    if part.loose:
        yield shorten(opening([(part.start, subject.outline.own_text(part.start))]), _OPENING_LENGTH)
        return
    if _is_the_edge(subject):
        yield part.role
    for inner in subject.inner[:1]:
        if inner.roots == part.roots:
            yield MAIN_CONTENT if _is_most_of_the_page(subject) else inner.name
    yield from _card_names(subject) if part.card and not _is_all_cards(subject) else _block_names(subject)
    yield from _opening_words(subject)
    if part.card:
        yield from subject.lines()
    yield from picture_names(subject)
    if not subject.length:
        yield from subject.labels


def _card_names(subject: Subject) -> Iterator[str]:
    yield from own_headings(subject)
    yield from given_names(subject)
    yield from stressed_texts(subject)
    yield from card_titles(subject)


def _block_names(subject: Subject) -> Iterator[str]:
    role, survey = subject.part.role, subject.survey
    is_menu = role in ("Menu", "External Link")
    if is_calendar(survey, subject.start, subject.end):
        yield "Calendar"
    if role == "Content":
        yield from own_headings(subject)
    yield from given_names(subject)
    if role != "Content":
        yield from own_headings(subject)
    if role == "Advertisement":
        yield role
    if survey.landmark_of(subject.wrappers) == "main":
        yield MAIN_CONTENT
    if role == "Form":
        # A form around a table is there for its rows' checkboxes, and its buttons say little of it.
        yield table_listing(subject)
    if role == "Form" or (not subject.inner and len(subject.controls) <= _MOST_CONTROLS_BESIDE_A_FIELD):
        yield from form_purposes(subject)
    yield from marked_kinds(subject)
    if is_menu or not subject.length:
        yield from menu_kinds(subject)
    yield from lead_in(subject)
    yield from worded_kinds(subject)
    if role == "Content" and not subject.inner:
        yield question(subject)
    yield from bar_names(subject)
    if _is_logo(subject):
        yield "Logo"
    if role == "Sidebar" and not (parent := subject.part.parent):
        yield role
    elif role == "Sidebar" and parent and parent.role != role:
        yield listing(role, subject.lines())
    if is_menu:
        yield menu_title(subject)
        yield "Main menu" if _is_main_menu(subject) else "Side menu" if _is_side_menu(subject) else ""
        yield opener_name(subject)
        yield menu_listing(subject)
    if role == "Form":
        yield form_listing(subject)
    yield table_listing(subject)
    is_the_page = not subject.part.parent and subject.inner and _is_most_of_the_page(subject)
    if not is_the_page or sum(part.card for part in subject.inner) * 2 > len(subject.inner):
        yield from list_names(subject)
    if is_the_page:
        yield MAIN_CONTENT
    if _is_top_bar(subject):
        yield "Top bar"
    if _is_introduction(subject):
        yield "Introduction"
    yield from stressed_texts(subject)


def _is_all_cards(subject: Subject) -> bool:
    """A row or a group of cards may be built like a card itself."""
    cards = [part for part in subject.inner if part.card]
    return len(cards) > 1 and sum(subject.survey.length(card.start, card.end) for card in cards) == subject.length


def _opening_words(subject: Subject) -> Iterator[str]:
    """Its first sentence or line. One that is very short takes the next along."""
    words = ""
    for line in filter(is_telling, map(tidy, subject.lines())):
        if line.casefold() != words.casefold():
            words = f"{words} · {line}" if words else line
        if len(words) >= _SHORTEST_LINE_TO_STAND_ALONE or subject.part.card:
            break
    yield shorten(_SENTENCE_END.split(words, maxsplit=1)[0], _OPENING_LENGTH)


def _is_the_edge(subject: Subject) -> bool:
    """Whether it is the page's header or footer, and has no better name: a banner goes by its heading."""
    part = subject.part
    if part.role not in ("Header", "Footer") or (part.parent and part.parent.role == part.role):
        return False
    if subject.holds(subject.survey.headings):
        is_tall = subject.outline.heights[part.start] > _BANNER_HEIGHT
        if part.parent or (is_tall and len(subject.controls) <= _MOST_CONTROLS_IN_A_BANNER):
            return False
    return subject.is_foremost


def _is_main_menu(subject: Subject) -> bool:
    """The largest menu in the header, or a bar with no text above it."""
    part, around, outline = subject.part, subject.part.parent, subject.outline
    if part.role != "Menu" or subject.holds(subject.survey.links) < 2 or not subject.is_foremost:
        return False
    is_top_bar = not subject.survey.length(0, part.start) and outline.widths[part.start] > outline.heights[part.start]
    return is_top_bar or (around is not None and around.role == "Header" and not around.parent)


def _is_side_menu(subject: Subject) -> bool:
    """A column of links that is a region of its own, or is the only menu in one that is."""
    part, outline = subject.part, subject.outline
    is_all_of_a_sidebar = part.parent is not None and part.parent.role == "Sidebar" and len(subject.siblings.parts) == 1
    width, height = outline.widths[part.start], outline.heights[part.start]
    return (part.parent is None or is_all_of_a_sidebar) and 0 < width < min(height, _WIDEST_COLUMN)


def _is_most_of_the_page(subject: Subject) -> bool:
    _, _, _, height = box_of(subject.outline, subject.part.roots)
    return subject.part.role == "Content" and subject.is_foremost and height > _BAR_HEIGHT


def _is_top_bar(subject: Subject) -> bool:
    """A line of controls above the header proper."""
    part = subject.part
    if part.role != "Header" or part.parent or len(subject.controls) <= _MOST_CONTROLS_IN_A_BANNER:
        return False
    is_first = part.start < subject.siblings.foremost["Header"].start
    return is_first and subject.outline.heights[part.start] <= _BAR_HEIGHT


def _is_logo(subject: Subject) -> bool:
    if subject.length > _LONGEST_LOGO or len(subject.controls) > 1:
        return False
    addresses = [subject.outline.elements[control].get("href") for control in subject.controls]
    return bool(_LOGO.search(subject.marks) or (not subject.length and addresses == ["/"]))


def _is_introduction(subject: Subject) -> bool:
    """The first paragraphs of a text that has a title before them and headings after them."""
    survey, start, end = subject.survey, subject.start, subject.end
    if subject.length < _LEAST_INTRODUCTION or survey.paragraph_text(start, end) * 2 < subject.length:
        return False
    title, around = survey.last_heading(start), subject.part.parent
    return (
        title is not None
        and around is not None
        and title >= around.start
        and survey.ranks[title] == 1
        and survey.length(title, start) < _MOST_TEXT_BEFORE_AN_INTRODUCTION
        and survey.paragraph_text(title, start) < _LEAST_INTRODUCTION
        and not subject.holds(survey.headings)
        and count(survey.headings, end, around.end) > 0
    )
