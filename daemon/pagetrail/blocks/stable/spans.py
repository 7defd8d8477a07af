"""The candidates for blocks: subtrees, and runs of siblings that read as one."""

from msgspec import Struct

from pagetrail.blocks.parts import box_of
from pagetrail.blocks.stable.survey import Survey

PROSE_TAGS = frozenset({"p", "pre", "blockquote", "hr", "br", "img", "dt", "dd"})
_AMID_PROSE_TAGS = frozenset({"ul", "ol", "dl", "figure", "table"})
# An element with this many nodes is a box of its own, though its tag or its display says running text.
_BOX_NODES_IN_PROSE_TAG = 40
_BOX_NODES_IN_INLINE_TAG = 8


class Span(Struct, eq=False):
    """A candidate for a block: the subtrees of some siblings, its `roots`, and the box around them.

    `chain` is a single root with its wrappers, and is empty for a run of several. `prose` is running text.
    `depth` counts the splits that led to it from the page or, for a part, from its region.
    """

    roots: list[int]
    chain: list[int]
    start: int
    end: int
    left: int
    top: int
    width: int
    height: int
    prose: bool = False
    depth: int = 0


def span_of(survey: Survey, roots: list[int], *, prose: bool = False) -> Span:
    outline = survey.outline
    chain = survey.chain(roots[0]) if len(roots) == 1 else []
    left, top, width, height = box_of(outline, roots)
    return Span(roots, chain, roots[0], outline.ends[roots[-1]], left, top, width, height, prose)


def pieces_of(survey: Survey, span: Span) -> list[Span]:
    """What the span falls into when it is split."""
    outline = survey.outline
    if not span.chain:
        pieces = _by_kind(survey, span.roots, strict=span.prose)
        pieces = pieces if len(pieces) > 1 else _by_kind(survey, span.roots, strict=True)
        return pieces if len(pieces) > 1 else []
    node = span.chain[-1]
    is_mostly_own_text = outline.characters[node] * 2 > outline.length(node)
    if is_mostly_own_text or node in survey.ranks:
        return []
    children = survey.content(node)
    runs = heading_runs(survey, children)
    if len(runs) < 2:
        pieces = _by_kind(survey, children)
        pieces = pieces if len(pieces) > 1 else _by_kind(survey, children, strict=True)
        return pieces if len(pieces) > 1 or len(children) == 1 else []
    return _by_kind(survey, children[: children.index(runs[0][0])]) + [span_of(survey, run) for run in runs]


def heading_runs(survey: Survey, siblings: list[int]) -> list[list[int]]:
    """Each heading with what follows it. A lone title above lesser headings starts no run of its own."""
    ranks = list(map(survey.rank_of, siblings)) if survey.headings else []
    found = sorted(filter(None, ranks))
    if not found:
        return []
    is_title = len(found) > 1 and found[0] < found[1] and next(filter(None, ranks)) == found[0]
    rank = found[1] if is_title else found[0]
    starts = [position for position, own in enumerate(ranks) if own == rank]
    return [siblings[start:end] for start, end in zip(starts, [*starts[1:], len(siblings)], strict=True)]


def _by_kind(survey: Survey, siblings: list[int], *, strict: bool = False) -> list[Span]:
    """Boxes stand alone, and the running text between them stays together, with its lists unless `strict`."""
    outline, tags = survey.outline, survey.outline.tags
    pieces: list[Span] = []
    run: list[int] = []
    for node in siblings:
        size, is_heading = outline.ends[node] - node, survey.rank_of(node)
        is_text = (
            (tags[node] in PROSE_TAGS and size < _BOX_NODES_IN_PROSE_TAG)
            or (size < _BOX_NODES_IN_INLINE_TAG and outline.flows(node))
            or is_heading
            # A code sample in a wrapper or two goes on with the text before it.
            or (run and size > 1 and "pre" in tags[node + 1 : node + 3])
        )
        joins = node not in survey.landmarks and (is_text or (run and tags[node] in _AMID_PROSE_TAGS and not strict))
        if run and (not joins or (strict and is_heading and not survey.rank_of(run[-1]))):
            pieces.append(span_of(survey, run, prose=True))
            run = []
        if joins:
            run.append(node)
        else:
            pieces.append(span_of(survey, [node]))
    return [*pieces, span_of(survey, run, prose=True)] if run else pieces
