"""Cuts a page into regions, and each region into parts. Landmarks decide where they can, and the models elsewhere."""

from collections.abc import Callable, Iterator

from pagetrail.blocks.model import Role
from pagetrail.blocks.parts import Part, part_of
from pagetrail.blocks.stable.cards import cards_among
from pagetrail.blocks.stable.features import place_features, shape_features
from pagetrail.blocks.stable.forest import Forest, Models, says_yes
from pagetrail.blocks.stable.roles import is_menu, role_by_shape
from pagetrail.blocks.stable.spans import Span, pieces_of, span_of
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within

# True to split a span, False to keep it whole, and None to ask the model.
CutRule = Callable[[Survey, Span, list[Span]], bool | None]

# In characters.
_LONGEST_NEVER_SPLIT = 60
_SHORTEST_PART = 12
_SHORT_SECTION = 400
_FARTHEST_FROM_AN_EDGE = 1500
_ARTICLE_PARAGRAPH_TEXT = 150
# In pixels.
_PAGE_LIKE_HEIGHT = 500
_COLUMN_HEIGHT = 250
_PICTURE_WIDTH, _PICTURE_HEIGHT = 100, 60
# As shares of the page's width.
_WIDEST_MARKED_SIDEBAR = 0.5
_WIDEST_UNMARKED_SIDEBAR = 0.3

_SCATTERED_AREA_SHARE = 0.4
_FEWEST_IN_A_SERIES = 4
_LANDMARKS_READ = 200


def cut(survey: Survey, models: Models) -> list[Part]:
    """The page's regions, each followed by its parts."""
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
                edge_role = _edge_role(survey, span, page, models) if is_plain else None
                parts.append(part_of(outline, span.roots, edge_role or role_by_shape(survey, span, role)))
    return parts


def divide(survey: Survey, top: Span, parent: Span, rule: CutRule, forest: Forest) -> Iterator[tuple[Span, Span, bool]]:
    """Splits `top` for as long as the rule or the forest says so.

    Gives each span that is reached, with its parent and whether it is split.
    """
    pending = [(top, parent, 0)]
    while pending:
        span, parent, depth = pending.pop()
        span.depth = depth
        pieces = pieces_of(survey, span)
        is_split = rule(survey, span, pieces) if pieces else False
        if is_split is None:
            is_split = says_yes(forest, shape_features(survey, span, pieces, parent))
        yield span, parent, is_split
        if is_split:
            pending += [(piece, span, depth + 1) for piece in reversed(pieces)]


def region_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    """Whether a span holds several regions, where its landmarks or its length settle that."""
    start, end = span.start, span.end
    if start == 0 and survey.outline.tags[span.chain[-1]] in ("html", "body"):
        return True
    if _is_scattered(survey, span, pieces) or _is_whole_window(survey, span, pieces):
        return True
    if survey.landmark_of(span.chain) not in ("", "form"):
        return False
    inside = {survey.landmarks[node] for node in within(survey.landmark_nodes, pieces[0].start, end)[:_LANDMARKS_READ]}
    has_an_edge = "banner" in inside or "contentinfo" in inside
    if "main" in inside or (survey.mains and has_an_edge and span.height > _PAGE_LIKE_HEIGHT):
        return True
    if "banner" in inside and start < survey.header_end and count(survey.titles, survey.header_end, end):
        return True
    # With no main landmark, what has the title and lies between the header and the footer stands in for one.
    is_between_edges = 0 < survey.header_end <= start and end <= survey.footer_start < len(survey.outline)
    if is_between_edges and not survey.mains and count(survey.titles, start, end):
        return False
    if _is_data_table(survey, span) or _is_series(survey, pieces):
        return False
    return None if survey.length(start, end) > _LONGEST_NEVER_SPLIT else False


def part_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    """Whether a span holds several parts, where its markup or its length settle that."""
    start, end = span.start, span.end
    length = survey.length(start, end)
    if length <= _LONGEST_NEVER_SPLIT or is_menu(survey, start, end, span.height):
        return False
    # Where the author has marked sections, their text and fields stay together.
    tags = {survey.outline.tags[node] for node in span.chain}
    if "fieldset" in tags or ((survey.sections or survey.mains) and (span.prose or tags & {"dl", "pre"})):
        return False
    if _is_data_table(survey, span) or ((survey.sections or survey.mains) and _is_one_thing(survey, span, pieces)):
        return False
    if "section" in tags:
        is_short = length < _SHORT_SECTION and count(survey.headings, start, end) == 1
        opens_with_subheading = survey.rank_of(pieces[0].start) > 1
        if is_short or (opens_with_subheading and survey.paragraph_text(start, end)):
            return False
    return None


def _is_scattered(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether its pieces are placed far apart around what precedes it, as a top bar and a side column may be."""
    before = survey.content_before(span.start) if span.start else None
    is_moved_up = before is not None and span.top < survey.outline.tops[before] and span.height > _COLUMN_HEIGHT
    covered = sum(piece.width * piece.height for piece in pieces)
    return is_moved_up and covered < _SCATTERED_AREA_SHARE * span.width * span.height


def _is_whole_window(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is a `main` that holds all of the page, its sidebar too."""
    has_all_text = survey.length(span.start, span.end) == survey.outline.length(0)
    landmarks = (survey.landmark_of(piece.chain) for piece in pieces)
    return has_all_text and any(landmark in ("complementary", "navigation", "banner") for landmark in landmarks)


def _is_series(survey: Survey, pieces: list[Span]) -> bool:
    """Whether the pieces are all built alike, each under a heading of one rank."""
    ranks = {
        survey.ranks.get(survey.first_heading(piece.start, piece.end))
        for piece in pieces
        if survey.first_heading(piece.start, piece.end) < piece.end
    }
    looks = {(survey.outline.tags[piece.start], survey.outline.elements[piece.start].get("class")) for piece in pieces}
    return (
        len(pieces) >= _FEWEST_IN_A_SERIES
        and len(looks) == 1
        and len(ranks) == 1
        and all(count(survey.headings, piece.start, piece.end) for piece in pieces)
    )


def _is_data_table(survey: Survey, span: Span) -> bool:
    return any(survey.is_data_table(node) for node in span.chain)


def _is_one_thing(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is a list of cards, or a heading's section. Their insides are finer blocks."""
    if (
        span.chain
        and span.depth
        and len(cards_among(survey, survey.content(span.chain[-1]))) * 4 >= 3 * len(pieces) > 0
    ):
        return True
    return not span.chain and survey.rank_of(span.start) > 1 and survey.paragraph_text(span.start, span.end) > 0


def _region_role(survey: Survey, region: Span, page: Span, models: Models) -> Role:
    landmark = survey.landmark_of(region.chain)
    if landmark == "complementary" and region.width > _WIDEST_MARKED_SIDEBAR * page.width:
        return "Content"
    if landmark in ("banner", "contentinfo", "main", "dialog", "alertdialog", "complementary"):
        return LANDMARK_ROLES[landmark]
    role = _edge_role(survey, region, page, models) or role_by_shape(survey, region, "Content")
    is_narrow = region.width < _WIDEST_UNMARKED_SIDEBAR * page.width
    is_column = is_narrow and region.height > max(region.width, _COLUMN_HEIGHT)
    return "Sidebar" if role == "Content" and is_column and not _is_article(survey, region) else role


def _edge_role(survey: Survey, span: Span, page: Span, models: Models) -> Role | None:
    """Finds a header or a footer that the markup does not name."""
    total = survey.outline.length(0)
    before, after = survey.text_above(span.top), survey.text_below(span.top + span.height)
    is_at_an_edge = (before or after) and min(before, after) <= _FARTHEST_FROM_AN_EDGE
    if span.width <= span.height or not is_at_an_edge or _is_article(survey, span):
        return None
    place = place_features(survey, span, page)
    header_is_elsewhere = survey.header_end and not span.start < survey.header_end <= span.end
    is_before_main = not survey.mains or span.start < survey.mains[0] or span.top < survey.outline.tops[survey.mains[0]]
    if not header_is_elsewhere and is_before_main and says_yes(models.header, place):
        return "Header"
    if span.start < survey.header_end or count(survey.titles, span.start, span.end) or before <= after:
        return None
    may_be_footer = after < total / 2 or survey.footer_start == len(survey.outline)
    return "Footer" if may_be_footer and says_yes(models.footer, place) else None


def _is_article(survey: Survey, span: Span) -> bool:
    has_title = count(survey.titles, span.start, span.end) > 0
    return has_title and survey.paragraph_text(span.start, span.end) > _ARTICLE_PARAGRAPH_TEXT


def _stands_alone(survey: Survey, span: Span) -> bool:
    """Whether a span is worth a part. A heading or a scrap of text stays with its region."""
    if span.chain and survey.rank_of(span.start):
        return False
    is_picture = span.width > _PICTURE_WIDTH and span.height > _PICTURE_HEIGHT
    if is_picture and not survey.length(span.start, span.end):
        # A picture that nothing describes could be called nothing but "Picture".
        objects = (survey.outline.elements[node] for node in within(survey.outline.objects, span.start, span.end))
        return any(each.tag not in ("img", "svg") or each.get("alt", "").strip() for each in objects)
    return survey.length(span.start, span.end) >= _SHORTEST_PART or is_picture
