"""Finds cards: siblings that are built alike, such as a listing's items or a table's rows."""

from collections import Counter

from pagetrail.blocks.stable.spans import PROSE_TAGS
from pagetrail.blocks.stable.survey import Survey, count

_NEVER_CARDS = PROSE_TAGS | {"td", "th", "tbody", "thead", "label", "dl", "ul", "ol", "fieldset"}
_FEWEST_CARDS = 3
_FEWEST_NODES_IN_A_CARD = 3
_FEWEST_THINGS_IN_A_CARD = 2
_FEWEST_THINGS_IN_A_TABLE_ROW = 3
# In pixels.
_LOWEST_CARD = 36
_LOWEST_PANEL = 90
# `col-xl-8` and `col-xl-4` are alike.
_CLASS_LETTERS_COMPARED = 4


def cards_among(survey: Survey, siblings: list[int]) -> set[int]:
    """The siblings that are built alike, each of several things, if they are at least half of them all."""
    if len(siblings) < _FEWEST_CARDS:
        return set()
    outline = survey.outline
    tags, ends, heights = outline.tags, outline.ends, outline.heights
    builds: dict[int, tuple[str, str]] = {}
    for node in siblings:
        tag = tags[node]
        is_too_small = ends[node] - node < _FEWEST_NODES_IN_A_CARD or (
            heights[node] < _LOWEST_CARD and not _is_row(survey, node)
        )
        if not is_too_small and tag not in _NEVER_CARDS and (build := _card_build(survey, node)):
            builds[node] = build
    counts, enough = Counter(builds.values()), max(_FEWEST_CARDS, len(siblings) / 2)
    return {node for node, build in builds.items() if counts[build] >= enough}


def _card_build(survey: Survey, node: int) -> tuple[str, str] | None:
    """What like cards have in common: their tag, and that of their first thing. None if the node can be no card."""
    outline = survey.outline
    tag, end, length = outline.tags[node], outline.ends[node], outline.length(node)
    core = survey.chain(node)[-1]
    children, own_text = survey.content(core), outline.characters[core]
    things = len(children) + 1 if own_text else len(children)
    if not length or things < (_FEWEST_THINGS_IN_A_TABLE_ROW if tag == "tr" else _FEWEST_THINGS_IN_A_CARD):
        return None
    if all(outline.tags[child] == "th" or outline.aria_roles.get(child) == "columnheader" for child in children):
        return None
    if _are_columns(survey, children):
        return None
    if tag == "li" and own_text * 2 > length:
        return None
    # Without a link, these are a table's data or a form's fields.
    if (tag == "tr" or count(survey.fields, node, end)) and not count(survey.links, node, end):
        return None
    return tag, "" if tag in ("li", "article") else outline.tags[children[0]]


def _is_row(survey: Survey, node: int) -> bool:
    return survey.outline.tags[node] == "tr" or survey.outline.aria_roles.get(node) == "row"


def _are_columns(survey: Survey, children: list[int]) -> bool:
    """Whether they are like panels side by side. What holds them is then a row of a layout, and no card."""
    outline = survey.outline
    if len(children) < 2 or not all(outline.heights[child] > _LOWEST_PANEL for child in children):
        return False
    looks = {outline.elements[child].get("class", "")[:_CLASS_LETTERS_COMPARED] for child in children}
    is_one_row = len({outline.tops[child] for child in children}) == 1
    return is_one_row and len(looks) == 1 and all(map(outline.length, children)) and outline.tags[children[0]] != "td"
