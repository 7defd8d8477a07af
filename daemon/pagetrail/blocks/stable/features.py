"""What the models know of a span. Little of it depends on the rest of the page, which keeps blocks stable."""

import re
from functools import lru_cache

from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import Survey, count

_HINTS = [
    re.compile(words)
    for words in ("head|masthead|top|banner|brand", "foot|bottom|copyright|legal", "nav|menu|tabs", "side|rail|aside")
]
_TABLE_TAGS = frozenset({"table", "tbody", "tr", "td"})
_SAMPLED_PIECES = 24


def shape_features(survey: Survey, span: Span, pieces: list[Span], parent: Span) -> list[float]:
    outline, start, end = survey.outline, span.start, span.end
    tags, before = outline.tags, outline.characters_before
    length = before[end] - before[start] or 1
    _, _, width, height = span.box
    sample = pieces[:_SAMPLED_PIECES]
    lengths = [before[piece.end] - before[piece.start] for piece in sample]
    largest = sample[lengths.index(max(lengths))]
    tall = [piece.box for piece in sample if piece.box[3] > 150]
    elements = [outline.elements[piece.start] for piece in sample]
    looks = [(element.tag, element.get("class", "").partition(" ")[0]) for element in elements]
    node = span.chain[-1] if span.chain else start
    heading = survey.first_heading(start, end)
    named = [hints(survey, piece) for piece in (sample if len(sample) < 7 else sample[:3] + sample[-3:])]
    return [
        span.depth,
        length,
        width,
        height,
        width / (parent.box[2] or 1),
        sum(piece.end - piece.start > 5 and not piece.prose for piece in sample) / len(sample),
        sum(size for size, piece in zip(lengths, sample, strict=True) if piece.prose) / length,
        max(lengths) / length,
        largest.box[2] / (width or 1),
        largest.prose,
        len(tall),
        len({left // 60 for left, *_ in tall}),
        min((box[2] for box in tall), default=width) / (width or 1),
        sum(element.get("id") is not None for element in elements) / len(sample),
        max(map(looks.count, looks)) / len(sample) if len(sample) > 2 else 0,
        sum(survey.first_heading(piece.start, piece.end) < piece.end for piece in sample),
        count(survey.headings, start, end),
        count(survey.titles, start, end),
        before[heading] - before[start] if heading < end else -1,
        sample[0].prose,
        survey.link_text(start, end) / length,
        survey.paragraph_text(start, end) / length,
        count(survey.fields, start, end),
        not span.chain,
        span.prose,
        tags[node] in ("ul", "ol", "dl"),
        tags[node] in _TABLE_TAGS,
        _edge_share(survey, sample[0]),
        _edge_share(survey, sample[-1]),
        before[-1] - length < 300,
        before[-1] - before[end] < 20 and height > 400,
        span.box[1] < 160 and height > 400,
        *hints(survey, span),
        *map(any, zip(*named, strict=True)),
    ]


def place_features(survey: Survey, span: Span, page: Span) -> list[float]:
    """For roles, which do depend on where in the page a span lies."""
    start, end, before = span.start, span.end, survey.outline.characters_before
    _, top, width, height = span.box
    length, total = before[end] - before[start] or 1, before[-1] or 1
    ancestors, node = list[int](), start
    while len(ancestors) < 4 and (node := survey.outline.parents[node]) > 0:
        ancestors.append(node)
    outer = hints(survey, Span([], ancestors, 0, 0, span.box))
    return [
        top,
        top + height,
        page.box[1] + page.box[3] - top - height,
        width,
        height,
        length,
        length / total,
        before[start] / total,
        (total - before[end]) / total,
        before[start],
        total - before[end],
        survey.link_text(start, end) / length,
        length / (count(survey.links, start, end) + 1),
        survey.paragraph_text(start, end) / length,
        count(survey.fields, start, end),
        count(survey.headings, start, end),
        *hints(survey, span),
        *outer[:2],
    ]


def hints(survey: Survey, span: Span) -> tuple[bool, ...]:
    """Whether its names call it a header, a footer, a menu or a sidebar. The models also learn to do without."""
    elements, tags = survey.outline.elements, survey.outline.tags
    names = [
        f"{tags[node]} {elements[node].get('id', '')} {elements[node].get('class', '')}" for node in span.chain[:4]
    ]
    return _read_hints(" ".join(names))


@lru_cache(maxsize=4096)
def _read_hints(names: str) -> tuple[bool, ...]:
    return tuple(bool(hint.search(names.lower())) for hint in _HINTS)


def _edge_share(survey: Survey, piece: Span) -> float:
    """A strip of links at either end suggests a header or a footer inside."""
    is_strip = piece.box[3] < 400 and piece.box[2] > 700
    return survey.link_text(piece.start, piece.end) / (survey.length(piece.start, piece.end) or 1) if is_strip else -1
