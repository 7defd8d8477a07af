"""Finds the finer blocks inside regions and parts: landmarks, menus, cards, and sections under headings."""

from pagetrail.blocks.parts import Part, nest, part_of
from pagetrail.blocks.stable.calendars import is_calendar
from pagetrail.blocks.stable.cards import cards_among
from pagetrail.blocks.stable.dialogs import is_dialog
from pagetrail.blocks.stable.roles import is_menu, role_by_shape
from pagetrail.blocks.stable.spans import heading_runs, span_of
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within
from pagetrail.blocks.stable.toolbars import is_toolbar

_FRAMED_TAGS = frozenset({"article", "section", "fieldset", "details", "iframe"})
_FEWEST_NODES = 2
_FEWEST_NODES_AROUND_CARDS = 10
# A paragraph is looked into only if it has this many nodes.
_FEWEST_NODES_IN_A_PARAGRAPH = 60
_FEWEST_CONTROLS_IN_A_MARKED_MENU = 2
_FEWEST_LINKS_IN_A_PLAIN_MENU = 3
# In pixels. A card that is taller than the tallest is looked into.
_TALLEST_CARD = 700
_SINGLE_LINE_HEIGHT = 40
# A frame that holds the title of the block around it, and this share of its text, is that block over again.
_SAME_BLOCK_TEXT_SHARE = 0.8


def add_details(survey: Survey, parts: list[Part]) -> list[Part]:
    """The regions and parts, and the finer blocks inside those that have no parts."""
    outline, found = survey.outline, list(parts)
    nested = nest(parts)
    outer = {part.parent for part in nested}
    cards_in: dict[int, set[int]] = {}
    for part in nested:
        if part.role == "Content" and len(part.roots) == 1 and not part.loose:
            parent = outline.parents[part.start]
            if parent not in cards_in:
                cards_in[parent] = cards_among(survey, survey.content(parent)) if parent >= 0 else set()
            part.card = part.start in cards_in[parent]
        if part.loose or part in outer:
            continue
        inner = _details(survey, part)
        # A region that is all one piece of content has that piece as its part.
        if inner and part.level == 1 and part.role == "Content":
            found.append(part_of(outline, part.roots))
        found += inner
    return found


def _details(survey: Survey, top: Part) -> list[Part]:
    """The finer blocks inside one region or part."""
    if is_calendar(survey, top.start, top.end):
        return []
    outline, found = survey.outline, []
    tags, ends = outline.tags, outline.ends
    pending = [(top.roots, top)]

    def add(roots: list[int], around: Part, *, card: bool = False) -> Part:
        role = role_by_shape(survey, span_of(survey, roots), around.role)
        part = part_of(outline, roots, "Content" if card and role in ("Menu", "External Link") else role)
        part.card = card
        found.append(part)
        return part

    while pending:
        siblings, around = pending.pop()
        if around.card and outline.heights[around.start] < _TALLEST_CARD:
            continue
        if len(siblings) > 1 and count(survey.headings, siblings[0], ends[siblings[-1]]):
            runs = [run for run in heading_runs(survey, siblings) if len(run) > 1]
            runs = [run for run in runs if not _is_title_of(survey, run[0], ends[run[-1]], around)]
            pending += [(run[1:], add(run, around)) for run in runs]
            taken = {node for run in runs for node in run}
            siblings = [node for node in siblings if node not in taken]
        cards = cards_among(survey, siblings) if around.role != "Menu" else set()
        for node in siblings:
            end = ends[node]
            if end - node < _FEWEST_NODES or (tags[node] in ("p", "pre") and end - node < _FEWEST_NODES_IN_A_PARAGRAPH):
                continue
            if (node not in cards and _is_scrap(survey, node, end)) or (node != top.start and is_dialog(survey, node)):
                continue
            inner, is_whole = around, _shows_all(survey, node, end, around)
            has_days = is_calendar(survey, node, end)
            if node in cards:
                inner = add([node], around, card=True)
            elif _is_marked(survey, node, around, is_whole) or (has_days and not is_whole):
                inner = add([node], around)
            if (inner.role != "Menu" or count(survey.headings, node, end)) and not has_days:
                pending.append((survey.content(node), inner))
    return found


def _is_scrap(survey: Survey, node: int, end: int) -> bool:
    """Whether it is a plain line, as most nodes are. No block can be in one, so it is quicker not to look."""
    return (
        end - node < _FEWEST_NODES_AROUND_CARDS
        and 0 < survey.outline.heights[node] <= _SINGLE_LINE_HEIGHT
        and count(survey.links, node, end) < _FEWEST_LINKS_IN_A_PLAIN_MENU
        and not count(survey.headings, node, end)
        and not count(survey.landmark_nodes, node, end)
    )


def _is_marked(survey: Survey, node: int, around: Part, is_whole: bool) -> bool:
    """Whether the markup sets the node apart: as a menu, a landmark, a frame, or the section of a heading."""
    outline, end = survey.outline, survey.outline.ends[node]
    landmark = survey.landmarks.get(node, "")
    if is_whole and survey.landmark_of(survey.chain(node)) in ("banner", "contentinfo", "complementary"):
        return False
    if (
        LANDMARK_ROLES.get(landmark) == "Menu"
        and len(survey.content(survey.chain(node)[-1])) < _FEWEST_CONTROLS_IN_A_MARKED_MENU
    ):
        return False
    is_plain_menu = count(survey.links, node, end) >= _FEWEST_LINKS_IN_A_PLAIN_MENU and is_menu(survey, node, end)
    if around.role != "Menu" and (landmark == "navigation" or is_plain_menu):
        return not outline.flows(node) and (not is_whole or around.role in ("Header", "Footer", "Sidebar"))
    if is_whole:
        return False
    if landmark == "form" and is_toolbar(survey, around):
        return False
    if landmark:
        return around.role != "Menu" and (landmark != "form" or count(survey.fields, node, end) > 0)
    if outline.tags[node] in _FRAMED_TAGS or outline.aria_roles.get(node) in ("region", "tabpanel", "group"):
        is_most = survey.length(node, end) >= _SAME_BLOCK_TEXT_SHARE * survey.length(around.start, around.end)
        is_same_block = is_most and _is_title_of(survey, node, end, around)
        return outline.heights[node] > _SINGLE_LINE_HEIGHT and not is_same_block
    children = survey.content(node)
    is_headed = len(children) > 1 and survey.rank_of(children[0]) and len(heading_runs(survey, children)) == 1
    return bool(is_headed and not _is_title_of(survey, node, end, around) and not survey.rank_of(node))


def _shows_all(survey: Survey, start: int, end: int, around: Part) -> bool:
    return survey.length(start, end) == survey.length(around.start, around.end)


def _is_title_of(survey: Survey, start: int, end: int, around: Part) -> bool:
    """Whether the range's heading already names the block around it."""
    heading = survey.first_heading(start, end)
    if heading != survey.first_heading(around.start, around.end) or heading == end:
        return False
    if survey.follows_prose(heading, around.start, around.end) and not around.card:
        return False
    rivals = within(survey.headings, end, around.end)
    return all(survey.ranks[rival] > survey.ranks[heading] for rival in rivals)
