"""Takes each row's id from its link, as the linked page's own template would take it from its address."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from pagetrail.addresses import split_address
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.regexes import compile_regex
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.learn.addresses import id_regex
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.locate import attribute_spot
from pagetrail.templates.learn.row_fields import compared_rows
from pagetrail.templates.learn.running import run


def id_selectors(outline: TextOutline, rows: Sequence[Element]) -> list[Learned]:
    """Empty unless each row gets an id of its own. Without one, a row is still known by its link."""
    links = {row: link for row in rows if (link := main_link(outline, row))}
    if len(links) < 2 or not (regex := id_regex([link.text for link in links.values()])):
        return []
    ids = {row: compile_regex(regex).parts(link.text, every=False) for row, link in links.items()}
    shown = compared_rows(outline, list(links))
    lessons = [Lesson(outline, row, {part: [links[row]] for part in ids[row]}) for row in shown]
    learned = SelectorChoice("id", lessons, regex=regex).selectors()[:1]
    for xpath, *_ in learned:
        if any({value.text for value in run(outline.page, row, xpath, regex)} - {*ids.get(row, ())} for row in rows):
            return []
    return learned


def main_link(outline: TextOutline, row: Element) -> Spot | None:
    """The link into the site that the row's heading has, or else the one that the row repeats or words most."""
    site, here = split_address(outline.page.url)[0], urlsplit(outline.page.url)[2:4]
    weights: dict[str, tuple[bool, int, int]] = {}
    spots: dict[str, Spot] = {}
    for link in row.iter("a"):
        spot = attribute_spot(outline, link, "href")
        if site and link.get("href") and split_address(spot.text)[0] == site and urlsplit(spot.text)[2:4] != here:
            is_heading, count, length = weights.get(spot.text, (False, 0, 0))
            is_heading |= link.xpath("boolean((ancestor::*[position() < 3] | .//*)[self::h2 or self::h3 or self::h4])")
            words = sum(map(len, outline.texts[spot.start : spot.end]))
            weights[spot.text] = (is_heading, count + 1, max(length, words))
            if words >= length:
                spots[spot.text] = spot
    return spots[max(weights, key=weights.__getitem__)] if weights else None
