"""The texts and pictures of a block that catch the eye."""

from collections.abc import Iterator
from itertools import islice

from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import capitalised
from pagetrail.blocks.stable.survey import count, within
from pagetrail.blocks.wording import opening

# How many of each, from a block's beginning, are looked at.
_HEADINGS_READ = 4
_OBJECTS_READ = 3
_LINKS_READ = 8
_TEXTS_READ = 40
_STRESSED_TEXTS_READ = 4

# In characters.
_SHORTEST_STRESSED_NAME = 7
_SHORTEST_STRESSED_CARD_NAME = 3
_TEXT_BEFORE_BOLD_NAME = 30
_TEXT_BEFORE_EARLY_HEADING = 20
_LONGEST_LEAD_IN = 80
_LONGEST_ICON_NAME = 40
# What is set smaller than this share of a heading's first words, after them, is a badge or a tool.
_HEADING_FONT_SHARE = 0.8
# In pixels.
_WIDEST_ICON = 32


def own_headings(subject: Subject) -> Iterator[str]:
    """The highest heading, unless it is one of several that head the block's pieces. A card may have others."""
    survey = subject.survey
    headings = within(survey.headings, subject.start, subject.end)
    if subject.part.card:
        by_rank = sorted(headings[:_HEADINGS_READ], key=survey.ranks.__getitem__)
        yield from (heading_text(subject, heading) for heading in by_rank)
    elif headings:
        ranks = list(map(survey.ranks.__getitem__, headings))
        best = headings[ranks.index(rank := min(ranks))]
        is_early = survey.length(subject.start, best) <= max(subject.length // 3, _TEXT_BEFORE_EARLY_HEADING)
        is_in_a_card = any(inner.card and inner.start <= best < inner.end for inner in subject.inner)
        is_early = is_early and not survey.follows_prose(best, subject.start, subject.end)
        if not is_in_a_card and (rank == 1 or (is_early and ranks.count(rank) == 1)):
            yield heading_text(subject, best)
        elif (not subject.wrappers and survey.rank_of(subject.start)) or _heads_its_cards(subject, headings):
            yield heading_text(subject, headings[0])


def _heads_its_cards(subject: Subject, headings: list[int]) -> bool:
    """Whether its first heading is the only one outside its cards. Theirs often outrank it."""
    cards = [part for part in subject.inner if part.card]
    in_cards = sum(count(headings, card.start, card.end) for card in cards)
    is_first = not subject.survey.length(subject.start, headings[0])
    return bool(cards) and is_first and headings[0] < cards[0].start and in_cards == len(headings) - 1


def heading_text(subject: Subject, heading: int) -> str:
    outline = subject.outline
    holders = [
        node for node in range(heading, min(outline.ends[heading], heading + _TEXTS_READ)) if outline.characters[node]
    ]
    if len(holders) < 2:
        return subject.text_of(heading)
    largest = max(outline.styles[node].font_size for node in holders)
    lesser = {node for node in holders if outline.styles[node].font_size < _HEADING_FONT_SHARE * largest}
    return subject.text_of(heading, leaving_out=lesser)


def lead_in(subject: Subject) -> Iterator[str]:
    """The heading or short label that stands just before the block and in no block of its own."""
    survey, outline, node = subject.survey, subject.outline, subject.start
    around = subject.part.parent
    while around and node > around.start and not survey.length(outline.parents[node], node):
        node = outline.parents[node]
    if around is None or node <= around.start:
        return
    before = survey.content_before(node)
    if before is None or outline.length(before) > _LONGEST_LEAD_IN or subject.siblings.cover(before):
        return
    if (heading := survey.first_heading(before, node)) < node:
        if survey.ranks[heading] > 1 and heading != survey.first_heading(around.start, around.end):
            yield heading_text(subject, heading)
    elif subject.part.role == "Menu" and outline.tags[outline.parents[node]] == "li":
        yield subject.label_of(before)


def stressed_texts(subject: Subject) -> Iterator[str]:
    """The texts that stand out from the block's longest: the larger ones, then bolder ones near its start."""
    outline = subject.outline
    characters, styles = outline.characters, outline.styles
    start, end = subject.start, subject.end
    heading = subject.survey.first_heading(start, end)
    is_late = heading < end and not subject.part.card and subject.survey.follows_prose(heading, start, end)
    nodes = (node for node in range(start, heading if is_late else end) if not subject.is_parked(node))
    holders = list(islice((node for node in nodes if characters[node]), _TEXTS_READ))
    if not holders:
        return
    usual = styles[max(holders, key=characters.__getitem__)]
    shortest = _SHORTEST_STRESSED_CARD_NAME if subject.part.card else _SHORTEST_STRESSED_NAME
    holders.sort(key=lambda node: (styles[node].font_size, styles[node].font_weight), reverse=True)
    for node in holders[:_STRESSED_TEXTS_READ]:
        style = styles[node]
        is_bolder = style.font_size == usual.font_size and style.font_weight > usual.font_weight
        is_bold_lead = is_bolder and subject.survey.length(subject.start, node) < _TEXT_BEFORE_BOLD_NAME
        is_larger = style.font_size > usual.font_size
        if not is_larger and not is_bold_lead:
            continue
        text = opening(outline.pieces(node))
        if subject.part.card and is_larger and not any(map(str.isalpha, text)):
            # What stands above a large price or figure says what that is of.
            yield from islice(subject.lines(), 1)
        elif characters[node] >= shortest:
            yield text


def card_titles(subject: Subject) -> Iterator[str]:
    """A card's longest link."""
    outline = subject.outline
    links = within(subject.survey.links, subject.start, subject.end)[:_LINKS_READ]
    yield from map(subject.label_of, sorted(links, key=outline.length, reverse=True)[:1])


def picture_names(subject: Subject) -> Iterator[str]:
    """What the block's first pictures and fields are called."""
    for node in subject.objects[:_OBJECTS_READ]:
        description = subject.outline.elements[node].get("alt", "")
        # An icon's long description is a tooltip.
        if subject.outline.widths[node] > _WIDEST_ICON or len(description) <= _LONGEST_ICON_NAME:
            yield description
        yield from map(capitalised, subject.accessible_names(node))
