"""Tells apart the panels that a page draws in turn in one element."""

from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.titles import without_digits
from pagetrail.blocks.wording import opening


def tabs_by_panel(outline: LayoutOutline) -> dict[int, str]:
    """The words of each shown panel's tab, less any count. That is the tab it names, or the last selected before it."""
    tabs, selected = {}, None
    for node, role in sorted(outline.aria_roles.items()):
        element = outline.elements[node]
        if role == "tab" and element.get("aria-selected") == "true":
            selected = node
        elif role == "tabpanel" and outline.shown[node]:
            tab = outline.ids.get(element.get("aria-labelledby", ""), selected)
            if tab is not None:
                tabs[node] = without_digits(opening(outline.pieces(tab)))
    return tabs
