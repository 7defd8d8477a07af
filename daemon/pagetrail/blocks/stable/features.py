"""What the models know of a span. The trees in models.json ask for these features by name.

Lengths of text are in characters, and sizes in pixels. After a change to a feature or to one of the thresholds here,
train the models again.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import Survey, count

_LIST_TAGS = frozenset({"ul", "ol", "dl"})
_TABLE_TAGS = frozenset({"table", "tbody", "tr", "td"})
_HEADER_WORDS = re.compile("head|masthead|top|banner|brand")
_FOOTER_WORDS = re.compile("foot|bottom|copyright|legal")
_MENU_WORDS = re.compile("nav|menu|tabs")
_SIDEBAR_WORDS = re.compile("side|rail|aside")

_SAMPLED_PIECES = 24
# Names are read from this many pieces at each end of the sample, and from this many wrappers or ancestors.
_PIECES_READ_AT_AN_END = 3
_ELEMENTS_READ = 4
_MOST_NODES_IN_A_SIMPLE_PIECE = 5
_FEWEST_PIECES_TO_COMPARE = 3
_TALL_PIECE_HEIGHT = 150
_COLUMN_GRID_WIDTH = 60
_TALL_SPAN_HEIGHT = 400
_STRIP_WIDTH = 700
_LITTLE_TEXT_AFTER = 20
# The value of a feature that does not apply.
_ABSENT = -1


class ShapeFeatures(Struct, kw_only=True, gc=False):
    """For whether to split a span into pieces. Little depends on the rest of the page, which keeps blocks stable."""

    depth: int
    length: int
    width: int
    height: int
    share_of_parent_width: float
    container_piece_share: float
    prose_text_share: float
    longest_piece_text_share: float
    longest_piece_width_share: float
    longest_piece_is_prose: bool
    tall_pieces: int
    tall_columns: int
    narrowest_tall_width_share: float
    share_of_pieces_with_id: float
    share_of_pieces_alike: float
    pieces_with_heading: int
    headings: int
    titles: int
    text_before_heading: int
    starts_with_prose: bool
    link_text_share: float
    paragraph_text_share: float
    fields: int
    is_run: bool
    is_prose: bool
    is_list: bool
    is_table: bool
    first_strip_link_share: float
    last_strip_link_share: float
    is_tall_and_last: bool
    named_header: bool
    named_footer: bool
    named_menu: bool
    named_sidebar: bool
    piece_named_header: bool
    piece_named_footer: bool
    piece_named_menu: bool
    piece_named_sidebar: bool


class PlaceFeatures(Struct, kw_only=True, gc=False):
    """For whether a span is a header or a footer, which does depend on where in the page it lies."""

    top: int
    bottom: int
    room_below: int
    width: int
    height: int
    length: int
    share_of_page_text: float
    share_of_text_before: float
    share_of_text_after: float
    text_before: int
    text_after: int
    link_text_share: float
    text_per_link: float
    paragraph_text_share: float
    fields: int
    headings: int
    named_header: bool
    named_footer: bool
    named_menu: bool
    named_sidebar: bool
    ancestor_named_header: bool
    ancestor_named_footer: bool


class _Hints(NamedTuple):
    """What some elements' tags, ids and classes call them. The models also learn to do without."""

    header: bool
    footer: bool
    menu: bool
    sidebar: bool


def shape_features(survey: Survey, span: Span, pieces: list[Span], parent: Span) -> ShapeFeatures:
    outline, start, end = survey.outline, span.start, span.end
    before = outline.characters_before
    length, total = before[end] - before[start] or 1, before[-1]
    sample = pieces[:_SAMPLED_PIECES]
    lengths = [before[piece.end] - before[piece.start] for piece in sample]
    longest = sample[lengths.index(max(lengths))]
    tall = [piece for piece in sample if piece.height > _TALL_PIECE_HEIGHT]
    containers = [each for each in sample if each.end - each.start > _MOST_NODES_IN_A_SIMPLE_PIECE and not each.prose]
    elements = [outline.elements[piece.start] for piece in sample]
    looks = [(element.tag, element.get("class", "").partition(" ")[0]) for element in elements]
    most_alike = max(map(looks.count, looks)) if len(sample) >= _FEWEST_PIECES_TO_COMPARE else 0
    tag = outline.tags[span.chain[-1] if span.chain else start]
    heading = survey.first_heading(start, end)
    is_tall = span.height > _TALL_SPAN_HEIGHT
    named, pieces_named = _hints(survey, span.chain), _hints_at_the_ends(survey, sample)
    return ShapeFeatures(
        depth=span.depth,
        length=length,
        width=span.width,
        height=span.height,
        share_of_parent_width=span.width / (parent.width or 1),
        container_piece_share=len(containers) / len(sample),
        prose_text_share=sum(size for size, piece in zip(lengths, sample, strict=True) if piece.prose) / length,
        longest_piece_text_share=max(lengths) / length,
        longest_piece_width_share=longest.width / (span.width or 1),
        longest_piece_is_prose=longest.prose,
        tall_pieces=len(tall),
        tall_columns=len({piece.left // _COLUMN_GRID_WIDTH for piece in tall}),
        narrowest_tall_width_share=min((piece.width for piece in tall), default=span.width) / (span.width or 1),
        share_of_pieces_with_id=sum(element.get("id") is not None for element in elements) / len(sample),
        share_of_pieces_alike=most_alike / len(sample),
        pieces_with_heading=sum(survey.first_heading(piece.start, piece.end) < piece.end for piece in sample),
        headings=count(survey.headings, start, end),
        titles=count(survey.titles, start, end),
        text_before_heading=before[heading] - before[start] if heading < end else _ABSENT,
        starts_with_prose=sample[0].prose,
        link_text_share=survey.link_text(start, end) / length,
        paragraph_text_share=survey.paragraph_text(start, end) / length,
        fields=count(survey.fields, start, end),
        is_run=not span.chain,
        is_prose=span.prose,
        is_list=tag in _LIST_TAGS,
        is_table=tag in _TABLE_TAGS,
        first_strip_link_share=_strip_link_share(survey, sample[0]),
        last_strip_link_share=_strip_link_share(survey, sample[-1]),
        is_tall_and_last=is_tall and total - before[end] < _LITTLE_TEXT_AFTER,
        named_header=named.header,
        named_footer=named.footer,
        named_menu=named.menu,
        named_sidebar=named.sidebar,
        piece_named_header=pieces_named.header,
        piece_named_footer=pieces_named.footer,
        piece_named_menu=pieces_named.menu,
        piece_named_sidebar=pieces_named.sidebar,
    )


def place_features(survey: Survey, span: Span, page: Span) -> PlaceFeatures:
    start, end, before = span.start, span.end, survey.outline.characters_before
    length, total = before[end] - before[start] or 1, before[-1] or 1
    ancestors, node = list[int](), start
    while len(ancestors) < _ELEMENTS_READ and (node := survey.outline.parents[node]) > 0:
        ancestors.append(node)
    above, below = survey.text_above(span.top), survey.text_below(span.top + span.height)
    named, ancestors_named = _hints(survey, span.chain), _hints(survey, ancestors)
    return PlaceFeatures(
        top=span.top,
        bottom=span.top + span.height,
        room_below=page.top + page.height - span.top - span.height,
        width=span.width,
        height=span.height,
        length=length,
        share_of_page_text=length / total,
        share_of_text_before=above / total,
        share_of_text_after=below / total,
        text_before=above,
        text_after=below,
        link_text_share=survey.link_text(start, end) / length,
        text_per_link=length / (count(survey.links, start, end) + 1),
        paragraph_text_share=survey.paragraph_text(start, end) / length,
        fields=count(survey.fields, start, end),
        headings=count(survey.headings, start, end),
        named_header=named.header,
        named_footer=named.footer,
        named_menu=named.menu,
        named_sidebar=named.sidebar,
        ancestor_named_header=ancestors_named.header,
        ancestor_named_footer=ancestors_named.footer,
    )


def _hints(survey: Survey, nodes: list[int]) -> _Hints:
    elements, tags = survey.outline.elements, survey.outline.tags
    names = [
        f"{tags[node]} {elements[node].get('id', '')} {elements[node].get('class', '')}"
        for node in nodes[:_ELEMENTS_READ]
    ]
    return _hints_in(" ".join(names))


def _hints_at_the_ends(survey: Survey, pieces: list[Span]) -> _Hints:
    """What any of the first and last few pieces is called."""
    if len(pieces) > 2 * _PIECES_READ_AT_AN_END:
        pieces = pieces[:_PIECES_READ_AT_AN_END] + pieces[-_PIECES_READ_AT_AN_END:]
    answers_by_hint = zip(*[_hints(survey, piece.chain) for piece in pieces], strict=True)
    return _Hints._make(map(any, answers_by_hint))


@lru_cache(maxsize=4096)
def _hints_in(names: str) -> _Hints:
    names = names.lower()
    return _Hints(
        header=bool(_HEADER_WORDS.search(names)),
        footer=bool(_FOOTER_WORDS.search(names)),
        menu=bool(_MENU_WORDS.search(names)),
        sidebar=bool(_SIDEBAR_WORDS.search(names)),
    )


def _strip_link_share(survey: Survey, piece: Span) -> float:
    """How much of a wide, low piece is links. Such a strip at either end suggests a header or a footer inside."""
    if piece.height >= _TALL_SPAN_HEIGHT or piece.width <= _STRIP_WIDTH:
        return _ABSENT
    return survey.link_text(piece.start, piece.end) / (survey.length(piece.start, piece.end) or 1)
