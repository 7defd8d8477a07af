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
_FRAME_NAMES = {"Content": "Main content"}
_TEXTS_READ = 40
_OPENING_LENGTH = 40


def name_parts(survey: Survey, parts: list[Part]) -> None:
    listings = {part.parent for part in parts if part.card}
    frames = {part.parent for part in parts if part.parent and part.parent.roots == part.roots}
    for part in parts:
        names = map(
            _tidy, [_FRAME_NAMES.get(part.role, "")] if part in frames else _candidates(survey, part, part in listings)
        )
        part.name = shorten(next(filter(_is_telling, names), part.role))
    number_namesakes(parts)


def _candidates(survey: Survey, part: Part, is_listing: bool) -> Iterator[str]:
    outline, start, end = survey.outline, part.start, part.end
    if part.loose:
        yield shorten(opening([(start, outline.own_text(start))]), _OPENING_LENGTH)
        return
    chain = survey.chain(start) if len(part.roots) == 1 else []
    if part.role in ("Header", "Footer") and (part.parent is None or not count(survey.headings, start, end)):
        is_part = part.parent is not None and part.parent.role == part.role
        yield "" if is_part else part.role
    heading = _own_heading(survey, part)
    if heading is not None and part.role == "Content":
        yield opening(outline.pieces(heading))
    for node in chain[:6]:
        yield from _labels(survey, node)
    for child in survey.content(chain[-1])[:2] if chain else ():
        if outline.tags[child] in _CAPTION_TAGS:
            yield opening(outline.pieces(child))
    if heading is not None:
        yield opening(outline.pieces(heading))
    if part.role == "Form":
        yield from _form_names(survey, part)
    if part.role in ("Menu", "Advertisement", "Sidebar", "Form", "Dialog", "External Link") and not part.card:
        is_part = part.role == "Sidebar" and part.parent is not None and part.parent.role == "Sidebar"
        yield "" if is_part else {"External Link": "External links"}.get(part.role, part.role)
    if survey.landmark_of(chain) == "main":
        yield "Main content"
    if is_listing:
        yield "Table" if count(survey.links, start, end) and "tr" in outline.tags[start : start + 6] else "List"
    if not part.card and count(survey.headings, start, end) > 2:
        yield "Main content" if part.level == 1 else ""
    yield from _text_names(survey, part)
    for node in within(outline.objects, start, end)[:3]:
        yield outline.elements[node].get("alt", "")
        yield from _labels(survey, node)
        yield "" if outline.length(start) else "Picture" if outline.tags[node] in ("img", "svg") else part.role


def _own_heading(survey: Survey, part: Part) -> int | None:
    """The highest heading, unless it is one of several that head the block's pieces."""
    headings = within(survey.headings, part.start, part.end)
    if not headings:
        return None
    ranks = list(map(survey.ranks.__getitem__, headings))
    best = headings[ranks.index(rank := min(ranks))]
    lead, length = survey.length(part.start, best), survey.length(part.start, part.end)
    is_early = lead <= max(length // 3, 20) or rank == 1
    return best if part.card or (is_early and (ranks.count(rank) == 1 or rank == 1)) else None


def _labels(survey: Survey, node: int) -> Iterator[str]:
    outline, element = survey.outline, survey.outline.elements[node]
    for name in element.get("aria-labelledby", "").split()[:1]:
        if (label := outline.ids.get(name)) is not None:
            yield opening(outline.pieces(label, hidden_too=True))
    text = element.get("aria-label", "")
    yield text[:1].upper() + text[1:]
    if outline.tags[node] == "iframe":
        yield element.get("title", "")


def _form_names(survey: Survey, part: Part) -> Iterator[str]:
    outline = survey.outline
    fields = [outline.elements[node] for node in within(survey.fields, part.start, part.end)[:3]]
    if len(fields) < 3 and any(field.get("type") == "search" or field.get("name") == "q" for field in fields):
        yield "Search"


def _text_names(survey: Survey, part: Part) -> Iterator[str]:
    """The largest or boldest text, a card's link, and last the opening words."""
    outline = survey.outline
    holders = list(islice((node for node in range(part.start, part.end) if outline.characters[node]), _TEXTS_READ))
    emphasis = [(outline.styles[node].font_size, outline.styles[node].font_weight) for node in holders]
    usual = emphasis[holders.index(max(holders, key=outline.characters.__getitem__))] if holders else (0, 0)
    stressed = [(-size, -weight, node) for (size, weight), node in zip(emphasis, holders, strict=True)]
    for size, weight, node in sorted(stressed)[:4]:
        if (
            outline.characters[node] > 3 + 3 * (not part.card)
            and (-size, -weight) > usual
            and (-size > usual[0] or survey.length(part.start, node) < 30)
        ):
            yield opening(outline.pieces(node))
    if part.card:
        yield from (opening(outline.pieces(link)) for link in within(survey.links, part.start, part.end)[:3])
    yield shorten(opening(piece for root in part.roots for piece in outline.pieces(root)), _OPENING_LENGTH)


def _tidy(text: str) -> str:
    return _DECORATION.sub("", collapse(text)).strip() if text else ""


def _is_telling(name: str) -> bool:
    letters = sum(map(str.isalpha, name))
    is_word = letters > 1 or (letters == 1 and any(unicodedata.east_asian_width(each) == "W" for each in name))
    return is_word and not _NOISE.fullmatch(name.rstrip(".…!"))
