"""Ids that come from where a block stands in the markup or from its title, and not from its size or neighbours."""

from collections import Counter, defaultdict

from pagetrail.blocks.outline import HEADING_RANKS, LayoutOutline
from pagetrail.blocks.parts import Part
from pagetrail.blocks.places import Places, digest, lasting_id
from pagetrail.blocks.titles import Titles


def identify(outline: LayoutOutline, parts: list[Part]) -> None:
    """Gives each part an id that is unique on the page."""
    titles, seen = Titles(outline), Counter[str]()
    places = Places(outline, titles)
    # A region that is all one part leaves the plain id to that part, so it does not matter which of the two is found.
    frames = {part.parent for part in parts if part.level == 2 and part.parent and part.parent.core == part.core != 0}
    own_titles = _own_titles(outline, parts, places, titles)
    for part in parts:
        title = titles.first_words(part.start) if _is_section(outline, part) else own_titles.get(part.start)
        key = f"{places.of(outline.parents[part.start])} {title}" if title else places.of(part.core or part.start)
        if part in frames:
            key += " around"
        seen[key] += 1
        part.id = digest(f"{key} {seen[key]}")


def _own_titles(outline: LayoutOutline, parts: list[Part], places: Places, titles: Titles) -> dict[int, str]:
    """For the parts that are one of a series, are cards, or were given the same `id` as a sibling."""
    marks = {part.start: lasting_id(outline, part.core) for part in parts if part.core}
    uses = Counter((outline.parents[node], mark) for node, mark in marks.items())
    cards = {part.start for part in parts if part.card}
    found: dict[int, str] = {}
    lists = defaultdict(list)
    for node, mark in marks.items():
        parent = outline.parents[node]
        if mark and uses[parent, mark] == 1:
            continue
        # A heading with no link may be only an author's name, so a card with a link of its own goes by that.
        if (title := places.title_of(node)) and (node not in cards or titles.is_known_by_heading(node)):
            found[node] = title
        elif mark or node in cards:
            lists[parent].append(node)
    for nodes in lists.values():
        found |= titles.of_cards(nodes)
    return found


def _is_section(outline: LayoutOutline, part: Part) -> bool:
    return len(part.roots) > 1 and HEADING_RANKS.get(outline.tags[part.start], 0) > 1
