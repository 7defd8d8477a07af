"""Tells apart the panels that a page draws in turn in one place."""

import re
from collections import Counter
from collections.abc import Iterator

from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.titles import without_digits
from pagetrail.blocks.wording import opening

_SWITCH_TAGS = frozenset({"a", "button", "li", "div", "span", "label"})
_TAB = re.compile(r"(?<![a-zA-Z])tabs?(?![a-z])|Tabs?(?![a-z])")
_CHOSEN = re.compile(r"(?<![a-z])(active|selected|current)\b")
_STATE_ATTRIBUTES = ("aria-selected", "aria-pressed", "aria-current", "data-state")
# These rearrange one list, whose cards stay what they were.
_NO_TABS = re.compile(r"filter|sort|pagin", re.IGNORECASE)
_FEWEST_TABS, _MOST_TABS = 2, 12
# In characters.
_LONGEST_TAB = 40
# A tab's control is among its first few nodes.
_NODES_READ = 3


def tabs_by_panel(outline: LayoutOutline) -> dict[int, str]:
    """The words of each shown panel's tab, less any count."""
    tabs = dict(_marked_panels(outline))
    marked = list(tabs)
    for panel, tab in _plain_panels(outline):
        if not any(panel <= node < outline.ends[panel] for node in marked):
            tabs[panel] = tab
    return {panel: without_digits(opening(outline.pieces(tab))) for panel, tab in tabs.items()}


def _marked_panels(outline: LayoutOutline) -> Iterator[tuple[int, int]]:
    """Each shown `tabpanel` with the tab that it names, or else the last selected before it."""
    selected = None
    for node, role in sorted(outline.aria_roles.items()):
        element = outline.elements[node]
        if role == "tab" and element.get("aria-selected") == "true":
            selected = node
        elif role == "tabpanel" and outline.shown[node]:
            tab = outline.ids.get(element.get("aria-labelledby", ""), selected)
            if tab is not None:
                yield node, tab


def _plain_panels(outline: LayoutOutline) -> Iterator[tuple[int, int]]:
    """What follows each row of switches of which one is chosen, with that one."""
    switches = (node for node in outline.shown_with(_SWITCH_TAGS) if _is_switch(outline, node))
    # In order, so that of two rows above one panel the nearer counts.
    for row in sorted({_row_of(outline, node) for node in switches}):
        if outline.length(row) > _MOST_TABS * _LONGEST_TAB or _NO_TABS.search(outline.elements[row].get("class", "")):
            continue
        tabs = [child for child in outline.children(row) if outline.length(child)]
        is_a_row = _FEWEST_TABS <= len(tabs) <= _MOST_TABS and all(_is_tab(outline, tab) for tab in tabs)
        if is_a_row and (tab := _chosen(outline, tabs)) and (panel := _next_text(outline, row)):
            yield panel, tab


def _is_switch(outline: LayoutOutline, node: int) -> bool:
    """Whether a press on it stays on the page. A site's menu has a current link too, above what its pages share."""
    tag, element = outline.tags[node], outline.elements[node]
    if tag == "a":
        address = element.get("href", "#")
        return address.startswith(("#", "javascript:")) and not address.startswith(("#/", "#!"))
    if tag == "button":
        return True
    names = element.get("class", "")
    is_called_a_tab = outline.aria_roles.get(node) == "tab" or ("ab" in names and _TAB.search(names))
    return bool(is_called_a_tab) and "a" not in outline.tags[node : min(outline.ends[node], node + _NODES_READ)]


def _row_of(outline: LayoutOutline, node: int) -> int:
    """The nearest box around it that shows more."""
    parent = outline.parents[node]
    while parent > 0 and outline.length(parent) == outline.length(node):
        parent = outline.parents[parent]
    return parent


def _is_tab(outline: LayoutOutline, node: int) -> bool:
    return outline.length(node) <= _LONGEST_TAB and any(_is_switch(outline, each) for each in _beginning(outline, node))


def _chosen(outline: LayoutOutline, tabs: list[int]) -> int | None:
    """The only one whose markup says so. Utility classes say nothing, so failing that the only one unlike the rest."""
    elements = {tab: [outline.elements[node] for node in _beginning(outline, tab)] for tab in tabs}
    looks = {tab: " ".join(each.get("class", "") for each in elements[tab]) for tab in tabs}
    states = {tab: {each.get(name) for each in elements[tab] for name in _STATE_ATTRIBUTES} for tab in tabs}
    uses = Counter(looks.values())
    chosen = [tab for tab in tabs if _CHOSEN.search(looks[tab]) or states[tab] & {"true", "active"}]
    chosen = chosen or [tab for tab in tabs if uses[looks[tab]] == 1]
    return chosen[0] if len(chosen) == 1 else None


def _beginning(outline: LayoutOutline, node: int) -> range:
    return range(node, min(outline.ends[node], node + _NODES_READ))


def _next_text(outline: LayoutOutline, row: int) -> int | None:
    """The first sibling with text that follows the row, or follows its wrappers."""
    around, node = _row_of(outline, row), outline.ends[row]
    while around >= 0 and node < outline.ends[around]:
        if outline.length(node):
            return node
        node = outline.ends[node]
    return None
