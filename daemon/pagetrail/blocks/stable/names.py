"""Names each block as a person would: by its own label or heading, else by its role, else by its text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from pagetrail.blocks.parts import Part, number_namesakes
from pagetrail.blocks.stable.survey import Survey, count, within
from pagetrail.blocks.wording import opening, shorten
from pagetrail.page.text import collapse

_CAPTION_TAGS = frozenset({"legend", "caption", "summary", "figcaption"})
_NOISE = re.compile(
    r"(read|learn|see|view|show|load|find out) (more|all|less)|more( info)?|click here|here|continue( reading)?"
    r"|skip to .*|add to (cart|basket|bag)|buy now|next|previous|close|toggle .*|new|sale"
    r"|(from |only |now )?[a-z]{0,3}\W{0,2}\d[\d\s.,]*\W?([a-z]{2,3}|zł|kč|円|元)?",
    re.IGNORECASE,
)
_DECORATION = re.compile("[\ue000-\uf8ff\u200b\ufffd¶]|\\s#$|^[\\s»›>•·|]+|[\\s»›>|:：→]+$")
_MAIN_CONTENT = "Main content"
_NAMING_ROLES = frozenset({"Menu", "Advertisement", "Sidebar", "Form", "Dialog", "External Link"})

# How many of each, from a block's beginning, are looked at for a name.
_WRAPPERS_READ = 6
_CAPTION_PLACES_READ = 2
_TABLE_TAGS_READ = 6
_OBJECTS_READ = 3
_LINKS_READ = 3
_TEXTS_READ = 40
_STRESSED_TEXTS_READ = 4

# In characters.
_OPENING_LENGTH = 40
_SHORTEST_STRESSED_NAME = 7
_SHORTEST_STRESSED_CARD_NAME = 4
_TEXT_BEFORE_BOLD_NAME = 30
_TEXT_BEFORE_EARLY_HEADING = 20

_MOST_FIELDS_IN_A_SEARCH = 2
_FEWEST_HEADINGS_IN_MAIN_CONTENT = 3


def name_parts(survey: Survey, parts: list[Part]) -> None:
    """Gives each part the first of its candidate names that says something, or else its role."""
    listings = {part.parent for part in parts if part.card}
    frames = {part.parent for part in parts if part.parent and part.parent.roots == part.roots}
    for part in parts:
        if part in frames:
            # The part inside shows the same things, and takes their name.
            part.name = _MAIN_CONTENT if part.role == "Content" else part.role
        else:
            names = map(_tidy, _candidates(survey, part, part in listings))
            part.name = shorten(next(filter(_is_telling, names), part.role))
    number_namesakes(parts)


def _candidates(survey: Survey, part: Part, is_listing: bool) -> Iterator[str]:
    """The names that a part might have, best first."""
    outline, start, end = survey.outline, part.start, part.end
    if part.loose:
        yield shorten(opening([(start, outline.own_text(start))]), _OPENING_LENGTH)
        return
    chain = survey.chain(start) if len(part.roots) == 1 else []
    has_parents_role = part.parent is not None and part.parent.role == part.role
    is_edge = part.role in ("Header", "Footer") and not has_parents_role
    if is_edge and (part.parent is None or not count(survey.headings, start, end)):
        yield part.role
    heading = _own_heading(survey, part)
    if heading is not None and part.role == "Content":
        yield opening(outline.pieces(heading))
    for node in chain[:_WRAPPERS_READ]:
        yield from _labels(survey, node)
    for child in survey.content(chain[-1])[:_CAPTION_PLACES_READ] if chain else ():
        if outline.tags[child] in _CAPTION_TAGS:
            yield opening(outline.pieces(child))
    if heading is not None:
        yield opening(outline.pieces(heading))
    if part.role == "Form" and _is_search(survey, part):
        yield "Search"
    if part.role in _NAMING_ROLES and not part.card and not (part.role == "Sidebar" and has_parents_role):
        yield "External links" if part.role == "External Link" else part.role
    if survey.landmark_of(chain) == "main":
        yield _MAIN_CONTENT
    if is_listing:
        has_rows = "tr" in outline.tags[start : start + _TABLE_TAGS_READ]
        yield "Table" if has_rows and count(survey.links, start, end) else "List"
    if part.level == 1 and not part.card and count(survey.headings, start, end) >= _FEWEST_HEADINGS_IN_MAIN_CONTENT:
        yield _MAIN_CONTENT
    yield from _text_names(survey, part)
    yield from _object_names(survey, part)


def _own_heading(survey: Survey, part: Part) -> int | None:
    """The highest heading, unless it is one of several that head the block's pieces."""
    headings = within(survey.headings, part.start, part.end)
    if not headings:
        return None
    ranks = list(map(survey.ranks.__getitem__, headings))
    best = headings[ranks.index(rank := min(ranks))]
    lead, length = survey.length(part.start, best), survey.length(part.start, part.end)
    is_early = lead <= max(length // 3, _TEXT_BEFORE_EARLY_HEADING) or rank == 1
    return best if part.card or (is_early and (ranks.count(rank) == 1 or rank == 1)) else None


def _labels(survey: Survey, node: int) -> Iterator[str]:
    """What the markup calls an element for those who cannot see it."""
    outline, element = survey.outline, survey.outline.elements[node]
    for name in element.get("aria-labelledby", "").split()[:1]:
        if (label := outline.ids.get(name)) is not None:
            yield opening(outline.pieces(label, hidden_too=True))
    text = element.get("aria-label", "")
    yield text[:1].upper() + text[1:]
    if outline.tags[node] == "iframe":
        yield element.get("title", "")


def _is_search(survey: Survey, part: Part) -> bool:
    nodes = within(survey.fields, part.start, part.end)
    if len(nodes) > _MOST_FIELDS_IN_A_SEARCH:
        return False
    fields = (survey.outline.elements[node] for node in nodes)
    return any(field.get("type") == "search" or field.get("name") == "q" for field in fields)


def _text_names(survey: Survey, part: Part) -> Iterator[str]:
    """The largest or boldest text, a card's link, and last the opening words."""
    outline = survey.outline
    yield from (opening(outline.pieces(node)) for node in _stressed(survey, part))
    if part.card:
        yield from (opening(outline.pieces(link)) for link in within(survey.links, part.start, part.end)[:_LINKS_READ])
    yield shorten(opening(piece for root in part.roots for piece in outline.pieces(root)), _OPENING_LENGTH)


def _stressed(survey: Survey, part: Part) -> Iterator[int]:
    """The nodes whose text stands out from the part's longest: the larger ones, then bolder ones near its start."""
    characters, styles = survey.outline.characters, survey.outline.styles
    holders = list(islice((node for node in range(part.start, part.end) if characters[node]), _TEXTS_READ))
    if not holders:
        return
    usual = styles[max(holders, key=characters.__getitem__)]
    shortest = _SHORTEST_STRESSED_CARD_NAME if part.card else _SHORTEST_STRESSED_NAME
    holders.sort(key=lambda node: (styles[node].font_size, styles[node].font_weight), reverse=True)
    for node in holders[:_STRESSED_TEXTS_READ]:
        style = styles[node]
        is_bolder = style.font_size == usual.font_size and style.font_weight > usual.font_weight
        is_bold_lead = is_bolder and survey.length(part.start, node) < _TEXT_BEFORE_BOLD_NAME
        if characters[node] >= shortest and (style.font_size > usual.font_size or is_bold_lead):
            yield node


def _object_names(survey: Survey, part: Part) -> Iterator[str]:
    """What the part's first pictures and fields are called."""
    outline = survey.outline
    for node in within(outline.objects, part.start, part.end)[:_OBJECTS_READ]:
        yield outline.elements[node].get("alt", "")
        yield from _labels(survey, node)
        if not outline.length(part.start):
            yield "Picture" if outline.tags[node] in ("img", "svg") else part.role


def _tidy(text: str) -> str:
    return _DECORATION.sub("", collapse(text)).strip() if text else ""


def _is_telling(name: str) -> bool:
    """Whether a name has a word, and is not a price or a stock phrase such as "Read more"."""
    letters = sum(map(str.isalpha, name))
    is_word = letters > 1 or (letters == 1 and any(unicodedata.east_asian_width(each) == "W" for each in name))
    return is_word and not _NOISE.fullmatch(name.rstrip(".…!"))
