"""Cuts a page into regions, and each region into parts. Landmarks decide where they can, and the models elsewhere."""

from collections import defaultdict
from collections.abc import Iterator

from pagetrail.blocks.model import Role
from pagetrail.blocks.outline import FIELD_TAGS
from pagetrail.blocks.parts import Part, part_of
from pagetrail.blocks.stable.features import place_features, shape_features
from pagetrail.blocks.stable.forest import Forest, Models, says_yes
from pagetrail.blocks.stable.roles import role_by_shape
from pagetrail.blocks.stable.rules import CutRule, part_rule, region_rule
from pagetrail.blocks.stable.spans import Span, pieces_of, span_of
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within

_CONTROL_TAGS = FIELD_TAGS | {"button"}
# In characters.
_SHORTEST_PART = 12
_MOST_TEXT_BESIDE_A_HEADING = 60
_FARTHEST_FROM_AN_EDGE = 1500
_ARTICLE_PARAGRAPH_TEXT = 150
# In pixels.
_HEADING_BAR_HEIGHT = 160
_BUTTON_ROW_HEIGHT = 100
_COLUMN_HEIGHT = 250
_PICTURE_WIDTH, _PICTURE_HEIGHT = 100, 60
# As shares of the page's width.
_WIDEST_MARKED_SIDEBAR = 0.5
_WIDEST_UNMARKED_SIDEBAR = 0.3
_TAB_PANEL_LEVELS = 6
_MOST_FORMS_IN_AN_EDGE_BAR = 2
# As a share of its parent's width.
_NARROWEST_HEADING_BAR = 0.4


def cut(survey: Survey, models: Models) -> list[Part]:
    """The page's regions, each followed by its parts."""
    outline = survey.outline
    if not survey.has_content(0):
        return []
    page, parts, marks_a_footer = span_of(survey, [0]), [], survey.footer_start < len(outline)
    for region, parent, is_split in divide(survey, page, page, region_rule, models.regions):
        if is_split:
            if region.chain and outline.characters[region.chain[-1]]:
                parts.append(part_of(outline, region.chain[-1:], loose=True))
            continue
        role = _region_role(survey, region, page, models)
        parts.append(part_of(outline, region.roots, role))
        for span in _parts_of(survey, region, parent, models.parts):
            is_plain = role == "Content" and not (
                survey.mains or marks_a_footer or count(survey.headings, span.start, span.end)
            )
            edge_role = _edge_role(survey, span, page, models) if is_plain else None
            parts.append(part_of(outline, span.roots, edge_role or _part_role(survey, span, region, role)))
    return parts


def _parts_of(survey: Survey, region: Span, around: Span, forest: Forest) -> list[Span]:
    """A split that only peels a heading or a link such as "More" off one part is undone.

    So a box is the same block however long its list has grown.
    """
    inside: defaultdict[Span, list[Span]] = defaultdict(list)
    for span, parent, is_split in reversed(list(divide(survey, region, around, part_rule, forest))):
        if span is region:
            break
        found = inside.pop(span, [])
        if len(found) == 1 or (not is_split and _stands_alone(survey, span)):
            found = [span]
        inside[parent] += found
    return inside[region][::-1]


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


def _region_role(survey: Survey, region: Span, page: Span, models: Models) -> Role:
    landmark = survey.landmark_of(region.chain)
    if landmark == "complementary" and region.width > _WIDEST_MARKED_SIDEBAR * page.width:
        return "Content"
    if landmark in ("banner", "contentinfo", "main", "dialog", "alertdialog", "complementary"):
        return LANDMARK_ROLES[landmark]
    role = _edge_role(survey, region, page, models) or role_by_shape(survey, region, "Content")
    return "Sidebar" if role == "Content" and _is_column(survey, region, page) else role


def _part_role(survey: Survey, span: Span, region: Span, around: Role) -> Role:
    role = role_by_shape(survey, span, around)
    siblings = survey.content(survey.outline.parents[span.start])
    widest = max(survey.outline.widths[sibling] for sibling in siblings[:3]) if siblings else 0
    is_beside_one_other = len(span.roots) == 1 and len(siblings) == 2 and widest > 2 * span.width
    return "Sidebar" if role == "Content" and is_beside_one_other and _is_column(survey, span, region) else role


def _is_column(survey: Survey, span: Span, around: Span) -> bool:
    is_narrow = span.width < _WIDEST_UNMARKED_SIDEBAR * around.width
    is_tall = span.height > max(span.width, _COLUMN_HEIGHT)
    return is_narrow and is_tall and survey.length(span.start, span.end) > 0 and not _is_article(survey, span)


def _edge_role(survey: Survey, span: Span, page: Span, models: Models) -> Role | None:
    """Finds a header or a footer that the markup does not name."""
    total = survey.outline.length(0)
    before, after = survey.text_above(span.top), survey.text_below(span.top + span.height)
    is_at_an_edge = (before or after) and min(before, after) <= _FARTHEST_FROM_AN_EDGE
    if span.width <= span.height or not is_at_an_edge or _is_article(survey, span) or _is_tabbed(survey, span):
        return None
    if _is_of_an_application(survey, span):
        return None
    if survey.length(span.start, span.end) > max(total / 2, _FARTHEST_FROM_AN_EDGE):
        return None
    place = place_features(survey, span, page)
    header_is_elsewhere = survey.header_end and not span.start < survey.header_end <= span.end
    is_before_main = not survey.mains or span.start < survey.mains[0] or span.top < survey.outline.tops[survey.mains[0]]
    if not header_is_elsewhere and is_before_main and says_yes(models.header, place):
        return "Header"
    if span.start < survey.header_end or count(survey.titles, span.start, span.end) or before <= after:
        return None
    if count(survey.headings, span.start, span.end) > count(survey.links, span.start, span.end) + 1:
        return None
    may_be_footer = after < total / 2 or survey.footer_start == len(survey.outline)
    return "Footer" if may_be_footer and says_yes(models.footer, place) else None


def _is_tabbed(survey: Survey, span: Span) -> bool:
    """Tabs and what they show belong to the content, however near its edge."""
    outline, nodes = survey.outline, [span.start]
    while len(nodes) < _TAB_PANEL_LEVELS and nodes[-1] > 0:
        nodes.append(outline.parents[nodes[-1]])
    return any(outline.aria_roles.get(node) in ("tablist", "tabpanel") for node in (*nodes, *span.chain))


def _is_of_an_application(survey: Survey, span: Span) -> bool:
    """Whether it is a captioned group of controls or a bar of forms, or begins with a message of what was done."""
    landmarks = [survey.landmarks[node] for node in within(survey.landmark_nodes, span.start, span.end)]
    if span.height < _BUTTON_ROW_HEIGHT and landmarks.count("form") > _MOST_FORMS_IN_AN_EDGE_BAR:
        return True
    outline, first = survey.outline, survey.content(span.chain[-1])[:1] if span.chain else []
    is_message = any(outline.aria_roles.get(node) == "alert" for node in (*span.chain, *first))
    return is_message or any(outline.tags[node] == "legend" for node in first)


def _is_article(survey: Survey, span: Span) -> bool:
    has_title = count(survey.titles, span.start, span.end) > 0
    return has_title and survey.paragraph_text(span.start, span.end) > _ARTICLE_PARAGRAPH_TEXT


def _stands_alone(survey: Survey, span: Span) -> bool:
    """Whether a span is worth a part. A heading or a scrap of text stays with its region."""
    if span.chain and (survey.rank_of(span.start) or _is_heading_bar(survey, span)):
        return False
    if _is_row_of_buttons(survey, span):
        return False
    is_picture = span.width > _PICTURE_WIDTH and span.height > _PICTURE_HEIGHT
    if is_picture and not survey.length(span.start, span.end):
        # A picture that nothing describes could be called nothing but "Picture".
        objects = (survey.outline.elements[node] for node in within(survey.outline.objects, span.start, span.end))
        return any(each.tag not in ("img", "svg") or each.get("alt", "").strip() for each in objects)
    return survey.length(span.start, span.end) >= _SHORTEST_PART or is_picture


def _is_row_of_buttons(survey: Survey, span: Span) -> bool:
    """Whether it has a form's sending buttons and little else."""
    if span.height > _BUTTON_ROW_HEIGHT or survey.length(span.start, span.end) > _MOST_TEXT_BESIDE_A_HEADING:
        return False
    outline = survey.outline
    controls = (node for node in range(span.start, span.end) if outline.tags[node] in _CONTROL_TAGS)
    return {outline.elements[node].get("type") for node in controls if outline.shown[node]} - {"button"} == {"submit"}


def _is_heading_bar(survey: Survey, span: Span) -> bool:
    """Whether it is a subheading with a tagline or a link such as "View all", which heads what follows."""
    heading = survey.first_heading(span.start, span.end)
    if heading == span.end or survey.ranks[heading] == 1 or span.height > _HEADING_BAR_HEIGHT:
        return False
    # A short column beside others, such as a footer's address, heads nothing.
    if span.width < _NARROWEST_HEADING_BAR * survey.outline.widths[survey.outline.parents[span.start]]:
        return False
    other_text = survey.length(span.start, span.end) - survey.outline.length(heading)
    has_more = count(survey.fields, span.start, span.end) or count(survey.links, span.start, span.end) > 1
    return other_text < _MOST_TEXT_BESIDE_A_HEADING and not has_more
