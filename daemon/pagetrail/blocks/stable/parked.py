"""Finds what a fixed bar keeps beside the window until it is opened. No scrolling reaches that."""

from pagetrail.blocks.outline import LayoutOutline


def parked_nodes(outline: LayoutOutline) -> set[int]:
    """The nodes that lie beyond the window's right edge, inside a fixed box that does not."""
    parked: set[int] = set()
    lefts, edge, after = outline.lefts, outline.widths[0], 0
    for fixed in (node for node, style in enumerate(outline.styles) if style.position == "fixed"):
        if fixed >= after and lefts[fixed] < edge:
            after = outline.ends[fixed]
            for node in range(fixed, after):
                if node not in parked and lefts[node] >= edge and outline.widths[node] > 0:
                    parked.update(range(node, outline.ends[node]))
    return parked
