"""Cuts a page into regions, and each region into parts. Landmarks decide where they can, and the models elsewhere."""

from collections.abc import Callable, Iterator

from pagetrail.blocks.model import Role
from pagetrail.blocks.parts import Part, part_of
from pagetrail.blocks.stable.features import place_features, shape_features
from pagetrail.blocks.stable.forest import Forest, Models, says_yes
from pagetrail.blocks.stable.roles import is_menu, role_by_shape
from pagetrail.blocks.stable.spans import Span, pieces_of, span_of
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within

# True to split a span, False to keep it whole, and None to ask the model.
CutRule = Callable[[Survey, Span, list[Span]], bool | None]
_SMALLEST_SPLIT = 60
_SMALLEST_PART = 12
_SHORT_SECTION = 400


def cut(survey: Survey, models: Models) -> list[Part]:
    outline = survey.outline
    if not survey.has_content(0):
        return []
    page, parts = span_of(survey, [0]), []
    for region, parent, is_split in divide(survey, page, page, region_rule, models.regions):
        if is_split:
            if region.chain and outline.characters[region.chain[-1]]:
                parts.append(part_of(outline, region.chain[-1:], loose=True))
            continue
        role = _region_role(survey, region, page, models)
        parts.append(part_of(outline, region.roots, role))
        for span, _, is_split in divide(survey, region, parent, part_rule, models.parts):
            if not is_split and span is not region and _stands_alone(survey, span):
                is_plain = role == "Content" and not (survey.mains or count(survey.headings, span.start, span.end))
                edge = is_plain and _edge_role(survey, span, page, models)
                parts.append(part_of(outline, span.roots, edge or role_by_shape(survey, span, role)))
    return parts


def divide(survey: Survey, top: Span, parent: Span, rule: CutRule, forest: Forest) -> Iterator[tuple[Span, Span, bool]]:
    """Each span that is reached, with its parent and whether it is split."""
    pending = [(top, parent, 0)]
    while pending:
        span, parent, depth = pending.pop()
        span.depth = depth
        pieces = pieces_of(survey, span)
        is_split = bool(pieces) and rule(survey, span, pieces)
        if is_split is None:
            is_split = says_yes(forest, shape_features(survey, span, pieces, parent))
        yield span, parent, is_split
        if is_split:
            pending += [(piece, span, depth + 1) for piece in reversed(pieces)]


def region_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    if span.start == 0 and survey.outline.tags[span.chain[-1]] in ("html", "body"):
        return True
    inside = [survey.landmarks[node] for node in within(survey.landmark_nodes, pieces[0].start, span.end)[:200]]
    if survey.landmark_of(span.chain) not in ("", "form"):
        return False
    if "main" in inside or (survey.mains and {"banner", "contentinfo"}.intersection(inside) and span.box[3] > 500):
        return True
    if "banner" in inside and count(survey.titles, survey.header_end, span.end) and span.start < survey.header_end:
        return True
    is_framed = survey.header_end <= span.start and span.end <= survey.footer_start < len(survey.outline)
    if is_framed and survey.header_end and not survey.mains and count(survey.titles, span.start, span.end):
        return False
    return None if survey.length(span.start, span.end) > _SMALLEST_SPLIT else False


def part_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    if survey.length(span.start, span.end) <= _SMALLEST_SPLIT or is_menu(survey, span.start, span.end, span.box[3]):
        return False
    # Where the author has marked sections, their text and fields stay together.
    tags = {survey.outline.tags[node] for node in span.chain}
    if "fieldset" in tags or ((survey.sections or survey.mains) and (span.prose or tags & {"dl", "pre"})):
        return False
    is_short = (
        survey.length(span.start, span.end) < _SHORT_SECTION and count(survey.headings, span.start, span.end) == 1
    )
    if "section" in tags and is_short:
        return False
    if "section" in tags and survey.rank_of(pieces[0].roots[0]) > 1 and survey.paragraph_text(span.start, span.end):
        return False
    return None


def _region_role(survey: Survey, region: Span, page: Span, models: Models) -> Role:
    landmark = survey.landmark_of(region.chain)
    if landmark == "complementary" and region.box[2] > page.box[2] / 2:
        return "Content"
    if landmark in ("banner", "contentinfo", "main", "dialog", "alertdialog", "complementary"):
        return LANDMARK_ROLES[landmark]
    role = _edge_role(survey, region, page, models) or role_by_shape(survey, region, "Content")
    is_column = region.box[2] < 0.3 * page.box[2] and region.box[3] > max(region.box[2], 250)
    return "Sidebar" if role == "Content" and is_column and not _is_article(survey, region) else role


def _edge_role(survey: Survey, span: Span, page: Span, models: Models) -> Role | None:
    """A header or a footer that the markup does not name."""
    total = survey.outline.length(0)
    ahead, behind = survey.length(0, span.start), total - survey.length(0, span.end)
    if span.box[2] <= span.box[3] or not (ahead or behind) or min(ahead, behind) > 1500 or _is_article(survey, span):
        return None
    place = place_features(survey, span, page)
    is_marked = survey.header_end and not span.start < survey.header_end <= span.end
    if (
        not is_marked
        and span.start < (survey.mains[0] if survey.mains else span.end)
        and says_yes(models.header, place)
    ):
        return "Header"
    may_be_footer = span.start >= survey.header_end and not count(survey.titles, span.start, span.end)
    may_be_footer &= behind < total / 2 or survey.footer_start == len(survey.outline)
    return "Footer" if may_be_footer and says_yes(models.footer, place) else None


def _is_article(survey: Survey, span: Span) -> bool:
    return bool(count(survey.titles, span.start, span.end)) and survey.paragraph_text(span.start, span.end) > 150


def _stands_alone(survey: Survey, span: Span) -> bool:
    """A heading or a scrap of text stays with its region."""
    if span.chain and survey.rank_of(span.start):
        return False
    is_picture = span.box[2] > 100 and span.box[3] > 60
    return survey.length(span.start, span.end) >= _SMALLEST_PART or is_picture
